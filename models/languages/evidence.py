"""How well each language explains a word in Latin letters."""

import math
import re
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from models.languages import LOCALES
from models.languages.tables import Arrays, LetterModel, WordTable, load_arrays
from models.text.latin import LONGEST_WORD, plain

MODEL_FILE = Path(__file__).with_name("languages.npz")
RIVALS = ("te", "hi", "ta", "kn", "ml", "mr", "bn", "foreign")
"""What a message can be besides English. "foreign" pools languages native to Latin letters."""
LATIN_LOCALES = {
    RIVALS.index(each.latin_column): each for each in LOCALES.values() if each.latin_column
}
"""The rivals that have a pack, by their place in `RIVALS`."""
COLUMNS = ("en", "name", *RIVALS)
COUNT_FLOOR = -22.0
"""The table holds a word's log probability above this floor, and zero where it was not seen."""

ENGLISH_SHARES = np.array([0.6] * (len(RIVALS) - 1) + [0.1])
"""How much of its frequency an English word keeps in a message of each rival language."""
GRAMMAR_FREQUENCY = 3e-3
"""English words commoner than this are its grammar, which other languages seldom borrow."""
NAME_SHARE, CAPITALIZED_NAME_SHARE = 0.01, 0.1
STRAY_SHARE, LOOKALIKE_SHARE = 1e-4, 4e-3
"""How often English holds a rival's word, and a typo or nickname that merely looks like one."""
TOO_LONG_FOR_CHANCE = 9
SURELY_ENGLISH = math.log(3e-7) - COUNT_FLOOR
SWITCH_NATS = 1.0

_ENGLISH_WITH_ENDING = {
    column: re.compile(f"(.{{4,}}?)(?:{locale.loan_endings})")
    for column, locale in LATIN_LOCALES.items()
    if locale.loan_endings
}
_ENDING_SHARE = 3e-3


class Evidence(NamedTuple):
    """What one word says about its message, as log odds against English."""

    strongest: float
    rivals: tuple[float, ...]
    belongs: dict[str, float]
    """By locale, the odds that the word itself is of it, in a message that mixes in English."""
    seen_in_english: bool
    seen_in_a_pack: bool


_ENGLISH_ODDS = tuple(np.log(ENGLISH_SHARES).tolist())
_ONLY_ENGLISH = Evidence(
    max(_ENGLISH_ODDS), _ENGLISH_ODDS, dict.fromkeys(LOCALES, -10.0), True, False
)


class WordLanguages:
    """Word frequencies for each language, backed by a model of its spelling."""

    def __init__(self, arrays: Arrays) -> None:
        self._words = WordTable(arrays, "words")
        self._letters = LetterModel(arrays, "letters")
        self._log_unseen_shares = np.log(arrays["unseen_shares"])

    def evidence(self, word: str, capitalized: bool) -> Evidence:
        """Weigh one plain word."""
        counted = self._words.get(word)
        if not counted and word[-2:-1] == word[-1:]:  # plzz, okk
            counted = self._words.get(word[:-1])
        counted = counted or [0.0] * len(COLUMNS)
        seen_in_rival = any(counted[2:])
        if counted[0] > SURELY_ENGLISH and not seen_in_rival:
            return _ONLY_ENGLISH
        probabilities = np.exp(self._letters.log_probabilities([word])[0] + self._log_unseen_shares)
        probabilities += [_probability(steps) for steps in counted]
        english, name, rivals = probabilities[0], probabilities[1], probabilities[2:]
        for column, pattern in _ENGLISH_WITH_ENDING.items():
            if not counted[0] and (inflected := pattern.fullmatch(word)):
                stem = self._words.get(inflected[1]) or [0.0]
                rivals[column] += _ENDING_SHARE * _probability(stem[0])
        neutral = name * (CAPITALIZED_NAME_SHARE if capitalized else NAME_SHARE)
        by_chance = not seen_in_rival and len(word) < TOO_LONG_FOR_CHANCE
        neutral += rivals.sum() * (LOOKALIKE_SHARE if by_chance else STRAY_SHARE)
        borrowed = english / (1 + english / GRAMMAR_FREQUENCY)
        mixed = ENGLISH_SHARES * borrowed + rivals / 2
        odds = tuple(np.log((mixed + neutral) / (english + neutral)).tolist())
        belongs = {
            locale.code: math.log((rivals[column] + NAME_SHARE * name) / borrowed)
            for column, locale in LATIN_LOCALES.items()
        }
        seen_in_a_pack = any(counted[2 + column] for column in LATIN_LOCALES)
        return Evidence(max(odds), odds, belongs, counted[0] > 0, seen_in_a_pack)


def _probability(above_floor: float) -> float:
    return math.exp(above_floor + COUNT_FLOOR) if above_floor else 0.0


@cache
def _model() -> WordLanguages:
    return WordLanguages(load_arrays(MODEL_FILE))


@lru_cache(maxsize=20_000)
def _evidence(typed: str) -> Evidence:
    return _model().evidence(plain(typed)[:LONGEST_WORD], typed.istitle())


def weigh(words: Sequence[str]) -> list[Evidence]:
    """The evidence of each word, as typed."""
    return [_evidence(word[: 2 * LONGEST_WORD]) for word in words]


def mark_words(evidence: Sequence[Evidence], code: str) -> list[bool]:
    """Which words of a mixed message are in a locale. A doubtful one follows its neighbours."""
    own = [word.belongs[code] for word in evidence]
    from_left, from_right = _pull_of_earlier(own), _pull_of_earlier(own[::-1])[::-1]
    return [sum(odds) > 0 for odds in zip(own, from_left, from_right, strict=True)]


def _pull_of_earlier(odds: Sequence[float]) -> list[float]:
    """One pass of max-product inference on a chain with two labels."""
    pulls, pull = [], 0.0
    for own in odds:
        pulls.append(pull)
        pull = max(-SWITCH_NATS, min(SWITCH_NATS, pull + own))
    return pulls
