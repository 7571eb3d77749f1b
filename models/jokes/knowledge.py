"""The shipped tables of nouns and attributes, which `training.jokes.knowledge` builds."""

from dataclasses import dataclass, fields
from enum import IntEnum
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from models.text.inflection import singular

KNOWLEDGE = Path(__file__).with_name("knowledge.npz")
FIT_STEPS = 255
VECTOR_STEPS = 200
"""Fits and vectors are stored in bytes, in this many steps from 0 to 1."""

_PLURALS_APART = frozenset({"glasses", "dice"})


class Kind(IntEnum):
    """What a noun names. Each kind has its own allow-list of attributes."""

    THING = 0
    PEOPLE = 1
    ANIMAL = 2
    BODY = 3
    """Also ailments, and anything else that a joke may not compare its topic to."""


def noun_key(noun: str) -> str:
    """The one spelling under which a noun is filed."""
    noun = noun.lower()
    return noun if noun in _PLURALS_APART else singular(noun)


@dataclass(frozen=True)
class Knowledge:
    """Columns about nouns, attributes, the attributes' senses, and comparisons.

    A comparison is a noun Y with one sense of an attribute that is recognisable of it.
    """

    noun_keys: list[str]
    noun_forms: list[str]
    """As they follow "my": "eggs", "coffee", "boss"."""
    noun_kinds: np.ndarray
    noun_listed: np.ndarray
    """Whether the topic lexicon has the noun, or its attributes are all estimates."""
    noun_vectors: np.ndarray
    noun_senses: np.ndarray
    """One row per noun: the senses that describe it, the best first."""
    noun_fits: np.ndarray
    """How surely each of those describes it. Zero pads the row."""
    projection: np.ndarray
    """From the embedder's space to that of `noun_vectors`."""

    attributes: list[str]
    attribute_allowed: np.ndarray
    """One row per kind of noun: what may be estimated of it, beyond what the lexicon lists."""
    attribute_puns: np.ndarray
    """Whether the senses are different meanings, or one meaning in different walks of life."""
    attribute_rarity: np.ndarray
    attribute_senses: np.ndarray
    """Log of WordNet's count of senses."""
    attribute_vectors: np.ndarray

    sense_attributes: np.ndarray
    sense_wanted: np.ndarray

    comparison_starts: np.ndarray
    """Where each attribute's comparisons start, and where the last one's end."""
    comparison_forms: list[str]
    comparison_nouns: np.ndarray
    comparison_senses: np.ndarray
    comparison_fits: np.ndarray
    comparison_wry: np.ndarray
    comparison_flattering: np.ndarray
    """Whether people may be compared to this noun."""

    @classmethod
    def load(cls, path: Path = KNOWLEDGE) -> "Knowledge":
        """Read the tables."""
        with np.load(path) as file:
            return cls(**{field.name: _unpack(file[field.name]) for field in fields(cls)})

    def save(self, path: Path = KNOWLEDGE) -> None:
        """Write the tables."""
        np.savez(path, **{field.name: _pack(getattr(self, field.name)) for field in fields(self)})

    @cached_property
    def rows(self) -> dict[str, int]:
        """Each noun's row, by its key."""
        return {key: row for row, key in enumerate(self.noun_keys)}

    def vectors(self, rows: np.ndarray | int | slice) -> np.ndarray:
        """Unit vectors of nouns."""
        return self.noun_vectors[rows].astype(np.float32) / VECTOR_STEPS

    def cosines(self, vector: np.ndarray) -> np.ndarray:
        """Of every noun with a unit vector. Unlike `@`, it makes no copy of the table in floats."""
        return np.einsum("nd,d->n", self.noun_vectors, vector) / VECTOR_STEPS


def _pack(column: list[str] | np.ndarray) -> Any:
    return np.array("\n".join(column).encode()) if isinstance(column, list) else column


def _unpack(array: np.ndarray) -> Any:
    return array.item().decode().split("\n") if array.dtype.kind == "S" else array
