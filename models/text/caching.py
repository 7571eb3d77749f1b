"""A cache for work on single words, bounded in bytes as well as in entries."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import TypeVar

LONGEST_CACHED = 40
WORDS_CACHED = 20_000

Result = TypeVar("Result")


def short_words_cache(work: Callable[[str], Result]) -> Callable[[str], Result]:
    """Anybody can send a "word" of thousands of letters, so only short ones are remembered."""
    cached = lru_cache(maxsize=WORDS_CACHED)(work)

    @wraps(work)
    def run(word: str) -> Result:
        return (cached if len(word) <= LONGEST_CACHED else work)(word)

    return run
