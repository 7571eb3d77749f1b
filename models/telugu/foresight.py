"""A small network that guesses each letter's sounds from the letters on both sides of it."""

import numpy as np

from models.languages.tables import Arrays

REACH = 6
"""How many letters are seen on each side."""
SYMBOLS = 27
"""The letters a to z, and the blank beyond a word's ends."""
_PADDING = chr(ord("a") + SYMBOLS - 1) * REACH
_WINDOW = np.arange(2 * REACH + 1)


def windows(word: str) -> np.ndarray:
    """For each letter, a number for each of its surrounding letters in its place."""
    letters = np.frombuffer((_PADDING + word + _PADDING).encode(), np.uint8) - ord("a")
    return letters[np.arange(len(word))[:, None] + _WINDOW] + _WINDOW * SYMBOLS


class Foresight:
    """The decoder's n-grams see only what came before. This sees what follows, too."""

    def __init__(self, arrays: Arrays) -> None:
        self.chunks = {sounds: n for n, sounds in enumerate(arrays["foresight_chunks"].tolist())}
        self._letters, self._hidden, self._hidden_bias, self._last, self._last_bias = (
            arrays[f"foresight_{name}"].astype(np.float32)
            for name in ("letters", "hidden", "hidden_bias", "last", "last_bias")
        )

    def costs(self, word: str) -> np.ndarray:
        """For each letter, how many nats less likely each of `chunks` is than the likeliest."""
        first = np.maximum(self._letters[windows(word)].sum(axis=1), 0)
        second = np.maximum(first @ self._hidden + self._hidden_bias, 0)
        scores: np.ndarray = second @ self._last + self._last_bias
        return np.asarray(scores.max(axis=1, keepdims=True) - scores)
