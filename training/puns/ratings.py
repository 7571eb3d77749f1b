"""Rated puns and non-puns: people's ratings, and model labels on the generator's own output."""

import json
import random
from dataclasses import dataclass
from pathlib import Path
from statistics import mean
from typing import Any
from zlib import crc32

from models.puns.checks import content_words
from training.corpora import detokenize, open_text, read_table

PUNEVAL_RATINGS = "puns/puneval/rated_generations.tsv"
LONGEST_SENTENCE = 150


@dataclass(frozen=True)
class Rated:
    """A sentence, the word that might be its pun, and its funniness from 1 to 5 if known."""

    word: str
    text: str
    is_pun: bool
    funniness: int | None = None


def is_held_out(key: str) -> bool:
    """One in five of PunEval's source puns, and of the sampled words, is kept for testing."""
    return crc32(key.encode()) % 5 == 0


def puneval(data: Path, held_out: bool, kind: str = "hom") -> list[Rated]:
    """Puns by language models and people, rated by people: "hom"ographs, or "het" sound-alikes."""
    return [
        Rated(
            row["pun_word"], detokenize(row["text"]), row["success"] == "1", int(row["funniness"])
        )
        for row in read_table(data / PUNEVAL_RATINGS)
        if row["id"].startswith(kind) and is_held_out(row["id"]) == held_out
    ]


def unseen_words(data: Path) -> set[str]:
    """PunEval's test words, and a quarter of the others for tuning. No source trains on them."""
    words = {row["pun_word"] for row in read_table(data / PUNEVAL_RATINGS)}
    tuning = {word for word in words if crc32(word.encode()) % 4 == 1}
    return tuning | {rated.word for rated in puneval(data, held_out=True)}


def by_track_record(data: Path) -> list[tuple[str, str, float]]:
    """PunEval's unrated sentences: the word, the text, and how often people passed its writer.

    A writer is a model with a prompt, or people. Those with a middling record say little.
    """
    unseen, rows = unseen_words(data), list(read_table(data / PUNEVAL_RATINGS))
    passes: dict[tuple[str, str], list[int]] = {}
    for row in rows:
        if row["id"].startswith("hom") and row["pun_word"] not in unseen:
            passes.setdefault((row["model"], row["method"]), []).append(int(row["success"]))
    records = {writer: mean(each) for writer, each in passes.items()}
    telling = {writer: share for writer, share in records.items() if not 0.21 < share < 0.58}
    sources = _json(data / "puns/puneval/hom_dataset.json.gz")
    generations = _json(data / "puns/puneval/pun_generation.json.gz")
    found = []
    for key in sorted((generations.keys() & sources.keys()) - {row["id"] for row in rows}):
        if not is_held_out(key) and (word := sources[key]["pun_word"]) not in unseen:
            for (model, method), share in telling.items():
                written = generations[key].get(f"{model}_text", {})
                text = written.get(method) if method else written
                if isinstance(text, str) and len(text) < LONGEST_SENTENCE:
                    found.append((word, detokenize(text), share))
    return found


def semeval(data: Path, count: int) -> list[Rated]:
    """A sample of SemEval-2017's homographic set. PunEval shares its ids."""
    rated = [
        Rated(row["pun_word"].lower() or _last_word(text), text, row["is_pun"] == "1")
        for row in read_table(data / "puns/semeval2017_task7/puns.tsv")
        if row["id"].startswith("hom") and not is_held_out(row["id"])
        if (text := detokenize(row["text"]))
    ]
    return random.Random(0).sample(rated, count)


def pun_shaped(data: Path, count: int) -> list[Rated]:
    """A sample of Pun Unintended: puns, and sentences that only have a pun's shape."""
    rated = []
    for path in sorted((data / "puns/pun_unintended").rglob("*.json.gz")):
        rated += [
            Rated(
                item["w_p"] if item["label"] else _last_word(item["text"]),
                item["text"],
                bool(item["label"]),
            )
            for item in _json(path)
            if not (item["label"] and item["is_het"])
        ]
    return random.Random(0).sample(rated, count)


def own_samples(table: Path, held_out: bool) -> list[Rated]:
    """The generator's output, model-labelled."""
    return [
        Rated(row["word"], row["text"], row["pun"] == "1", int(row["funniness"]))
        for row in read_table(table)
        if is_held_out(row["word"]) == held_out
    ]


def _json(path: Path) -> Any:
    with open_text(path) as file:
        return json.load(file)


def _last_word(text: str) -> str:
    return ["", *content_words(text)][-1]
