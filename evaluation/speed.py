"""Speed and memory, beside the published baselines in the same run. Needs a quiet machine."""

import random
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from statistics import median
from typing import TypeVar

import numpy as np
import typer

from evaluation.puns.quality import words_in
from models.options import ModelOptions
from models.results import MAX_MESSAGE_LENGTH, Utterance
from models.runtime import Runtime
from models.suite import Models
from training.corpora import DataFolder, read_jsonl
from training.humor import english_data
from training.humor.messages import thread_messages
from training.puns.published.pipeline import AmbiPun, fp32_sampler

Input = TypeVar("Input")
MULTILINGUAL_BERT = "google-bert/bert-base-multilingual-cased"
BATCH_SIZE = 32
BASELINE_MESSAGES = 6 * BATCH_SIZE


def timings(work: Callable[[Input], object], inputs: Iterable[Input]) -> list[float]:
    """Seconds for each input."""
    seconds = []
    for each in inputs:
        started = time.perf_counter()
        work(each)
        seconds.append(time.perf_counter() - started)
    return seconds


def report(name: str, seconds: Sequence[float]) -> None:
    """One row: the median and the 95th percentile."""
    middle, slow = 1000 * median(seconds), 1000 * np.percentile(seconds, 95)
    print(f"| {name} | {middle:,.1f} ms | {slow:,.1f} ms | {len(seconds)} |", flush=True)


def chat_mixes(data: Path) -> dict[str, list[Utterance]]:
    """Real messages that nothing was trained on, with one joke in twenty."""
    rng = random.Random(0)
    english = rng.sample(english_data.group_chat(data, "test"), 1900)
    english += rng.sample([m for m in english_data.hahackathon(data, "dev") if m.funny], 100)
    rows = read_jsonl(data / "telugu/tenglish_icon/icon_te_en.jsonl.gz")
    telugu = [Utterance(row["text"]) for row in rows if "te" in row["tags"]][:950]
    telugu += [m.utterance for m in thread_messages("te_roman", "test") if m.funny][:50]
    return {
        "English": rng.sample([message.utterance for message in english], len(english)),
        "romanized Telugu": rng.sample(telugu, len(telugu)),
    }


def per_second(judge: Callable[[Sequence[Utterance]], object], mix: Sequence[Utterance]) -> float:
    """Messages a second, in batches as they come."""
    batches = (mix[start : start + BATCH_SIZE] for start in range(0, len(mix), BATCH_SIZE))
    return len(mix) / sum(timings(judge, batches))


def multilingual_bert() -> Callable[[Sequence[Utterance]], object]:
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


def run_navvu(arguments: str) -> None:
    """A whole process."""
    command = [sys.executable, "-m", "bots", *arguments.split()]
    subprocess.run(command, input=b"/joke tea\n", capture_output=True, check=True)


def main(data: DataFolder, live_puns: int = 20) -> None:
    """Print the tables in docs/results.md."""
    models, mixes = Models(), chat_mixes(data)
    models.warm_up()
    rates = {name: per_second(models.judge, mix) for name, mix in mixes.items()}

    print("| Request | Median | p95 | Runs |\n|-|-|-|-|")
    for arguments in ("--help", "joke tea", "pun bank", "translit namaskaram", "chat"):
        report(f"`navvu {arguments}`, whole process", timings(run_navvu, [arguments] * 5))
    report("Joke", timings(models.joke, words_in("outside")))
    report("Pun from the reserve", timings(models.ready_pun, words_in("reserve")))
    words = words_in("lexicon")[: live_puns // 2] + words_in("outside")[: live_puns // 2]
    report("Live pun", timings(models.live_pun, words))
    for name, mix in mixes.items():
        report(f"One {name} message", timings(models.judge, ([each] for each in mix[:500])))
        endless = " ".join(utterance.text for utterance in mix)
        starts = range(0, 10 * MAX_MESSAGE_LENGTH, MAX_MESSAGE_LENGTH)
        longest = ([Utterance(endless[start:][:MAX_MESSAGE_LENGTH])] for start in starts)
        report(
            f"One {name} message of {MAX_MESSAGE_LENGTH} characters", timings(models.judge, longest)
        )

    ambipun, rng = AmbiPun(Runtime(ModelOptions()), fp32_sampler()), random.Random(0)
    ambipun.pun("bank", rng, candidates=2)
    report("AmbiPun, fp32, 50 candidates", timings(lambda word: ambipun.pun(word, rng), words[:3]))

    print("\n| Messages a second | Navvu | Multilingual BERT | Ratio |\n|-|-|-|-|")
    baseline = multilingual_bert()
    for name, mix in mixes.items():
        theirs = per_second(baseline, mix[:BASELINE_MESSAGES])
        print(f"| {name} | {rates[name]:,.0f} | {theirs:,.0f} | {rates[name] / theirs:.0f}x |")


if __name__ == "__main__":
    typer.run(main)
