"""The shipped table of English words, which `training.topics.vocabulary` builds."""

from enum import IntFlag, auto
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

TABLE = Path(__file__).with_name("vocabulary.npz")
LONGEST_ENTRY = 20
FREQUENCY_STEPS = 25
"""Frequencies are stored in a byte, in this many steps per power of ten."""


class Trait(IntFlag):
    """A word's parts of speech, and what it usually means as a noun."""

    NOUN = auto()
    VERB = auto()
    ADJECTIVE = auto()
    ADVERB = auto()
    MOSTLY_NOUN = auto()
    NAME = auto()
    MASS = auto()
    CONCRETE = auto()
    PERSON = auto()
    GROUP = auto()
    BODY = auto()
    ILLNESS = auto()
    VIOLENCE = auto()


class Entry(NamedTuple):
    """One word or compound noun. `frequency` is log10 of its uses per billion words."""

    frequency: float
    traits: Trait
    base: str
    singular: str
    plural: str


class Table(NamedTuple):
    """Columns in the order of the sorted `words`. The last three hold offsets to another row."""

    words: np.ndarray
    frequency: np.ndarray
    traits: np.ndarray
    base: np.ndarray
    singular: np.ndarray
    plural: np.ndarray


@cache
def table() -> Table:
    """The whole table, read on first use."""
    with np.load(TABLE) as columns:
        return Table(**columns)


def look_up(word: str) -> Entry | None:
    """The entry of a lower-case word or compound, in any inflection."""
    if not word.isascii() or len(word) > LONGEST_ENTRY:
        return None
    rows, key = table(), word.encode()
    row = int(rows.words.searchsorted(key))
    if row == len(rows.words) or rows.words[row] != key:
        return None
    forms = (rows.words[row + int(offsets[row])].decode() for offsets in rows[3:])
    return Entry(int(rows.frequency[row]) / FREQUENCY_STEPS, Trait(int(rows.traits[row])), *forms)
