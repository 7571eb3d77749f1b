"""Answers for members who are still typing: inline mode and autocomplete."""

import asyncio
from collections.abc import Callable
from random import Random
from typing import Literal, TypeVar

from core.chats import Chats, told_locale
from core.echo import refusal_of, topic_to_vet
from core.features.jokes import ask_for_jokes, ask_for_puns, present
from core.limits import RateLimit
from core.memory import Clock
from core.policy import ChatSettings
from core.ports import Models
from core.replies import Reply
from core.tasks import Tasks
from core.wording import Wording
from core.workers import Workers
from models.languages import DEFAULT
from models.results import MAX_TOPIC_LENGTH
from models.text.phrases import mentions_any
from models.text.words import visible

_KEYSTROKES_PER_MINUTE = 120
_PATIENCE_SECONDS = 2  # Discord waits for three.
_JOKES = 5
_PUNS = 3

Result = TypeVar("Result")


class Typeahead:
    def __init__(
        self,
        models: Models,
        chats: Chats,
        workers: Workers,
        tasks: Tasks,
        clock: Clock,
        random: Random,
    ) -> None:
        self._models, self._chats, self._workers = models, chats, workers
        self._tasks, self._random = tasks, random
        self._limit = RateLimit(clock, _KEYSTROKES_PER_MINUTE)

    async def complete(self, user: str, prefix: str, kind: Literal["joke", "pun"]) -> list[str]:
        if len(prefix) > MAX_TOPIC_LENGTH or not self._limit.allow(user):
            return []
        return await self._in_time(lambda: self._models.complete(visible(prefix), kind))

    async def search(self, user: str, query: str) -> list[Reply]:
        """The platform does not say which chat this is for, so the member's own settings apply."""
        if len(query) > MAX_TOPIC_LENGTH or not self._limit.allow(user):
            return []
        try:
            settings = await self._chats.settings(user)
        except Exception as error:
            self._tasks.report(error)
            return []
        usual = self._chats.member_locales.get(user) or DEFAULT
        return await self._in_time(lambda: self._search(visible(query), settings, usual))

    def _search(self, topic: str, settings: ChatSettings, usual: str) -> list[Reply]:
        models = self._models
        readings = models.read(doubtful) if (doubtful := topic_to_vet(topic)) else []
        if refusal_of(topic, readings):
            return []
        locale = settings.locale or told_locale(topic, models.language_of(topic)) or usual
        say, seed = Wording(locale), self._random.getrandbits(32)

        def blocked(text: str) -> bool:
            return mentions_any(text, settings.blocked_words)

        if blocked(topic):
            return []
        jokes = ask_for_jokes(models, topic, say.locale, _JOKES, seed, blocked)
        found = [present(joke, jokes, bool(topic), say) for joke in jokes.items]
        if puns := ask_for_puns(models, topic, say.locale, _PUNS, seed, blocked):
            found += [present(pun, puns, bool(topic), say) for pun in puns.items]
        return [Reply(parts) for parts in found]

    async def _in_time(self, work: Callable[[], list[Result]]) -> list[Result]:
        try:
            return await asyncio.wait_for(self._workers.typing.run(work), _PATIENCE_SECONDS)
        except TimeoutError:
            return []
        except Exception as error:
            self._tasks.report(error)
            return []
