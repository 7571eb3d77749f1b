"""The models beside the published baselines, in one run."""

import random
from collections.abc import Callable, Sequence
from statistics import median

from evaluation.speed.timing import Mixes, print_header, print_row, pun_words, spread, timings
from models.options import ModelOptions
from models.results import Utterance
from models.runtime import Runtime
from models.suite import Models
from training.puns.published.pipeline import AmbiPun, fp32_sampler

MULTILINGUAL_BERT = "google-bert/bert-base-multilingual-cased"
BATCH_SIZE = 32
BASELINE_MESSAGES = 10 * BATCH_SIZE
LIVE_WORDS, BASELINE_WORDS = 20, 3
Judge = Callable[[Sequence[Utterance]], object]


def per_second(judge: Judge, mix: Sequence[Utterance]) -> float:
    """Messages a second, in batches as they come."""
    batches = (mix[start : start + BATCH_SIZE] for start in range(0, len(mix), BATCH_SIZE))
    return len(mix) / sum(timings(judge, batches))


def multilingual_bert() -> Judge:
    """The paper's detector under transformers in fp32, given the message alone."""
    import torch
    from transformers import AutoModel, AutoTokenizer

    tokenize = AutoTokenizer.from_pretrained(MULTILINGUAL_BERT)
    model = torch.inference_mode()(AutoModel.from_pretrained(MULTILINGUAL_BERT).forward)

    def judge(batch: Sequence[Utterance]) -> object:
        texts = [utterance.text for utterance in batch]
        return model(**tokenize(texts, padding=True, truncation=True, return_tensors="pt"))

    judge([Utterance("warming up")])
    return judge


def compare_detection(models: Models, mixes: Mixes) -> None:
    """Run this before anything else reads the mixes, so that no word is cached."""
    rates = {name: per_second(models.read, mix) for name, mix in mixes.items()}
    baseline = multilingual_bert()
    print_header("Messages a second", "Navvu", "Multilingual BERT", "Ratio")
    for name, mix in mixes.items():
        theirs = per_second(baseline, mix[:BASELINE_MESSAGES])
        print_row(name, f"{rates[name]:,.0f}", f"{theirs:,.1f}", f"{rates[name] / theirs:.0f}x")


def compare_puns(models: Models) -> None:
    """Live puns against AmbiPun under transformers, in fp32 with 50 candidates."""
    words = pun_words("lexicon")[:LIVE_WORDS] + pun_words("outside")[:LIVE_WORDS]
    ours = timings(models.live_pun, words)
    ambipun, rng = AmbiPun(Runtime(ModelOptions()), fp32_sampler()), random.Random(0)
    ambipun.pun("bank", rng, candidates=2)
    theirs = timings(lambda word: ambipun.pun(word, rng), words[:BASELINE_WORDS])
    print_header("Median / p95, ms", "Navvu", "AmbiPun", "Ratio")
    print_row("Live pun", spread(ours), spread(theirs), f"{median(theirs) / median(ours):.1f}x")
