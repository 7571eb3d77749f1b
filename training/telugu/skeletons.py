"""Builds the table that finds words by their consonants."""

import re
from collections import defaultdict
from collections.abc import Iterable

import numpy as np

from models.languages.tables import word_hash
from models.telugu.skeletons import (
    FAMILIES,
    MOST_WORDS,
    NEXT_FAMILY,
    SAME_FAMILY,
    UNRELIABLE,
    WORD_END,
)
from training.telugu.ngrams import starts_of

_FAMILY_OF = {sound: family for family, sounds in FAMILIES.items() for sound in sounds}
_TYPED_N = re.compile("ం[క-న]")


def skeleton_table(commonest_first: Iterable[str]) -> dict[str, np.ndarray]:
    """The arrays of `Skeletons`, from the sounds of words."""
    fillings = defaultdict(list)
    for sounds in commonest_first:
        if all(sound in _FAMILY_OF or sound in UNRELIABLE for sound in sounds):
            skeleton, filling = _take_apart(sounds)
            fillings[skeleton].append(filling)
    by_hash = {word_hash(key): b"".join(each[:MOST_WORDS]) for key, each in fillings.items()}
    keys = sorted(by_hash)
    return {
        "skeleton_keys": np.array(keys, np.uint32),
        "skeleton_starts": starts_of(by_hash[key] for key in keys),
        "skeleton_fillings": np.frombuffer(b"".join(by_hash[key] for key in keys), np.uint8),
    }


def _take_apart(sounds: str) -> tuple[str, bytes]:
    skeleton, filling, previous = "", [], ""
    for place, sound in enumerate(sounds):
        family = "n" if _TYPED_N.match(sounds, place) else _FAMILY_OF.get(sound, "")
        if not family:
            filling.append(UNRELIABLE.index(sound))
        elif family == previous:
            filling.append(SAME_FAMILY + FAMILIES[family].index(sound))
        else:
            skeleton += family
            filling.append(NEXT_FAMILY + FAMILIES[family].index(sound))
        previous = family
    return skeleton, bytes([*filling, WORD_END])
