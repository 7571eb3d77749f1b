"""Fine-tunes AmbiPun's keywords-to-sentence model, which `--context` and the baseline share."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import typer

from models.options import ModelOptions
from models.puns.associations import Associations, are_akin, distinct_words
from models.puns.checks import uses_of
from models.puns.context import ContextMethod, context_words
from models.puns.lexicon import written_lexicon
from models.puns.plans import draw_keywords
from models.puns.prompts import association_prompt, keyword_prompt
from models.puns.reserve import RESERVE, read_puns
from models.puns.writers import GENERATOR, KEYWORD_GENERATOR, KEYWORDS_PER_WORD, LocalWriter
from models.runtime import Runtime
from models.text.inflection import base_form
from training.corpora import DataFolder, read_table
from training.puns.examples import read_examples
from training.puns.keywords import rake
from training.puns.sample import held_out_words, tuning_words

RANK = 8
RESERVE_PUNS_PER_WORD = 5
ASSOCIATION_LISTS = 1000
CUED = (0.95, 0.65)
"""How often each sense is given a word of the sentence. Otherwise both of its words are draws."""
OTHER_POSITIONS = 0.05
TABLE_METHODS = (ContextMethod.EXTRACTIVE, ContextMethod.SIMILARITY)


@dataclass(frozen=True)
class TrainingPun:
    """A pun, with the meaning that its subject calls up and the one that its phrase has."""

    word: str
    meanings: tuple[str, str]
    text: str


def written_puns(runtime: Runtime) -> Iterator[TrainingPun]:
    """The model-written examples, each matched to two of the lexicon's senses."""
    lexicon = written_lexicon()
    examples = [example for example in read_examples("*.txt") if example.word in lexicon.words]
    embed = runtime.embedder().embed
    subjects = embed([example.subject for example in examples])
    angles = embed([f"{example.situation}, {example.phrase}" for example in examples])
    senses = [sense for word in {e.word for e in examples} for sense in lexicon.senses(word)]
    texts = [", ".join([s.meaning, *s.subjects, *(a.phrase for a in s.angles)]) for s in senses]
    vectors = dict(zip(senses, embed(texts), strict=True))
    for example, subject, angle in zip(examples, subjects, angles, strict=True):
        own = lexicon.senses(example.word)
        first = max(own, key=lambda sense: vectors[sense] @ subject)
        second = max((s for s in own if s != first), key=lambda sense: vectors[sense] @ angle)
        yield TrainingPun(example.word, (first.meaning, second.meaning), example.sentence)


def reserve_puns() -> Iterator[TrainingPun]:
    """The reserve's funniest few on each word."""
    by_word = defaultdict(list)
    for puns in read_puns(RESERVE).values():
        for place, pun in enumerate(puns):
            by_word[pun.word].append((place, pun.text, pun.senses))
    for word, found in by_word.items():
        for _, text, (first, second) in sorted(found)[:RESERVE_PUNS_PER_WORD]:
            yield TrainingPun(word, (first, second), text)


def keyword_pairs(
    puns: Sequence[TrainingPun], runtime: Runtime, rng: random.Random
) -> Iterator[tuple[str, str]]:
    """Prompts drawn as they are when serving, but with one word a sense that the sentence has.

    So the model learns to build on the apt keywords, and to leave the others out.
    """
    associations, writer = Associations(), LocalWriter(runtime)
    meanings = sorted({meaning for pun in puns for meaning in pun.meanings})
    vectors = dict(zip(meanings, runtime.embedder().embed(meanings), strict=True))

    @cache
    def contexts(word: str, pair: tuple[str, str], method: ContextMethod) -> list[list[str]]:
        definitions = np.stack([vectors[meaning] for meaning in pair])
        return context_words(word, definitions, method, associations, writer)

    for pun in puns:
        own = [base_form(word) for word in rake(pun.text) if not uses_of(pun.word, word)]
        own = [w for w in own if associations.is_unambiguous(w) and not are_akin(w, pun.word)]
        found = contexts(pun.word, pun.meanings, rng.choice(TABLE_METHODS))
        keywords: list[str] = []
        for meaning, context, cued in zip(pun.meanings, found, CUED, strict=True):
            words = draw_keywords(context, rng)
            if own and rng.random() < cued:
                cue = own.pop(int(associations.closeness(own, vectors[meaning]).argmax()))
                words = distinct_words([cue, *words], pun.word, 2)
            keywords += rng.sample(words, len(words))
        place = rng.choice((0, 2)) if rng.random() < OTHER_POSITIONS else len(keywords)
        keywords.insert(place, pun.word)
        yield keyword_prompt(keywords), pun.text


def association_pairs(data: Path, rng: random.Random) -> list[tuple[str, str]]:
    """Keyword lists for the generative method: what people say first on hearing a word."""
    is_plain, answers = Associations().is_unambiguous, defaultdict(list)
    rows = read_table(data / "puns/usf_association/pairs.tsv.gz")
    for row in sorted(rows, key=lambda row: -int(row["n_producing"])):
        cue, target = row["cue"].lower(), row["target"].lower()
        if is_plain(cue) and is_plain(target):
            answers[cue].append(target)
    full = [cue for cue, words in answers.items() if len(words) >= KEYWORDS_PER_WORD]
    return [
        (association_prompt(cue), ", ".join(answers[cue][:KEYWORDS_PER_WORD]))
        for cue in rng.sample(full, ASSOCIATION_LISTS)
    ]


def main(data: DataFolder) -> None:
    """Train the adapter, starting from the default generator's, which knows a pun's shapes."""
    from training.seq2seq import train_t5

    runtime, rng = Runtime(ModelOptions()), random.Random(0)
    unseen = held_out_words() | tuning_words()
    puns = [pun for pun in (*written_puns(runtime), *reserve_puns()) if pun.word not in unseen]
    pairs = [*keyword_pairs(puns, runtime, rng), *association_pairs(data, rng)]
    rng.shuffle(pairs)
    train_t5(pairs, KEYWORD_GENERATOR.adapter, RANK, 1.5e-3, start=GENERATOR.adapter)


if __name__ == "__main__":
    typer.run(main)
