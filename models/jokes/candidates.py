"""Compose the (Y, Z) that could follow a subject."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import permutations
from typing import NamedTuple

import numpy as np

from models.jokes.knowledge import Kind, Knowledge, noun_key
from models.jokes.subjects import Subject
from models.text.inflection import singular
from models.text.words import words as split_words
from models.topics.frames import liked

STEM = 4
FIXED_ATTRIBUTES = 12
LONGEST_OPENER = 2
LONGEST_PUNCHLINE = 8
_SMALL_WORDS = frozenset({"and", "the", "for", "with"})
_NUMBER_CHOICE = re.compile(r"([\w']+)/([\w']+)")
_CLAUSE = re.compile(r",| and | but ")


class Link(NamedTuple):
    """One attribute, and how it describes each of the two nouns."""

    attribute: int
    x_sense: int
    x_fit: float
    y_sense: int
    y_fit: float
    wry: bool
    """Said of Y, the attribute is a dig at it and no compliment."""


class Candidate(NamedTuple):
    """A joke before it is scored. The `opener` is the first of two attributes."""

    y: str
    y_vector: np.ndarray
    punch: Link
    opener: Link | None = None


def open_candidates(knowledge: Knowledge, x: Subject) -> list[Candidate]:
    """Every Y that shares one or two attributes with the subject, the last in another sense."""
    links: dict[int, list[tuple[str, Link]]] = defaultdict(list)
    for sense, fit in zip(x.senses.tolist(), x.fits.tolist(), strict=True):
        attribute = int(knowledge.sense_attributes[sense])
        for at in range(*knowledge.comparison_starts[attribute : attribute + 2]):
            if x.kind != Kind.PEOPLE or knowledge.comparison_flattering[at]:
                y_sense, y_fit = int(knowledge.comparison_senses[at]), knowledge.comparison_fits[at]
                link = Link(attribute, sense, fit, y_sense, y_fit, knowledge.comparison_wry[at])
                noun = int(knowledge.comparison_nouns[at])
                links[noun].append((knowledge.comparison_forms[at], link))
    x_stems = stems(x.form)
    return [
        candidate
        for (noun, found), vector in zip(
            links.items(), knowledge.vectors(np.array(list(links), int)), strict=True
        )
        if not x_stems & stems(knowledge.noun_keys[noun])
        for candidate in _combinations(knowledge, x_stems, vector, found)
        if candidate.punch.x_sense != candidate.punch.y_sense
    ]


def fixed_candidates(knowledge: Knowledge, x: Subject, y: Subject) -> list[Candidate]:
    """Every way to join two given nouns."""
    _, in_x, in_y = np.intersect1d(
        knowledge.sense_attributes[x.senses],
        knowledge.sense_attributes[y.senses],
        return_indices=True,
    )
    is_y = knowledge.comparison_nouns == knowledge.rows.get(noun_key(y.form), -1)
    wry = set(knowledge.comparison_senses[is_y & knowledge.comparison_wry].tolist())
    # Neither noun can be swapped for a better one, so a perfect fit to one cannot carry the other.
    fits = np.sqrt(x.fits[in_x] * y.fits[in_y])
    x_senses, y_senses = x.senses[in_x].tolist(), y.senses[in_y].tolist()
    links = [
        Link(int(knowledge.sense_attributes[x_sense]), x_sense, fit, y_sense, fit, y_sense in wry)
        for x_sense, y_sense, fit in zip(x_senses, y_senses, fits, strict=True)
    ]
    surest = sorted(links, key=lambda link: -link.x_fit)[:FIXED_ATTRIBUTES]
    return list(_combinations(knowledge, stems(x.form), y.vector, [(y.form, z) for z in surest]))


def punchline(knowledge: Knowledge, x: str, candidate: Candidate) -> str:
    """Z in words."""
    links = filter(None, (candidate.opener, candidate.punch))
    z = " and ".join(knowledge.attributes[link.attribute] for link in links)
    return agreeing(z, x, candidate.y)


def agreeing(z: str, x: str, y: str) -> str:
    """Z with one number: "on its/their last legs" stays singular only when both nouns are."""
    if "/" not in z:
        return z
    is_plural = any(singular(noun.lower()) != noun.lower() for noun in (x, y))
    return _NUMBER_CHOICE.sub(r"\2" if is_plural else r"\1", z)


def sentence(x: str, y: str, z: str) -> str:
    """The joke in full."""
    return f"I like {liked(x)} like I like my {y}: {z.removesuffix('.')}."


@lru_cache(maxsize=16_384)
def stems(text: str) -> frozenset[str]:
    """The openings of a text's words, which is enough to tell that two texts echo each other."""
    words = (word for word in split_words(text) if len(word) > 2 and word not in _SMALL_WORDS)
    return frozenset(word.removesuffix("s")[:STEM] for word in words)


def _combinations(
    knowledge: Knowledge, x_stems: frozenset[str], vector: np.ndarray, found: list[tuple[str, Link]]
) -> Iterator[Candidate]:
    texts = knowledge.attributes
    found = [
        (y, link) for y, link in found if not (x_stems | stems(y)) & stems(texts[link.attribute])
    ]
    for y, link in found:
        yield Candidate(y, vector, link)
    for (_, opener), (y, punch) in permutations(found, 2):
        if _reads_well(texts[opener.attribute], texts[punch.attribute]):
            yield Candidate(y, vector, punch, opener)


def _reads_well(first: str, second: str) -> bool:
    """The shorter attribute opens, and the two make one clause."""
    first_words, second_words = len(first.split()), len(second.split())
    return (
        first_words <= min(LONGEST_OPENER, second_words)
        and first_words + second_words < LONGEST_PUNCHLINE
        and not _CLAUSE.search(f"{first} {second}")
        and not stems(first) & stems(second)
    )
