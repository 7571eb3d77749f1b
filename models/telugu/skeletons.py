"""Finds known words by their consonants alone, for spellings that drop or bend the vowels.

The table holds no words. Its keys are hashes of skeletons, and its values are the fillings that
make words of a skeleton: the vowels, and which consonant of each family is meant.
"""

import re
from collections.abc import Iterable
from itertools import groupby, islice, product

import numpy as np

from models.languages.tables import Arrays, word_hash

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

_TYPED_FAMILIES = str.maketrans({"f": "p", "q": "k", "w": "v", "z": "j", "x": "ks", "h": ""})
_SOFT_C = re.compile("t(?=ch)")


class Skeletons:
    """The words of each skeleton, commonest first."""

    def __init__(self, arrays: Arrays) -> None:
        self._keys = arrays["skeleton_keys"]
        self._starts = np.append(0, arrays["skeleton_sizes"]).cumsum(dtype="int32").data
        self._fillings = arrays["skeleton_fillings"].tobytes()

    def words(self, skeletons: Iterable[str]) -> list[list[str]]:
        """The sounds of the words of each skeleton that has any."""
        wanted = list(skeletons)
        hashes = np.fromiter(map(word_hash, wanted), np.uint32)
        places = self._keys.searchsorted(hashes) % len(self._keys)
        found = np.flatnonzero(self._keys[places] == hashes).tolist()
        return [self._fill(wanted[each], int(places[each])) for each in found]

    def _fill(self, skeleton: str, place: int) -> list[str]:
        words, sounds, reached = [], "", -1
        try:
            for code in self._fillings[self._starts[place] : self._starts[place + 1]]:
                if code < NEXT_FAMILY:
                    sounds += UNRELIABLE[code]
                elif code == WORD_END:
                    words.append(sounds)
                    sounds, reached = "", -1
                else:
                    reached += code < SAME_FAMILY
                    sounds += FAMILIES[skeleton[reached]][code % NEXT_FAMILY]
        except IndexError:  # another skeleton with the same hash
            return []
        return words


def typed_skeletons(word: str) -> list[str]:
    """What a word's skeleton may be. "nn" is one long consonant, or two that lost their vowel."""
    letters = _SOFT_C.sub("", word).translate(_TYPED_FAMILIES)
    runs = [
        [letter, letter * 2][: len(list(run))]
        for letter, run in groupby(letters)
        if letter in FAMILIES
    ]
    return list(map("".join, islice(product(*runs), MOST_SKELETONS)))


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
