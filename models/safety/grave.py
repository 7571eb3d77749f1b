"""Recognise messages about real grief, illness, danger or distress.

A `grave` term is enough by itself. A `fate` ("dying", "hospital") needs `someone` near it, with no
`thing` between them: "my dad is dying", but not "my dad's phone is dying". A `death` ("died")
counts unless a `thing` comes just before it. `innocent` phrases ("died laughing") are listed so
that they win over the shorter terms inside them.
"""

from functools import cache
from itertools import pairwise

from models.safety.checks import sentence_readings
from models.safety.lexicon import TERMS, Hit, Lexicon

_WORDS_BEFORE_FATE = 6
_WORDS_AFTER_FATE = 2
_WORDS_BEFORE_DEATH = 3
_OPENING = Hit(0, 0, frozenset())


@cache
def _lexicon() -> Lexicon:
    return Lexicon(sorted((TERMS / "grave").glob("*.txt")))


def is_grave(text: str) -> bool:
    """Whether a chat message calls for silence, even when it is shaped like a joke."""
    lexicon = _lexicon()
    for words in sentence_readings(text, lexicon):
        hits = [_OPENING, *lexicon.find(words)]
        if any("grave" in hit.labels for hit in hits) or any(map(_befalls, pairwise(hits))):
            return True
    return False


def _befalls(neighbours: tuple[Hit, Hit]) -> bool:
    first, second = neighbours
    gap = second.start - first.end
    if "death" in second.labels:
        return "thing" not in first.labels or gap > _WORDS_BEFORE_DEATH
    if "someone" in first.labels and "fate" in second.labels:
        return gap <= _WORDS_BEFORE_FATE
    return "fate" in first.labels and "someone" in second.labels and gap <= _WORDS_AFTER_FATE
