"""Compact look-up tables that hold hashes and numbers, and no words."""

import zlib
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from itertools import accumulate
from pathlib import Path

import numpy as np

Arrays = Mapping[str, np.ndarray]

START, END = "^", "$"
HASH_MULTIPLIER = np.uint32(0x9E3779B1)
STEPS_PER_NAT = 8
"""Logarithms are stored as whole numbers of these steps."""
UNSEEN_LETTER = -12.0
RISING = ("_keys", "_starts")
"""How the names of rising arrays end."""
INDEXED_BITS = 15
_SLOT_MULTIPLIERS = np.array([0x85EBCA6B, 0xC2B2AE35, 0x27D4EB2F], np.uint32)
_OTHER_BITS = 32 - INDEXED_BITS


def load_arrays(path: Path) -> dict[str, np.ndarray]:
    """Read a trained file. Rising arrays are stored as their gaps, byte by byte, to pack well."""
    with np.load(path) as stored:
        arrays = dict(stored)
    for name in arrays:
        if name.endswith(RISING):
            gaps = arrays[name].T.copy().view("<u4").ravel()
            arrays[name] = gaps.cumsum(dtype=np.uint32, out=gaps)
    return arrays


def word_hash(word: str) -> int:
    """The key of a word in a `WordTable`."""
    return zlib.crc32(word.encode())


def code_points(text: str) -> np.ndarray:
    """The text as an array of numbers."""
    return np.frombuffer(text.encode("utf-32-le"), np.uint32)


class Keys:
    """Finds words among sorted hashes. An index of the leading bits keeps each search short."""

    def __init__(self, hashes: np.ndarray) -> None:
        self._hashes = hashes.data
        firsts = hashes.searchsorted(np.arange(1 << INDEXED_BITS, dtype=np.uint32) << _OTHER_BITS)
        self._firsts = np.append(firsts, len(hashes)).astype(np.int32).data

    def place(self, word: str) -> int | None:
        """Where the word's hash is."""
        key = word_hash(word)
        lead = key >> _OTHER_BITS
        last = self._firsts[lead + 1]
        place = bisect_left(self._hashes, key, self._firsts[lead], last)
        return place if place < last and self._hashes[place] == key else None

    def find(self, words: Sequence[str]) -> list[tuple[str, int]]:
        """The words that are here, with their places."""
        return [(word, place) for word in words if (place := self.place(word)) is not None]


class WordTable:
    """A row of logarithms for each known word."""

    def __init__(self, arrays: Arrays, name: str) -> None:
        self._keys = Keys(arrays[f"{name}_keys"])
        self._width = arrays[f"{name}_rows"].shape[1]
        self._steps = arrays[f"{name}_rows"].ravel().data

    def get(self, word: str) -> list[float] | None:
        """The word's row, if it has one."""
        place = self._keys.place(word)
        if place is None:
            return None
        row = self._steps[place * self._width : (place + 1) * self._width]
        return [steps / STEPS_PER_NAT for steps in row]


def slots_of(hashes: np.ndarray, size: int) -> np.ndarray:
    """The three places where each hash may be in a cuckoo table, along a new first axis."""
    slots: np.ndarray = np.multiply.outer(_SLOT_MULTIPLIERS, hashes) % np.uint32(size)
    return slots


class LetterModel:
    """Back-off n-gram models of spelling, one to a column.

    Each n-gram's row holds what it adds to the estimate of the shorter ones, back-off weight
    included, so a word's log probability is the plain sum of its n-grams' rows. The rows are in
    a cuckoo table, whose first is empty.
    """

    def __init__(self, arrays: Arrays, name: str) -> None:
        self._hashes = arrays[f"{name}_hashes"]
        self._rows = arrays[f"{name}_rows"]
        self._order = int(arrays[f"{name}_order"])
        powers = HASH_MULTIPLIER ** np.arange(self._order, dtype=np.uint32)
        self._hashing = np.tril(np.tile(powers, (self._order, 1)))[:, ::-1].copy()

    def log_probabilities(self, words: Sequence[str]) -> np.ndarray:
        """One row for each word, one column for each model."""
        text = START + (END + START).join(words) + END
        padded = (END * (self._order - 1) + text).encode("utf-32-le")
        windows = np.ndarray((self._order, len(text)), np.uint32, padded, strides=(4, 4))
        hashes = self._hashing @ windows
        slots = slots_of(hashes, len(self._hashes))
        places = np.maximum.reduce(slots * (self._hashes.take(slots) == hashes))
        by_letter = np.add.reduce(self._rows.take(places, 0), dtype=np.int32)
        starts = [0, *accumulate([len(word) + 2 for word in words[:-1]])]
        return np.add.reduceat(by_letter / STEPS_PER_NAT + UNSEEN_LETTER, starts) - UNSEEN_LETTER
