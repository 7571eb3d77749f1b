"""Ways of sharing the bot fairly."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary

from core.memory import Clock, Recent


class RateLimit:
    """A token bucket for each key: a minute's allowance at once, then a steady refill.

    The `limits` package cannot be given the bot's clock, and took five times as long.
    """

    def __init__(self, clock: Clock, per_minute: int) -> None:
        self._clock = clock
        self._per_minute = per_minute
        # A bucket that has been left alone for a minute is full, so it can be forgotten.
        self._buckets = Recent(clock, 60, 20_000)

    def allow(self, key: str) -> bool:
        now = self._clock()
        tokens, at = self._buckets.get(key) or (self._per_minute, now)
        tokens = min(self._per_minute, tokens + max(0, now - at) * self._per_minute / 60)
        if tokens < 1:
            return False
        self._buckets[key] = (tokens - 1, now)
        return True


class Locks:
    """A first-come, first-served lock for each key, kept only while it is in use."""

    def __init__(self) -> None:
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    def __getitem__(self, key: str) -> asyncio.Lock:
        return self._locks.setdefault(key, asyncio.Lock())


class Busy(Exception):
    """The queue has no room for this request."""


class FairQueue:
    """Lets one caller through at a time, taking the chats in turn.

    A member gets one place, and a chat at most half of them.
    """

    def __init__(self, size: int) -> None:
        self._size = size
        self._chat_of: dict[str, str] = {}
        self._waiting: dict[str, deque[asyncio.Event]] = {}
        self._running: asyncio.Event | None = None

    @asynccontextmanager
    async def turn(self, chat: str, user: str) -> AsyncIterator[None]:
        taken = list(self._chat_of.values())
        if user in self._chat_of or len(taken) >= self._size or taken.count(chat) * 2 >= self._size:
            raise Busy
        called = asyncio.Event()
        self._chat_of[user] = chat
        self._waiting.setdefault(chat, deque()).append(called)
        self._call_next()
        try:
            await called.wait()
            yield
        finally:
            del self._chat_of[user]
            self._waiting[chat].remove(called)
            if not self._waiting[chat]:
                del self._waiting[chat]
            elif self._running is called:
                self._waiting[chat] = self._waiting.pop(chat)  # To the back of the line.
            if self._running is called:
                self._running = None
                self._call_next()

    def _call_next(self) -> None:
        if self._running is None and self._waiting:
            self._running = next(iter(self._waiting.values()))[0]
            self._running.set()
