"""Answers for members who are still typing: inline mode and autocomplete."""

import asyncio
from collections.abc import Callable
from typing import Literal, TypeVar

from core.commands.jokes import ask_for_jokes, present
from core.limits import RateLimit
from core.policy import ChatSettings
from core.replies import Reply
from core.services import Services
from core.text import mentions_any, visible
from core.wording import Voice, Wording
from models.results import MAX_TOPIC_LENGTH

_KEYSTROKES_PER_MINUTE = 120
_PATIENCE_SECONDS = 2  # Discord waits for three.
_JOKES = 5
_PUNS = 3

Result = TypeVar("Result")


class Typeahead:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._limit = RateLimit(services.clock, _KEYSTROKES_PER_MINUTE)

    async def complete(self, user: str, prefix: str, kind: Literal["joke", "pun"]) -> list[str]:
        if len(prefix) > MAX_TOPIC_LENGTH or not self._limit.allow(user):
            return []
        return await self._in_time(lambda: self._services.models.complete(visible(prefix), kind))

    async def search(self, user: str, query: str) -> list[Reply]:
        """The platform does not say which chat this is for, so the member's own settings apply."""
        if len(query) > MAX_TOPIC_LENGTH or not self._limit.allow(user):
            return []
        try:
            settings = await self._services.settings(user)
        except Exception as error:
            self._services.report(error)
            return []
        return await self._in_time(lambda: self._search(visible(query), settings))

    def _search(self, topic: str, settings: ChatSettings) -> list[Reply]:
        models = self._services.models
        voice: Voice = "en"
        if settings.language != "auto":
            voice = settings.language
        elif topic and (language := models.language_of(topic)) != "other":
            voice = language
        say, seed = Wording(voice), self._services.random.getrandbits(32)

        def blocked(text: str) -> bool:
            return mentions_any(text, settings.blocked_words)

        jokes = ask_for_jokes(models, topic, voice, _JOKES, seed, blocked)
        found = [present(joke, topic, say) for joke in jokes.items]
        if puns := models.ready_pun(topic, _PUNS, seed, blocked):
            found += [present(pun, topic and puns.topic, say) for pun in puns.items]
        return [Reply(parts) for parts in found]

    async def _in_time(self, work: Callable[[], list[Result]]) -> list[Result]:
        try:
            return await asyncio.wait_for(self._services.lanes.typing.run(work), _PATIENCE_SECONDS)
        except TimeoutError:
            return []
        except Exception as error:
            self._services.report(error)
            return []
