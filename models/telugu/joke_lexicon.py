"""The Telugu attributes and the nouns that they describe, as columns for the factor model."""

import re
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

import numpy as np

from models.telugu.glossary import meanings, telugu_noun

ATTRIBUTES = Path(__file__).with_name("attributes.txt")
PEOPLE = "people"
FIT_DECAY = 0.25
"""How much less typical of a sense each noun is than the one listed before it."""
_QUALIFIER = re.compile(r"^\(.*\) ")


class Use(NamedTuple):
    """A noun that one sense of an attribute is true of. Sense 0 is the literal one."""

    phrase: str
    noun: str
    attribute: int
    sense: int
    fit: float
    is_people: bool

    @property
    def english(self) -> str:
        """The noun's meaning, which the safety checks read."""
        return meanings()[self.noun][0]


class TeluguLexicon:
    """Its `attribute_*` and `sense_*` columns mean what those of `Knowledge` do."""

    def __init__(self) -> None:
        self.attributes: list[str] = []
        self.uses: list[list[Use]] = []
        self.topics: dict[str, list[Use]] = defaultdict(list)
        for block in ATTRIBUTES.read_text(encoding="utf-8").strip().split("\n\n"):
            if block.startswith("["):
                self._add(*block.split("\n"))
        count = len(self.attributes)
        senses = np.array([uses[-1].sense + 1 for uses in self.uses])
        self.attribute_rarity = -np.log1p([len(uses) for uses in self.uses])
        self.attribute_senses = np.log(senses)
        self.attribute_puns = senses > 1
        # Telugu jokes have one attribute and wish for nothing, so these factors are silent.
        self.attribute_vectors = np.zeros((count, 1))
        self.sense_wanted = np.zeros(senses.max(), bool)

    def vector(self, english: str) -> np.ndarray:
        """A noun's fit to every attribute, at unit length: p(z|x) of the published model."""
        fits = np.zeros(len(self.attributes))
        for use in self.topics[english]:
            fits[use.attribute] = use.fit
        return fits / np.linalg.norm(fits)

    def _add(self, heading: str, *senses: str) -> None:
        uses = []
        for sense, line in enumerate(senses):
            name, entries = line.split(": ")
            for rank, entry in enumerate(entries.split(", ")):
                noun = telugu_noun(_QUALIFIER.sub("", entry))
                if noun is None:
                    raise ValueError(f"{ATTRIBUTES.name} lists {entry}, which the glossary lacks")
                phrase, fit = re.sub("[()]", "", entry), 1 / (1 + FIT_DECAY * rank)
                uses.append(Use(phrase, noun, len(self.attributes), sense, fit, name == PEOPLE))
                for english in meanings()[noun]:
                    self.topics[english].append(uses[-1])
        self.attributes.append(heading.strip("[]"))
        self.uses.append(uses)
