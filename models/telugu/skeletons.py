"""Finds known words by their consonants alone, for spellings that drop or bend the vowels.

The table holds no words. Its keys are hashes of skeletons, and its values are the fillings that
make words of a skeleton: the vowels, and which consonant of each family is meant.
"""

import math
import re
from collections.abc import Sequence
from itertools import groupby

from rapidfuzz.distance.Levenshtein import distance

from models.languages.tables import Arrays, Keys

FAMILIES = {
    "k": "కఖ",
    "g": "గఘ",
    "c": "చఛ",
    "j": "జఝ",
    "t": "తటథఠ",
    "d": "దడధఢ",
    "n": "నణంఞఙ",
    "m": "మం",
    "p": "పఫ",
    "b": "బభ",
    "r": "రఋఱౠ",
    "l": "లళ",
    "v": "వ",
    "s": "సశష",
}
"""Sounds that people type with the same letter."""
UNRELIABLE = "అఆఇఈఉఊఎఏఐఒఓఔయహః"
"""Sounds that are no part of a skeleton, since people type them in many ways or not at all."""
NEXT_FAMILY, SAME_FAMILY, WORD_END = 32, 64, 255
"""A filling's byte is a place in `UNRELIABLE`, or one of the first two plus a place in a family."""
MOST_SKELETONS = 8
MOST_WORDS = 48
"""How many words of one skeleton are kept."""
LOOKED_UP, NEAR = 6, 5.0
"""How many known words are offered, and how much further than the closest one may be."""
EDIT_COSTS = (1, 3, 3)
"""To add, remove and change a letter of what was typed: people mostly leave letters out."""
_RARITY = [math.log(rank) for rank in range(1, MOST_WORDS + 1)]

_TYPED_FAMILIES = str.maketrans({"f": "p", "q": "k", "w": "v", "z": "j", "x": "ks", "h": ""})
_SOFT_C = re.compile("t(?=ch)")
_DOUBLED = re.compile(r"(.)\1+")
# A word's shape is its vowels, with a dash for each consonant of its skeleton.
_SHAPE_OF_FILLING = b"aaiiuueeiooui".ljust(NEXT_FAMILY).ljust(WORD_END, b"-") + b" "
_SHAPELESS = bytes([UNRELIABLE.index("హ"), UNRELIABLE.index("ః"), *range(SAME_FAMILY, WORD_END)])
_SHAPE_OF_TYPING = str.maketrans(dict.fromkeys(FAMILIES, "-") | {"y": "i"})


class Skeletons:
    """The words of each skeleton, commonest first."""

    def __init__(self, arrays: Arrays) -> None:
        self._keys = Keys(arrays["skeleton_keys"])
        self._starts = arrays["skeleton_starts"].data
        self._fillings = arrays["skeleton_fillings"].data

    def closest(self, word: str, skeletons: Sequence[str]) -> list[str]:
        """The words of some skeletons most like what was typed. Of two as near, the commoner."""
        letters = _SOFT_C.sub("", word).replace("ee", "i").replace("oo", "u")
        typed = _DOUBLED.sub(r"\1", letters.translate(_TYPED_FAMILIES))
        shape = typed.translate(_SHAPE_OF_TYPING).encode()
        ranked = []
        for skeleton, place in self._keys.find(skeletons):
            group = bytes(self._fillings[self._starts[place] : self._starts[place + 1] - 1])
            shapes = group.translate(_SHAPE_OF_FILLING, _SHAPELESS).split(b" ")
            ranked += [
                (distance(shape, own, weights=EDIT_COSTS) + rarity, skeleton, filling)
                for own, rarity, filling in zip(shapes, _RARITY, group.split(b"\xff"), strict=False)
            ]
        ranked.sort()
        near = [each for each in ranked[:LOOKED_UP] if each[0] < ranked[0][0] + NEAR]
        return [word for _, skeleton, filling in near if (word := _fill(skeleton, filling))]


def _fill(skeleton: str, filling: bytes) -> str:
    sounds, reached = "", -1
    try:
        for code in filling:
            if code < NEXT_FAMILY:
                sounds += UNRELIABLE[code]
            else:
                reached += code < SAME_FAMILY
                sounds += FAMILIES[skeleton[reached]][code % NEXT_FAMILY]
    except IndexError:  # another skeleton with the same hash
        return ""
    return sounds


def typed_skeletons(word: str) -> list[str]:
    """What a word's skeleton may be. "nn" is one long consonant, or two that lost their vowel."""
    letters = _SOFT_C.sub("", word).translate(_TYPED_FAMILIES)
    skeletons = [""]
    for letter, run in groupby(letters):
        if letter in FAMILIES:
            ways = (letter, letter * 2)[: len(list(run))]
            skeletons = [start + way for start in skeletons for way in ways][:MOST_SKELETONS]
    return skeletons


def slips(skeleton: str) -> list[str]:
    """The skeletons that have one consonant more or less, or a different one.

    The first and last stay: another ending would be another meaning, and not a slip.
    """
    inner = skeleton[:-1]
    cuts = [(inner[:place], inner[place:]) for place in range(1, len(inner) + 1)]
    near = [head + rest[1:] for head, rest in cuts]
    for head, rest in cuts:
        near += [head + family + tail for tail in (rest, rest[1:]) for family in FAMILIES]
    return [each + skeleton[-1] for each in dict.fromkeys(near) if each != inner]
