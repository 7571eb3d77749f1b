"""How well each language explains a word in Latin letters."""

import math
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from models.telugu.tables import FOLDER, Arrays, LetterModel, WordTable, load_arrays
from models.telugu.words import LONGEST_WORD, plain

MODEL_FILE = FOLDER / "languages.npz"
RIVALS = ("te", "hi", "ta", "kn", "ml", "mr", "bn", "foreign")
"""What a message can be besides English. "foreign" pools languages native to Latin letters."""
COLUMNS = ("en", "name", *RIVALS)
COUNT_FLOOR = -22.0
"""The table holds a word's log probability above this floor, and zero where it was not seen."""

ENGLISH_SHARES = np.array([0.45] * (len(RIVALS) - 1) + [0.1])
"""The share of English words in a message of each rival language."""
NAME_SHARE, CAPITALIZED_NAME_SHARE = 0.01, 0.1
STRAY_SHARE = 1e-4
"""How often English text borrows a word from any one rival."""
SWITCH_NATS = 0.7
LONGEST_ODDS = 12.0


class Evidence(NamedTuple):
    """What one word says about its message, as log odds against English."""

    strongest: float
    rivals: tuple[float, ...]
    telugu_word: float
    """The odds that the word itself is Telugu, given a message that mixes the two."""
    seen_in_english: bool
    seen_in_telugu: bool


class WordLanguages:
    """Word frequencies for each language, backed by a model of its spelling."""

    def __init__(self, arrays: Arrays) -> None:
        self._words = WordTable(arrays, "words")
        self._letters = LetterModel(arrays, "letters")
        self._log_unseen_shares = np.log(arrays["unseen_shares"])

    def probabilities(self, word: str) -> tuple[np.ndarray, np.ndarray]:
        """For each of `COLUMNS`: the probability of a plain word, and whether it was seen."""
        counted = np.array(self._words.get(word) or [0.0] * len(COLUMNS))
        spelt = self._letters.log_probabilities([word])[0] + self._log_unseen_shares
        seen = counted > 0
        return np.exp(spelt) + seen * np.exp(counted + COUNT_FLOOR), seen


@cache
def _model() -> WordLanguages:
    return WordLanguages(load_arrays(MODEL_FILE))


@lru_cache(maxsize=20_000)
def _evidence(typed: str) -> Evidence:
    probabilities, seen = _model().probabilities(plain(typed)[:LONGEST_WORD])
    english, name, rivals = probabilities[0], probabilities[1], probabilities[2:]
    neutral = name * (CAPITALIZED_NAME_SHARE if typed.istitle() else NAME_SHARE)
    neutral += STRAY_SHARE * rivals.sum()
    mixed = ENGLISH_SHARES * english + (1 - ENGLISH_SHARES) * rivals
    odds = tuple(np.log((mixed + neutral) / (english + neutral)).tolist())
    telugu_word = math.log((rivals[0] + NAME_SHARE * name) / english)
    return Evidence(max(odds), odds, telugu_word, bool(seen[0]), bool(seen[2]))


def weigh(words: Sequence[str]) -> list[Evidence]:
    """The evidence of each word, as typed."""
    return [_evidence(word[: 2 * LONGEST_WORD]) for word in words]


def mark_telugu(evidence: Sequence[Evidence]) -> list[bool]:
    """Which words of a mixed message are Telugu. A doubtful word follows its neighbours."""
    own = [word.telugu_word for word in evidence]
    from_left, from_right = _pull_of_earlier(own), _pull_of_earlier(own[::-1])[::-1]
    return [sum(odds) > 0 for odds in zip(own, from_left, from_right, strict=True)]


def _pull_of_earlier(odds: Sequence[float]) -> list[float]:
    """One pass of max-product inference on a chain with two labels."""
    pulls, pull = [], 0.0
    for own in odds:
        pulls.append(pull)
        pull = max(-SWITCH_NATS, min(SWITCH_NATS, pull + own))
    return pulls
