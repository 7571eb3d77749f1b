"""Find words of grief, illness, danger or distress. They stop a tag, and do no more.

A `grave` term is enough by itself. A `fate` ("dying", "hospital") needs `someone` near it, with no
`thing` between them: "my dad is dying", but not "my dad's phone is dying". A `death` ("died")
counts unless a `thing` comes just before it. `innocent` phrases ("died laughing") are listed so
that they win over the shorter terms inside them.
"""

from collections import defaultdict
from functools import cache
from itertools import pairwise

from models.languages import PACKS
from models.safety.checks import sentence_readings
from models.safety.lexicon import Hit, Labels, Lexicon
from models.safety.sounds import SoundLexicon

_WORDS_BEFORE_FATE = 6
_WORDS_AFTER_FATE = 2
_WORDS_BEFORE_DEATH = 3
_OPENING = Hit(0, 0, frozenset())
_DECIDE_GRAVE = frozenset({"grave", "fate", "death", "someone", "thing", "innocent"})


@cache
def _lexicons() -> tuple[Lexicon, list[SoundLexicon]]:
    lists = [(sorted(pack.folder.glob("terms/*.txt")), pack.sound_key) for pack in PACKS]
    return (
        Lexicon(path for paths, sound_key in lists if not sound_key for path in paths),
        [SoundLexicon(paths, sound_key) for paths, sound_key in lists if sound_key],
    )


def has_grave_words(text: str) -> bool:
    """Whether a chat message calls for silence, even when it is shaped like a joke."""
    return any(
        "grave" in second.labels or _befalls(first, second) for first, second in _neighbours(text)
    )


def _neighbours(text: str) -> list[tuple[Hit, Hit]]:
    """Each term, after the one before it, in each reading of the text."""
    spelt, sounded = _lexicons()
    pairs: list[tuple[Hit, Hit]] = []
    for words in sentence_readings(text, spelt):
        hits = spelt.find(words) + [hit for lexicon in sounded for hit in lexicon.find(words)]
        found = [hit for hit in hits if hit.labels & _DECIDE_GRAVE]
        pairs += pairwise([_OPENING, *_outermost(found)])
    return pairs


def _outermost(hits: list[Hit]) -> list[Hit]:
    """The hits that lie inside no other, left to right. Those on the same words become one."""
    labels: dict[tuple[int, int], Labels] = defaultdict(frozenset)
    for hit in hits:
        labels[hit.start, hit.end] |= hit.labels
    kept: list[Hit] = []
    for start, end in sorted(labels, key=lambda span: (span[0], -span[1])):
        if not kept or end > kept[-1].end:
            kept.append(Hit(start, end, labels[start, end]))
    return kept


def _befalls(first: Hit, second: Hit) -> bool:
    gap = second.start - first.end
    if "death" in second.labels:
        return "thing" not in first.labels or gap > _WORDS_BEFORE_DEATH
    if "fate" in first.labels and "someone" in second.labels and gap <= _WORDS_AFTER_FATE:
        return True
    return "someone" in first.labels and "fate" in second.labels and gap <= _WORDS_BEFORE_FATE
