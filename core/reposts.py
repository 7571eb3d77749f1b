"""Recognises a joke that a chat has had before, without keeping its words."""

from zlib import crc32

from core.memory import DAY
from models.text.words import words

JOKES_REMEMBERED = 100
_BITS = 512
_SHARED = 0.8
_FEWEST_TO_CONTAIN = 4


def sketch(text: str) -> int:
    """One bit for each distinct word. Thousands of words share each bit."""
    return sum({1 << crc32(word.encode()) % _BITS for word in words(text)})


class Reposts:
    def __init__(self) -> None:
        self._sketches: list[tuple[float, int]] = []

    def remember(self, joke: int, at: float) -> None:
        if joke:
            self._sketches.append((at, joke))
            del self._sketches[:-JOKES_REMEMBERED]

    def expire(self, now: float) -> None:
        while self._sketches and self._sketches[0][0] < now - DAY:
            del self._sketches[0]

    def has(self, joke: int) -> bool:
        return any(_repeats(joke, old) for _, old in self._sketches)


def _repeats(new: int, old: int) -> bool:
    """The same words, give or take a few, or with a little added around them."""
    size = old.bit_count()
    if size < _FEWEST_TO_CONTAIN:
        return new == old
    return (new & old).bit_count() >= _SHARED * size and new.bit_count() <= 2 * size
