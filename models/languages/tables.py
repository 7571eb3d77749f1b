"""Compact look-up tables that hold hashes and numbers, and no words."""

import zlib
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

Arrays = Mapping[str, np.ndarray]

START, END = "^", "$"
HASH_MULTIPLIER = np.uint32(0x9E3779B1)
STEPS_PER_NAT = 8
"""Logarithms are stored as whole numbers of these steps."""
UNSEEN_LETTER = -12.0


def load_arrays(path: Path) -> dict[str, np.ndarray]:
    """Read a trained file."""
    with np.load(path) as arrays:
        return dict(arrays)


def word_hash(word: str) -> int:
    """The key of a word in a `WordTable`."""
    return zlib.crc32(word.encode())


def code_points(text: str) -> np.ndarray:
    """The text as an array of numbers."""
    return np.frombuffer(text.encode("utf-32-le"), np.uint32)


class WordTable:
    """A row of logarithms for each known word."""

    def __init__(self, arrays: Arrays, name: str) -> None:
        self._keys = arrays[f"{name}_keys"].data
        self._rows = arrays[f"{name}_rows"]

    def get(self, word: str) -> list[float] | None:
        """The word's row, if it has one."""
        key = word_hash(word)
        place = bisect_left(self._keys, key)
        if place == len(self._keys) or self._keys[place] != key:
            return None
        return [steps / STEPS_PER_NAT for steps in self._rows[place].tolist()]


class LetterModel:
    """Back-off n-gram models of spelling, one to a column.

    Each n-gram's row holds what it adds to the estimate of the shorter ones, back-off weight
    included, so a word's log probability is the plain sum of its n-grams' rows.
    """

    def __init__(self, arrays: Arrays, name: str) -> None:
        self._keys = arrays[f"{name}_keys"]
        self._rows = arrays[f"{name}_rows"]
        self._order = int(arrays[f"{name}_order"])

    def log_probabilities(self, words: Sequence[str]) -> np.ndarray:
        """One row for each word, one column for each model."""
        letters = code_points("".join(START + word + END for word in words))
        # Not zeros, or an n-gram that starts before the text would hash like a shorter one.
        hashes = np.ones((self._order, len(letters)), np.uint32)
        hashes[0] = letters
        for order in range(1, self._order):
            hashes[order, 1:] = hashes[order - 1, :-1] * HASH_MULTIPLIER + letters[1:]
        places = self._keys.searchsorted(hashes) % len(self._keys)
        found = self._rows[places] * (self._keys[places] == hashes)[:, :, None]
        by_letter = found.sum(axis=0) / STEPS_PER_NAT + UNSEEN_LETTER
        starts = np.flatnonzero(letters == ord(START))
        return np.add.reduceat(by_letter, starts) - UNSEEN_LETTER
