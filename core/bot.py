"""The bot as the adapters see it: events go in here."""

import asyncio
import time
from collections.abc import Sequence
from dataclasses import fields
from random import Random
from typing import Literal

from core import events
from core.board import Board, laugh_key
from core.chats import Chats
from core.dispatch import Dispatcher
from core.feature import Feature
from core.features import FEATURES, menu_of
from core.features.guide import introduction
from core.listeners import Listeners
from core.memory import DAY, Clock, Recent
from core.outlets import Outlets
from core.people import People
from core.policy import Policy
from core.ports import Models, Store, StoreError
from core.posting import PublicPosts
from core.replies import Reply
from core.tagging import Tagger
from core.tasks import RETRY_SECONDS, Tasks, Work
from core.typeahead import Typeahead
from core.wording import Wording
from core.workers import Workers
from models.languages import DEFAULT

_TIDY_SECONDS = 60
# When two processes get one request, the one that holds its game should be first to claim it.
_GIVE_WAY_SECONDS = 0.4


class Bot:
    def __init__(
        self,
        models: Models,
        store: Store,
        policy: Policy,
        clock: Clock = time.time,
        random: Random | None = None,
        features: Sequence[type[Feature]] = FEATURES,
    ) -> None:
        self._store, self._policy, self._clock = store, policy, clock
        random = random or Random()
        self._tasks = tasks = Tasks(clock)
        self._workers = workers = Workers(policy.patience_seconds)
        self._chats = chats = Chats(store, policy, clock)
        self._listeners = Listeners(clock)
        self._people = People(clock)
        self.outlets, posts = Outlets(), PublicPosts(policy, clock)
        self._board = Board(store, chats, clock)
        self._tagger = Tagger(models, store, self._board, chats, workers, tasks, policy, clock)
        self._typeahead = Typeahead(models, chats, workers, tasks, clock, random)
        self._seen = Recent(clock, DAY, 10_000)
        parts = {
            "models": models,
            "store": store,
            "policy": policy,
            "clock": clock,
            "random": random,
            "tasks": tasks,
            "workers": workers,
            "chats": chats,
            "listeners": self._listeners,
            "people": self._people,
            "outlets": self.outlets,
            "posts": posts,
            "tagger": self._tagger,
            "board": self._board,
            "menu": menu_of(features),
            "forget": self._forget_member,
        }
        self._features = [
            feature(**{field.name: parts[field.name] for field in fields(feature) if field.init})
            for feature in features
        ]
        self._dispatcher = Dispatcher(
            self._features, models, store, chats, workers, tasks, posts, policy, clock
        )

    def submit(self, event: events.Event) -> asyncio.Task[None]:
        """Start handling an event. The task ends when it is handled, and never raises."""
        return self._tasks.spawn(self._handle(event))

    def spawn(self, work: Work) -> asyncio.Task[None]:
        """Start an adapter's work on an event, so that `settle` and `close` wait for it too."""
        return self._tasks.spawn(work)

    def is_elsewhere(self, event: events.Event) -> bool:
        """Whether another process, if there is one, is better placed to handle this."""
        request = self._request_in(event) if isinstance(event, events.Message) else event
        return isinstance(request, events.Request) and any(
            feature.is_elsewhere(request) for feature in self._features
        )

    async def listens_in(self, place: events.Place) -> bool:
        return (await self._chats.settings(place.chat)).listens_in(place)

    async def search(self, user: str, query: str) -> list[Reply]:
        """Jokes and puns for a member to pick from, as they type."""
        return await self._typeahead.search(user, query)

    async def complete(self, user: str, prefix: str, kind: Literal["joke", "pun"]) -> list[str]:
        return await self._typeahead.complete(user, prefix, kind)

    async def settle(self) -> None:
        """Wait until everything submitted so far has been handled, and every timer that is due."""
        await self._tasks.settle()

    async def close(self, patience: float) -> None:
        """Give replies in flight `patience` seconds to finish, then stop."""
        self._tagger.stop()
        await self._tasks.close(patience)
        self._workers.close()

    async def keep_tidy(self) -> None:
        while True:
            try:
                await self.tidy()
            except StoreError as error:
                self._tasks.report(error)
            await asyncio.sleep(_TIDY_SECONDS)
            self.tick()

    def tick(self) -> None:
        """Start whatever the features have that is due."""
        for feature in self._features:
            self._tasks.spawn(feature.tick())

    async def tidy(self) -> None:
        """Delete whatever has outlived its use, in memory and in the database."""
        self._tagger.expire()
        self._chats.member_locales.expire()
        self._board.expire()
        self._people.expire()
        now = self._clock()
        await self._store.purge(now, left_before=now - self._policy.grace_days * DAY)

    def _forget_member(self, user: str) -> None:
        self._tagger.forget_member(user)
        self._board.forget_member(user)
        self._people.forget(user)
        self._chats.member_locales.pop(user, None)
        for feature in self._features:
            feature.forget_member(user)

    async def _handle(self, event: events.Event) -> None:
        match event:
            case events.Reaction() | events.Message(is_edit=True):
                self._tagger.hear(event)
            case events.Message(place, post):
                if self._is_new(f"{place.chat}/{post.id}"):
                    self._people.see(place.chat, event.sender)
                    await self._hear(event)
            case events.Request():
                if self._is_new(event.id):
                    self._people.see(event.place.chat, event.sender)
                    await self._dispatch(event)
            case _:  # The platforms send these once only, so they wait out a database outage.
                for pause in RETRY_SECONDS:
                    try:
                        await self._record(event)
                        break
                    except StoreError as error:
                        self._tasks.report(error)
                        await asyncio.sleep(pause)

    async def _hear(self, message: events.Message) -> None:
        request = self._request_in(message)
        if message.place.is_group and (not request or request.is_banter):
            self._tagger.hear(message)
        if request:
            await self._dispatch(request)
        else:
            await self._listeners.tell(message)

    def _request_in(self, message: events.Message) -> events.Request | None:
        return next(filter(None, (each.request_in(message) for each in self._features)), None)

    async def _dispatch(self, request: events.Request) -> None:
        if self.is_elsewhere(request):
            await asyncio.sleep(_GIVE_WAY_SECONDS)
        await self._dispatcher.dispatch(request)

    def _is_new(self, event: str) -> bool:
        is_new = event not in self._seen
        self._seen[event] = True
        return is_new

    async def _record(self, event: events.Event) -> None:
        store, changing = self._store, self._chats.changing
        match event:
            case events.Joined():
                async with changing[event.place.chat]:
                    await store.mark_left(event.place.chat, None)
                if event.place.is_group:
                    await self._introduce(event)
            case events.Left(chat):
                async with changing[chat]:
                    await store.mark_left(chat, self._clock())
            case events.Moved(chat, to):
                async with changing[to], changing[chat]:
                    await store.move_chat(chat, to)
            case events.Deleted(place, messages):
                self._tagger.forget_messages(place, messages)
                async with changing[place.chat]:
                    await store.delete_messages(place, messages)
            case events.ReactionsCleared(chat, message, emoji):
                async with changing[chat]:
                    for key in {emoji and laugh_key(emoji, is_super) for is_super in (False, True)}:
                        await store.remove_laughs(chat, message, None, key)
            case events.Roster(present, covers):
                for chat, thought_present in (await store.groups()).items():
                    if covers(chat) and thought_present != (chat in present):
                        await store.mark_left(chat, self._clock() if thought_present else None)

    async def _introduce(self, joined: events.Joined) -> None:
        settings = await self._chats.settings(joined.place.chat)
        if await self._store.claim(joined.id, self._clock()):
            say = Wording(settings.locale or DEFAULT)
            reply = await introduction(joined.place, settings, say, joined.responder)
            await joined.responder.send(reply)
