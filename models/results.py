"""What the models hand back to the rest of the bot."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from typing import Generic, Literal, TypeVar

MAX_TOPIC_LENGTH = 60
MAX_MESSAGE_LENGTH = 4096

Language = Literal["en", "te", "te-Latn", "other"]
Sensitivity = Literal["low", "normal", "high"]
Skip = Callable[[str], bool]
"""Given the text of a joke or pun, says whether the caller has had it already."""


class Refusal(StrEnum):
    """Why a request produced nothing."""

    EMPTY = "empty"
    TOO_LONG = "too_long"
    UNKNOWN = "unknown"
    UNSAFE = "unsafe"
    NOTHING_GOOD = "nothing_good"
    NOT_READY = "not_ready"


class Refused(Exception):
    """Raised where a topic cannot be used. It never holds the user's text."""

    def __init__(self, reason: Refusal, suggestions: tuple[str, ...] = ()) -> None:
        super().__init__(reason.value)
        self.reason = reason
        self.suggestions = suggestions


@dataclass(frozen=True)
class Joke:
    """One "I like my X like I like my Y, Z" joke."""

    text: str
    x: str
    y: str
    z: str
    score: float


@dataclass(frozen=True)
class Pun:
    """One pun. `word` carries the two senses, and may be a word related to the topic."""

    text: str
    word: str
    senses: tuple[str, str]
    score: float
    source: Literal["live", "reserve"]


Item = TypeVar("Item", Joke, Pun)


@dataclass(frozen=True)
class Answer(Generic[Item]):
    """Jokes or puns on a cleaned topic, best first, or the reason that there are none."""

    topic: str
    items: tuple[Item, ...] = ()
    refused: Refusal | None = None
    suggestions: tuple[str, ...] = ()


@dataclass(frozen=True)
class Utterance:
    """A chat message and the turns before it, oldest first."""

    text: str
    context: tuple[str, ...] = ()
    taggable: bool = True
    """False in a quiet spell, when a quicker reading will do."""


@dataclass(frozen=True)
class Verdict:
    """The detector's reading of one message."""

    language: Language
    normalized: str
    score: float
    grave: bool
    """The message speaks of grief, illness or danger: the chat needs a quiet spell."""
    tagged_at: frozenset[Sensitivity]
    """The sensitivities at which the bot reacts, after the guards."""
