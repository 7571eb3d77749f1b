"""The bot as the adapters see it: events go in here."""

import asyncio
import time
from random import Random
from typing import Literal

from core import events
from core.commands.guide import introduction
from core.dispatch import Dispatcher
from core.laughs import Laughs
from core.memory import Clock, Recent
from core.policy import Policy
from core.ports import Models, Store, StoreError
from core.replies import Reply
from core.services import DAY, Services
from core.tagging import Tagger
from core.text import bare_emoji
from core.typeahead import Typeahead
from core.wording import Wording

_TIDY_SECONDS = 60
# The platforms send these events once only, so they wait out a database outage.
_RETRY_SECONDS = (1, 2, 5, 15, 30, 60, 120, 300, 600)


class Bot:
    def __init__(
        self,
        models: Models,
        store: Store,
        policy: Policy,
        clock: Clock = time.time,
        random: Random | None = None,
    ) -> None:
        self._services = services = Services(models, store, policy, clock, random or Random())
        self._dispatcher = Dispatcher(services)
        self._laughs = Laughs(services)
        self._tagger = Tagger(services, self._laughs)
        self._typeahead = Typeahead(services)
        self._seen: Recent[str, bool] = Recent(clock, DAY, 10_000)

    def submit(self, event: events.Event) -> asyncio.Task[None]:
        """Start handling an event. The task ends when it is handled, and never raises."""
        return self._services.spawn(self._handle(event))

    async def search(self, user: str, query: str) -> list[Reply]:
        """Jokes and puns for a member to pick from, as they type."""
        return await self._typeahead.search(user, query)

    async def complete(self, user: str, prefix: str, kind: Literal["joke", "pun"]) -> list[str]:
        return await self._typeahead.complete(user, prefix, kind)

    async def settle(self) -> None:
        """Wait until everything submitted so far has been handled."""
        while self._services.tasks:
            await asyncio.wait(self._services.tasks)

    async def close(self, patience: float) -> None:
        """Give replies in flight `patience` seconds to finish, then stop."""
        self._tagger.stop()
        try:
            await asyncio.wait_for(self.settle(), patience)
        except TimeoutError:
            for task in self._services.tasks:
                task.cancel()
        self._services.lanes.close()

    async def keep_tidy(self) -> None:
        while True:
            try:
                await self.tidy()
            except StoreError as error:
                self._services.report(error)
            await asyncio.sleep(_TIDY_SECONDS)

    async def tidy(self) -> None:
        """Delete whatever has outlived its use, in memory and in the database."""
        services = self._services
        services.conversations.expire()
        services.voices.expire()
        self._laughs.expire()
        now = services.clock()
        await services.store.purge(now, left_before=now - services.policy.grace_days * DAY)

    async def _handle(self, event: events.Event) -> None:
        match event:
            case events.Message(place, post):
                if self._is_new(f"{place.chat}/{post.id}"):
                    self._tagger.hear(event)
            case events.Request():
                if self._is_new(event.id):
                    await self._dispatcher.dispatch(event)
            case events.Reaction():
                async with self._services.changing[event.place.chat]:
                    await self._laughs.count(event)
            case _:
                for pause in _RETRY_SECONDS:
                    try:
                        await self._record(event)
                        break
                    except StoreError as error:
                        self._services.report(error)
                        await asyncio.sleep(pause)

    def _is_new(self, event: str) -> bool:
        seen = self._seen.get(event)
        self._seen[event] = True
        return not seen

    async def _record(self, event: events.Event) -> None:
        services = self._services
        store, changing = services.store, services.changing
        match event:
            case events.Joined():
                async with changing[event.place.chat]:
                    await store.mark_left(event.place.chat, None)
                if event.place.is_group:
                    await self._introduce(event)
            case events.Left(chat):
                async with changing[chat]:
                    await store.mark_left(chat, services.clock())
            case events.Moved(chat, to):
                async with changing[to], changing[chat]:
                    await store.move_chat(chat, to)
            case events.Deleted(place, messages):
                services.conversations.forget_messages(place, messages)
                async with changing[place.chat]:
                    await store.delete_messages(place, messages)
            case events.ReactionsCleared(chat, message, emoji):
                async with changing[chat]:
                    await store.remove_laughs(chat, message, None, emoji and bare_emoji(emoji))
            case events.Roster(present, covers):
                for chat, thought_present in (await store.groups()).items():
                    if covers(chat) and thought_present != (chat in present):
                        await store.mark_left(chat, services.clock() if thought_present else None)

    async def _introduce(self, joined: events.Joined) -> None:
        services = self._services
        settings = await services.settings(joined.place.chat)
        if await services.store.claim(joined.id, services.clock()):
            say = Wording("te" if settings.language == "te" else "en")
            reply = await introduction(joined.place, settings, say, joined.responder)
            await joined.responder.send(reply)
