"""What the models hand back to the rest of the bot."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, Generic, Literal, NamedTuple, Self, TypeVar, get_args

MAX_TOPIC_LENGTH = 60
MAX_TOPIC_WORDS = 4
MAX_MESSAGE_LENGTH = 4096
CONTEXT_TURNS = 6

Sensitivity = Literal["low", "normal", "high"]
Skip = Callable[[str], bool]
"""Given the text of a joke or pun, says whether the caller has had it already."""


class Refusal(StrEnum):
    """Why a request produced nothing."""

    EMPTY = "empty"
    TOO_LONG = "too_long"
    UNKNOWN = "unknown"
    UNSAFE = "unsafe"
    TOO_SERIOUS = "too_serious"
    NOTHING_GOOD = "nothing_good"
    FETCHING = "fetching"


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
    wider: str = ""
    """The wider subject that the items are on, where the topic itself had none."""
    is_on_topic: bool = False
    """A pun's sentence is about the topic, whichever word it plays on."""
    is_respelt: bool = False
    """The topic is a correction of what was typed."""
    is_unknown: bool = False
    """The bot does not know the topic, and the items would be true of anything."""
    is_borrowed: bool = False
    """The items are in the default language, since the member's own had none."""


@dataclass(eq=False, slots=True)
class Gist:
    """What the reader keeps of a message as context for later ones. Reading fills it in."""

    speaker: str | None = None
    language: str | None = None
    vector: Any = None


@dataclass(frozen=True)
class Utterance:
    """A chat message. Its earlier turns, oldest first, are read before it or in the same batch."""

    text: str
    earlier: tuple[Gist, ...] = ()
    gist: Gist = field(default_factory=Gist)


class Bar(StrEnum):
    """Why a message can get no reaction, however funny it is."""

    SAD = "sad"
    """The reader finds that it may be grave."""
    GRAVE_WORDS = "grave_words"
    HURTFUL = "hurtful"
    LANGUAGE = "language"
    LINK = "link"
    """It holds a link or code, which the reader cannot judge."""
    LONG = "long"
    """The reader has seen only its two ends."""
    BLOCKED = "blocked"
    RELAYED = "relayed"


class Cut(NamedTuple):
    """The scores at which the bot reacts: on its own reading, and once a member has laughed."""

    lead: float
    join: float


@dataclass(frozen=True, slots=True)
class Reading:
    """What the reader makes of one message, in its context."""

    language: str
    normalized: str
    score: float
    cuts: Mapping[Sensitivity, Cut]
    bar: Bar | None = None
    grave: bool = False
    """It tells of real grief, illness or danger, surely enough to pause tagging."""
    laughter: float = 0
    """From 0, through a "lol" before a remark, to 1 for nothing but a laugh."""
    sympathy: bool = False
    objection: bool = False

    @classmethod
    def blank(cls, language: str = "other") -> Self:
        """For a message that the reader cannot judge."""
        return cls(language, "", 0, dict.fromkeys(get_args(Sensitivity), Cut(1, 1)), Bar.LANGUAGE)
