"""AmbiPun's first two stages: words related to a definition, and context words for those."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file

from models.text.inflection import base_form

TABLE = Path(__file__).with_name("trained") / "associations.safetensors"
RELATED_WORDS = 5
MAX_SENSES = 10
STEM_LENGTH = 5


def quantize(unit_vectors: np.ndarray) -> np.ndarray:
    """Unit vectors as bytes. No component of a sentence vector comes near 0.3."""
    return np.clip(np.round(unit_vectors * 400), -127, 127).astype(np.int8)


def dequantize(stored: np.ndarray) -> np.ndarray:
    """The inverse of `quantize`."""
    return stored.astype(np.float32) / 400


def are_akin(word: str, other: str) -> bool:
    """Whether two words look like forms of one: grow and growth, baker and baking."""
    short, long = sorted((base_form(word), base_form(other)), key=len)
    stem = short.removesuffix("er").removesuffix("e") if len(short) > 3 else short
    return long.startswith(stem[:STEM_LENGTH]) or long.endswith(short)


def distinct_words(words: Iterable[str], pun_word: str, count: int) -> list[str]:
    """The first `count` words that are forms neither of the pun word nor of each other."""
    kept = [pun_word]
    for word in words:
        if not any(are_akin(word, other) for other in kept):
            kept.append(word)
        if len(kept) > count:
            break
    return kept[1:]


class Associations:
    """Common words, each with a vector of its main meaning and its context words."""

    def __init__(self) -> None:
        self._tables = load_file(TABLE)
        self._words = self._tables["words"].tobytes().decode().split("\n")
        self._rows = {word: row for row, word in enumerate(self._words)}
        self._vectors = dequantize(self._tables.pop("vectors"))

    def related(self, definition: np.ndarray, pun_word: str) -> list[str]:
        """The reverse dictionary: the words that a definition describes, plain ones preferred."""
        scores = self._vectors @ definition - 0.03 * np.log(self._tables["sense_counts"])
        nearest = (self._words[row] for row in np.argsort(-scores))
        return distinct_words(nearest, pun_word, RELATED_WORDS)

    def context(self, word: str, method: str) -> list[str]:
        """The words that occur with `word` ("extractive") or like it ("similarity"), best first."""
        return [self._words[row] for row in self._tables[method][self._rows[word]] if row >= 0]

    def closeness(self, words: Sequence[str], definition: np.ndarray) -> np.ndarray:
        """The cosine of each unambiguous word to a definition."""
        return self._vectors[[self._rows[word] for word in words]] @ definition

    def is_unambiguous(self, word: str) -> bool:
        """Whether `word` is common and has few enough senses to set a context."""
        return word in self._rows and self._tables["sense_counts"][self._rows[word]] <= MAX_SENSES
