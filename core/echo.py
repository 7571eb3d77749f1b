"""Asks the reader about words that the bot is going to repeat."""

from collections.abc import Sequence

from models.results import Bar, Reading, Utterance
from models.text.words import words as split_words

_WORDS_AT_ONCE = 16


def to_vet(text: str) -> list[Utterance]:
    """The text and its overlapping pieces, since the reader skips the middle of a long one."""
    words, step = text.split(), _WORDS_AT_ONCE // 2
    starts = range(0, len(words) - step, step) if len(words) > _WORDS_AT_ONCE else ()
    return [Utterance(text), *(Utterance(" ".join(words[s : s + _WORDS_AT_ONCE])) for s in starts)]


def topic_to_vet(topic: str) -> list[Utterance]:
    """One word is aimed at nobody, and so need not wait for the reader."""
    return to_vet(topic) if len(split_words(topic)) > 1 else []


def any_hurtful(readings: Sequence[Reading]) -> bool:
    return any(reading.bar is Bar.HURTFUL for reading in readings)
