"""A small network that guesses each letter's sounds from the letters on both sides of it."""

from functools import cache

import numpy as np

from models.languages.tables import Arrays

REACH = 6
"""How many letters are seen on each side."""
SYMBOLS = 27
"""The letters a to z, and the blank beyond a word's ends."""
_PADDING = chr(ord("a") + SYMBOLS - 1) * REACH
_WINDOW = np.arange(2 * REACH + 1)


def letter_numbers(word: str) -> np.ndarray:
    """Zero for a, one for b, and so on."""
    return np.frombuffer(word.encode(), np.uint8) - ord("a")


@cache
def _places(length: int) -> tuple[np.ndarray, np.ndarray]:
    return np.arange(length)[:, None] + _WINDOW, np.tile(_WINDOW * SYMBOLS, (length, 1))


def windows(word: str) -> np.ndarray:
    """For each letter, a number for each of its surrounding letters in its place."""
    around, offsets = _places(len(word))
    return letter_numbers(_PADDING + word + _PADDING).take(around) + offsets


class Foresight:
    """The decoder's n-grams see only what came before. This sees what follows, too."""

    def __init__(self, arrays: Arrays) -> None:
        self.chunks = {sounds: n for n, sounds in enumerate(arrays["foresight_chunks"].tolist())}
        self._letters, self._hidden, self._hidden_bias, self._last, self._last_bias = (
            arrays[f"foresight_{name}"].astype(np.float32)
            for name in ("letters", "hidden", "hidden_bias", "last", "last_bias")
        )

    def scores(self, word: str) -> np.ndarray:
        """For each letter, the logit of each of `chunks`."""
        first = np.maximum(np.add.reduce(self._letters.take(windows(word).T, 0)), 0)
        second = np.maximum(first.dot(self._hidden) + self._hidden_bias, 0)
        scores: np.ndarray = second.dot(self._last) + self._last_bias
        return scores
