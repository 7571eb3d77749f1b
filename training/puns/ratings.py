"""Rated puns and non-puns: people's ratings, and model labels on the generator's own output."""

import json
import random
from dataclasses import dataclass
from pathlib import Path
from zlib import crc32

from models.puns.checks import content_words
from training.corpora import detokenize, open_text, read_table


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


def puneval(data: Path, held_out: bool) -> list[Rated]:
    """Homographic puns by language models and people, rated by people."""
    return [
        Rated(
            row["pun_word"], detokenize(row["text"]), row["success"] == "1", int(row["funniness"])
        )
        for row in read_table(data / "puns/puneval/rated_generations.tsv")
        if row["id"].startswith("hom") and is_held_out(row["id"]) == held_out
    ]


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
        with open_text(path) as file:
            rated += [
                Rated(
                    item["w_p"] if item["label"] else _last_word(item["text"]),
                    item["text"],
                    bool(item["label"]),
                )
                for item in json.load(file)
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


def _last_word(text: str) -> str:
    return ["", *content_words(text)][-1]
