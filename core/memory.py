"""What the bot holds in memory: always bounded, always expiring."""

from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterator
from typing import Generic, TypeVar

from core.events import Place, Post

Clock = Callable[[], float]
"""Seconds since the epoch."""

CONTEXT_TURNS = 3
CONTEXT_SECONDS = 600
_CONTEXT_CHARACTERS = 400
_MAX_CONVERSATIONS = 20_000

Key = TypeVar("Key", bound=Hashable)
Value = TypeVar("Value")


class Recent(Generic[Key, Value]):
    """A map that forgets an entry `seconds` after it was set, or sooner when it is full."""

    def __init__(self, clock: Clock, seconds: float, size: int) -> None:
        self._clock = clock
        self._seconds = seconds
        self._size = size
        self._entries: OrderedDict[Key, tuple[float, Value]] = OrderedDict()

    def get(self, key: Key) -> Value | None:
        expiry, value = self._entries.get(key, (0.0, None))
        return value if expiry > self._clock() else None

    def __setitem__(self, key: Key, value: Value) -> None:
        self._entries[key] = (self._clock() + self._seconds, value)
        self._entries.move_to_end(key)
        if len(self._entries) > self._size:
            self._entries.popitem(last=False)

    def values(self) -> Iterator[Value]:
        return (value for _, value in self._entries.values())

    def discard(self, key: Key) -> None:
        self._entries.pop(key, None)

    def expire(self) -> None:
        now = self._clock()
        while self._entries and next(iter(self._entries.values()))[0] <= now:
            self._entries.popitem(last=False)


class Conversations:
    """The last few turns in each channel. This is the only place that keeps message text."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._turns: Recent[tuple[str, str], list[tuple[float, Post]]] = Recent(
            clock, CONTEXT_SECONDS, _MAX_CONVERSATIONS
        )

    def follow(
        self, place: Place, post: Post, sent_at: float, replied_to: Post | None = None
    ) -> tuple[str, ...]:
        """Add a turn and return its context: earlier turns, then the message that it answers."""
        turns = [
            (at, turn)
            for at, turn in self._turns.get((place.chat, place.channel)) or ()
            if sent_at - at < CONTEXT_SECONDS
        ]
        context = [turn for _, turn in turns]
        if replied_to and replied_to.text:
            context = [*(turn for turn in context if turn.id != replied_to.id), replied_to]
        kept = Post(post.id, post.author, post.text[-_CONTEXT_CHARACTERS:])
        self._turns[place.chat, place.channel] = [*turns, (sent_at, kept)][-CONTEXT_TURNS:]
        return tuple(turn.text[-_CONTEXT_CHARACTERS:] for turn in context)

    def before(self, place: Place, message: str) -> tuple[str, ...]:
        """The turns that led up to a message, if it is among the last few."""
        turns = [turn for _, turn in self._turns.get((place.chat, place.channel)) or ()]
        ids = [turn.id for turn in turns]
        return tuple(turn.text for turn in turns[: ids.index(message)]) if message in ids else ()

    def forget_messages(self, place: Place, messages: frozenset[str] | None) -> None:
        turns = self._turns.get((place.chat, place.channel)) or []
        turns[:] = [(at, turn) for at, turn in turns if messages and turn.id not in messages]

    def forget_member(self, user: str) -> None:
        for turns in self._turns.values():
            turns[:] = [(at, turn) for at, turn in turns if turn.author != user]

    def expire(self) -> None:
        self._turns.expire()
        oldest = self._clock() - CONTEXT_SECONDS
        for turns in self._turns.values():
            turns[:] = [(at, turn) for at, turn in turns if at > oldest]
