"""Keeps the rooms' pauses in step with the database, where commands and other processes look."""

import asyncio
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager

from core.chats import Chats
from core.events import Place
from core.memory import Clock
from core.pause import Pause
from core.ports import PauseStore, StoreError
from core.tasks import Tasks

_RETRY_SECONDS = 5


class PauseKeeper:
    def __init__(self, store: PauseStore, chats: Chats, tasks: Tasks, clock: Clock) -> None:
        self._store, self._chats, self._tasks, self._clock = store, chats, tasks, clock
        self._changing = asyncio.Lock()
        self._waiting: dict[Place, Pause] = {}
        self._is_saving = False

    @asynccontextmanager
    async def in_step(self, pauses: Mapping[Place, Pause]) -> AsyncIterator[None]:
        """Bring the pauses up to date, and afterwards store what has changed."""
        async with self._changing:
            stored = await self._store.pauses(pauses)
            for place, pause in pauses.items():
                pause.restore(stored.get(place, 0), self._clock())
            yield
            await self._save(pauses, stored)

    def save_soon(self, place: Place, pause: Pause) -> None:
        """Store a pause as soon as the database allows, whether or not anybody writes again."""
        self._waiting[place] = pause
        if not self._is_saving:
            self._is_saving = True
            self._tasks.spawn(self._save_waiting())

    async def end(self, place: Place, pause: Pause) -> None:
        async with self._changing:
            await self._store.end_pause(place)
            pause.cancel(self._clock())

    async def _save(self, pauses: Mapping[Place, Pause], stored: Mapping[Place, float]) -> None:
        ends: Mapping[Place, float] = {place: pause.until for place, pause in pauses.items()}
        try:
            if later := {place: end for place, end in ends.items() if end > stored.get(place, 0)}:
                await self._store.pause(later)
            for place in (place for place, end in ends.items() if end < stored.get(place, 0)):
                await self._store.end_pause(place)
        except StoreError as error:
            self._tasks.report(error)
            ends = stored
        for place, pause in pauses.items():
            pause.is_unsaved = pause.until > ends.get(place, 0)
            if pause.is_unsaved:
                self.save_soon(place, pause)

    async def _save_waiting(self) -> None:
        try:
            if due := self._due():
                # The settings were not known when the messages were lost.
                settings = await self._chats.settings_of({place.chat for place in due})
                for place in [p for p in due if not settings[p.chat].listens_in(p)]:
                    due.pop(place).cancel(self._clock())
                async with self.in_step(due):
                    pass
        finally:
            self._waiting = self._due()
            self._is_saving = bool(self._waiting)
            if self._is_saving:
                self._tasks.later(_RETRY_SECONDS, self._save_waiting)

    def _due(self) -> dict[Place, Pause]:
        now = self._clock()
        return {
            at: each for at, each in self._waiting.items() if each.is_unsaved and each.until > now
        }
