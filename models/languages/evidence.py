"""How well each language explains a word in Latin letters."""

import math
import re
from collections.abc import Sequence
from functools import cache
from operator import add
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

ENGLISH_SHARES = [0.6] * (len(RIVALS) - 1) + [0.1]
"""How much of its frequency an English word keeps in a message of each rival language."""
GRAMMAR_FREQUENCY = 3e-3
"""English words commoner than this are its grammar, which other languages seldom borrow."""
NAME_SHARE, CAPITALIZED_NAME_SHARE = 0.01, 0.1
STRAY_SHARE, LOOKALIKE_SHARE = 1e-4, 4e-3
"""How often English holds a rival's word, and a typo or nickname that merely looks like one."""
TOO_LONG_FOR_CHANCE = 9
SURELY_ENGLISH = math.log(3e-7) - COUNT_FLOOR
SWITCH_NATS = 1.0
WORDS_REMEMBERED = 15_000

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

    def evidence(self, typed: Sequence[str]) -> dict[str, Evidence]:
        """Weigh some words. The model of spelling reads them together, which is far quicker."""
        found = dict.fromkeys(typed, _ONLY_ENGLISH)
        doubtful = []
        for each in found:
            word = plain(each)[:LONGEST_WORD]
            counted = self._words.get(word)
            if not counted and word[-2:-1] == word[-1:]:  # plzz, okk
                counted = self._words.get(word[:-1])
            counted = counted or [0.0] * len(COLUMNS)
            if counted[0] <= SURELY_ENGLISH or any(counted[2:]):
                doubtful.append((each, word, counted))
        if doubtful:
            spelt = self._letters.log_probabilities([word for _, word, _ in doubtful])
            unseen = np.exp(spelt + self._log_unseen_shares).tolist()
            for (each, word, counted), by_spelling in zip(doubtful, unseen, strict=True):
                found[each] = self._weigh(word, each.istitle(), counted, by_spelling)
        return found

    def _weigh(
        self, word: str, capitalized: bool, counted: list[float], by_spelling: list[float]
    ) -> Evidence:
        english, name, *rivals = map(add, by_spelling, map(_probability, counted))
        for column, pattern in _ENGLISH_WITH_ENDING.items():
            if not counted[0] and (inflected := pattern.fullmatch(word)):
                stem = self._words.get(inflected[1]) or [0.0]
                rivals[column] += _ENDING_SHARE * _probability(stem[0])
        neutral = name * (CAPITALIZED_NAME_SHARE if capitalized else NAME_SHARE)
        by_chance = len(word) < TOO_LONG_FOR_CHANCE and not any(counted[2:])
        neutral += sum(rivals) * (LOOKALIKE_SHARE if by_chance else STRAY_SHARE)
        borrowed = english / (1 + english / GRAMMAR_FREQUENCY)
        odds = [
            math.log((share * borrowed + rival / 2 + neutral) / (english + neutral))
            for share, rival in zip(ENGLISH_SHARES, rivals, strict=True)
        ]
        belongs, seen_in_a_pack = {}, False
        for column, locale in LATIN_LOCALES.items():
            belongs[locale.code] = math.log((rivals[column] + NAME_SHARE * name) / borrowed)
            seen_in_a_pack |= counted[2 + column] > 0
        return Evidence(max(odds), tuple(odds), belongs, counted[0] > 0, seen_in_a_pack)


@cache  # a table's row holds one of 256 values
def _probability(above_floor: float) -> float:
    return math.exp(above_floor + COUNT_FLOOR) if above_floor else 0.0


@cache
def _model() -> WordLanguages:
    return WordLanguages(load_arrays(MODEL_FILE))


_remembered: dict[str, Evidence] = {}


def weigh(words: Sequence[str]) -> list[Evidence]:
    """The evidence of each word, as typed."""
    try:
        return [_remembered[word] for word in words]
    except KeyError:
        words = [word[: 2 * LONGEST_WORD] for word in words]
    known = list(map(_remembered.get, words))
    new = _model().evidence([word for word, old in zip(words, known, strict=True) if not old])
    if len(_remembered) > WORDS_REMEMBERED:
        _remembered.clear()
    _remembered.update(new)
    return [old or new[word] for word, old in zip(words, known, strict=True)]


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
        pull += own
        if abs(pull) > SWITCH_NATS:
            pull = SWITCH_NATS if pull > 0 else -SWITCH_NATS
    return pulls
