"""Ready answers for the likeliest spellings: the lexicon's, and the speller's own.

The table holds no words. Its keys are hashes of spellings, and its values are the edits that
turn a plain reading of the letters into each choice.
"""

import re

from rapidfuzz.distance import LCSseq

from models.languages.tables import STEPS_PER_NAT, Arrays, Keys
from models.telugu.script import USUAL_LETTERS

Choices = tuple[tuple[float, str], ...]
"""A word's best readings as (score, sounds), best first. The best scores zero."""

FIRST_SOUND = 0xC00
"""A byte below `SKIP` writes the sound that is this far into Telugu's block."""
SKIP, NEXT_CHOICE = 64, 192
"""`SKIP` passes over a sound, and a byte above it copies as many sounds as it is above.

Each choice is an edit of the one before, and opens with `NEXT_CHOICE` plus its cost.
"""
CLEAR_NATS = 1.5
_PAIRS = {"aa": "ఆ", "ee": "ఈ", "oo": "ఊ", "ch": "చ", "th": "త", "dh": "ద", "sh": "ష", "nd": "ండ"}
_LETTERS = str.maketrans("abcdefghijklmnopqrstuvwxyz", "అబకడఎఫగహఇజకలమనఒపకరసటఉవవకయజ")
_OPTIONAL = re.compile(r"(?<=[tdbkgs])h|(.)(?=\1)")
_EVERY_LETTER = str.maketrans(
    USUAL_LETTERS
    | {"ఆ": "aa", "ఈ": "iiee", "ఊ": "uuoo", "ఏ": "aeey", "ఓ": "oo", "ఐ": "ayi", "ఔ": "aouw"}
    | {"త": "th", "ఠ": "th", "ద": "dh", "శ": "sh", "ఫ": "phf", "వ": "vw", "జ": "jz", "ం": "mn"}
)


def plain_reading(word: str) -> str:
    """A first guess at a word's sounds, which leaves few edits to store."""
    for pair, sounds in _PAIRS.items():
        word = word.replace(pair, sounds)
    return word.translate(_LETTERS)


def bare(word: str) -> str:
    """A spelling without the marks that people type at will: doubled letters, and most h's."""
    word = word.replace("ee", "i").replace("oo", "u").replace("chch", "ch").replace("w", "v")
    return _OPTIONAL.sub("", word)


def fitting(word: str, choices: Choices) -> Choices:
    """The choices of a bare spelling that explain every mark of the word, if the best does.

    A close call is not answered, since the marks may decide it.
    """
    fits = [
        (score, sounds)
        for score, sounds in choices
        if LCSseq.similarity(word, sounds.translate(_EVERY_LETTER)) == len(word)
    ]
    is_clear = all(score < -CLEAR_NATS for score, _ in fits[1:])
    return tuple(fits) if fits and fits[0] == choices[0] and is_clear else ()


class Answers:
    """The choices of each listed spelling."""

    def __init__(self, arrays: Arrays) -> None:
        self._keys = Keys(arrays["answer_keys"])
        self._starts = arrays["answer_starts"].data
        self._edits = arrays["answer_edits"].data

    def get(self, word: str) -> Choices | None:
        """The choices of a word in the letters a to z, if it is listed."""
        place = self._keys.place(word)
        if place is None:
            return None
        length, *edits = self._edits[self._starts[place] : self._starts[place + 1]]
        if length != len(word):  # another word with the same hash
            return None
        choices, score = [], 0.0
        source, sounds, reached = plain_reading(word), "", 0
        for code in edits:
            if code < SKIP:
                sounds += chr(FIRST_SOUND + code)
            elif code < NEXT_CHOICE:
                sounds += source[reached : reached + code - SKIP]
                reached += code - SKIP or 1
            else:
                source, sounds, reached = sounds + source[reached:], "", 0
                choices.append((score, source))
                score = (NEXT_CHOICE - code) / STEPS_PER_NAT
        return (*choices, (score, sounds + source[reached:]))
