"""What the core needs from the models and from storage."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, Protocol

from core.events import HIDDEN, Place, Post
from core.policy import ChatSettings, Overrides
from models.languages import DEFAULT
from models.results import Answer, Joke, Pun, Reading, Skip, Utterance


class JokeModels(Protocol):
    """Like the other parts of `models.suite.Models`, every method may block."""

    def joke(
        self,
        topic: str,
        count: int = 1,
        seed: int | None = None,
        skip: Skip | None = None,
        language: str = DEFAULT,
    ) -> Answer[Joke]: ...

    def needs_endpoint(self, topic: str) -> bool: ...

    def written_joke(
        self, topic: str, count: int = 1, seed: int | None = None, skip: Skip | None = None
    ) -> Answer[Joke]: ...

    def own_pun(
        self, word: str, count: int, seed: int | None, skip: Skip | None, language: str
    ) -> Answer[Pun]: ...

    def ready_pun(
        self, word: str, count: int = 1, seed: int | None = None, skip: Skip | None = None
    ) -> Answer[Pun] | None: ...

    def pun(
        self, word: str, count: int = 1, seed: int | None = None, skip: Skip | None = None
    ) -> Answer[Pun]: ...

    def topic_of(self, message: str) -> str | None: ...

    def is_name(self, word: str) -> bool: ...

    def is_subject(self, word: str, language: str) -> bool: ...

    def complete(self, prefix: str, kind: Literal["joke", "pun"]) -> list[str]: ...


class Reader(Protocol):
    def read(self, utterances: Sequence[Utterance]) -> list[Reading]: ...


class TextTools(Protocol):
    def transliterate(
        self, text: str, everything: bool = False, language: str | None = None
    ) -> str: ...

    def language_of(self, text: str) -> str: ...

    def is_offensive(self, text: str) -> bool: ...


class Models(JokeModels, Reader, TextTools, Protocol):
    pass


class StoreError(Exception):
    """The database could not do what was asked. The message is safe to log."""


@dataclass(frozen=True)
class Consents:
    opted_out: frozenset[str]
    opted_in: frozenset[tuple[str, str]]
    """Pairs of chat and member: consent is given to one chat at a time."""

    def allow(self, user: str | None, chat: str, settings: ChatSettings) -> bool:
        if user == HIDDEN or user in self.opted_out:
            return False
        return not settings.consent or (chat, user) in self.opted_in

    def allow_reading(self, post: Post, chat: str, settings: ChatSettings) -> bool:
        """A forward needs the consent of whoever wrote it, as well as of whoever sent it on."""
        if post.origin and not self.allow(post.origin, chat, settings):
            return False
        return post.by_bot or self.allow(post.author, chat, settings)


@dataclass(frozen=True)
class Served:
    """A joke that a chat has had, known by hashes alone."""

    at: float
    traits: tuple[str, ...]
    votes: int
    banned: bool


@dataclass(frozen=True)
class Highlight:
    """A message that got laughs. It has no `message` id once its chat has moved."""

    channel: str
    message: str | None
    author: str | None
    points: int


@dataclass(frozen=True)
class Leaderboard:
    messages: list[Highlight]
    members: list[tuple[str, int]]


@dataclass(frozen=True)
class Standing:
    """One member's place on a leaderboard. Those who tie share a rank."""

    rank: int
    points: int
    messages: int
    best: Highlight


@dataclass(frozen=True)
class Record:
    """What is stored of a message that got laughs."""

    author: str | None
    tagged: bool
    at: float


# Each method of a store is one transaction, safe beside other processes, or raises StoreError.


class Claims(Protocol):
    async def claim(self, event: str, now: float) -> bool:
        """True for the first caller with this event id, and for no other."""


class SettingsStore(Protocol):
    async def overrides(self, chats: Collection[str]) -> dict[str, Overrides]: ...

    async def change_settings(
        self, place: Place, change: Callable[[Overrides], Overrides]
    ) -> Overrides:
        """Merge in what `change` returns for the current overrides, and return the result."""


class Housekeeping(Protocol):
    async def mark_left(self, chat: str, at: float | None) -> None:
        """Start the chat's grace period, or with None call it off."""

    async def groups(self) -> dict[str, bool]:
        """Every known group, and whether the bot is thought to be in it."""

    async def move_chat(self, chat: str, to: str) -> None: ...

    async def delete_messages(self, place: Place, messages: Collection[str] | None) -> None: ...

    async def purge(self, now: float, left_before: float) -> None:
        """Delete what has expired, and the chats that the bot left before `left_before`."""


class ConsentRecords(Protocol):
    async def consents(self, users: Collection[str]) -> Consents: ...


class MemberStore(Protocol):
    async def opt_out(self, user: str, marks: Collection[str] = ()) -> None:
        """`marks` are from `core.people`, and last as long as the opt-out."""

    async def opt_in(self, user: str, place: Place) -> None: ...

    async def forget_member(self, user: str) -> None:
        """Delete everything about a member except an opt-out."""


class JokeStore(Protocol):
    async def history(self, chat: str) -> dict[str, Served]: ...

    async def record_served(
        self, place: Place, digest: str, traits: Sequence[str], now: float
    ) -> None: ...

    async def vote(self, chat: str, digest: str, user: str, value: int) -> bool:
        """False if the chat never had this joke."""

    async def ban(self, chat: str, digest: str) -> bool:
        """False if the chat never had this joke."""


class PauseStore(Protocol):
    async def pauses(self, places: Collection[Place]) -> dict[Place, float]:
        """When each pause ends. One that has ended may still be listed."""

    async def pause(self, ends: Mapping[Place, float]) -> None:
        """Start or lengthen pauses."""

    async def end_pause(self, place: Place) -> None: ...


class TagRecords(Protocol):
    async def highlight(self, chat: str, message: str) -> Record | None: ...


class RatingStore(TagRecords, ConsentRecords, Protocol):
    pass


class BoardStore(RatingStore, Protocol):
    async def claim_tag(
        self, place: Place, message: str, author: str | None, now: float, cooldown: float
    ) -> bool:
        """Record a tag, unless it is a repeat or falls in a cooldown or a pause."""

    async def drop_tag(self, chat: str, message: str) -> None: ...

    async def add_laugh(
        self, place: Place, message: str, author: str | None, user: str, emoji: str, now: float
    ) -> None:
        """With no `author`, the laugh counts only for a message that is already recorded."""

    async def remove_laughs(
        self, chat: str, message: str, user: str | None, emoji: str | None
    ) -> None:
        """None stands for every member, or every emoji."""

    async def strike(self, chat: str, message: str) -> bool:
        """Take a message off the leaderboard. True if the bot had tagged it."""


class LeaderboardStore(Protocol):
    async def highlighted_places(self, chat: str) -> list[Place]: ...

    async def leaderboard(
        self, chat: str, channels: Collection[str], since: float, consent: bool, size: int
    ) -> Leaderboard:
        """A tag is a point, and so is each laughing member but the author. Honours opt-outs."""


class RequestStore(Claims, ConsentRecords, Protocol):
    pass


class TaggingStore(PauseStore, ConsentRecords, Protocol):
    pass


class Store(
    RequestStore,
    SettingsStore,
    Housekeeping,
    MemberStore,
    JokeStore,
    TaggingStore,
    BoardStore,
    LeaderboardStore,
    Protocol,
):
    pass
