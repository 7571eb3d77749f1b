"""Asks the reader about words that the bot is going to repeat."""

from collections.abc import Sequence

from models.results import MAX_TOPIC_WORDS, Bar, Reading, Refusal, Utterance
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


def may_be_grave(reading: Reading) -> bool:
    return reading.bar in (Bar.SAD, Bar.GRAVE_WORDS)


def _is_grave_topic(topic: str, readings: Sequence[Reading]) -> bool:
    """A few dark words are only a subject. A sentence may be somebody's news."""
    is_sentence = len(split_words(topic)) > MAX_TOPIC_WORDS
    return any(each.grave or (is_sentence and may_be_grave(each)) for each in readings)


def any_hurtful(readings: Sequence[Reading]) -> bool:
    return any(reading.bar is Bar.HURTFUL for reading in readings)


def refusal_of(topic: str, readings: Sequence[Reading]) -> Refusal | None:
    """What the readings of `topic_to_vet` hold against a topic."""
    if any_hurtful(readings):
        return Refusal.UNSAFE
    return Refusal.TOO_SERIOUS if _is_grave_topic(topic, readings) else None
