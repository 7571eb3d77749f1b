"""What every part of the core shares."""

import asyncio
import logging
from collections.abc import Collection, Coroutine
from random import Random
from typing import Any

from core.lanes import Lanes
from core.limits import FairQueue, Locks
from core.memory import Clock, Conversations, Recent
from core.policy import ChatSettings, Policy
from core.ports import Models, Store, StoreError
from core.wording import Voice
from models.runtime.errors import ModelError

log = logging.getLogger(__name__)

HOUR = 3600
DAY = 24 * HOUR


class Services:
    def __init__(
        self, models: Models, store: Store, policy: Policy, clock: Clock, random: Random
    ) -> None:
        self.models = models
        self.store = store
        self.policy = policy
        self.clock = clock
        self.random = random
        self.lanes = Lanes()
        self.pun_queue = FairQueue(policy.pun_queue)
        self.changing = Locks()
        """Keeps the changes to one chat in the order in which they arrived."""
        self.serving = Locks()
        """Keeps two requests in one chat from getting the same joke."""
        self.conversations = Conversations(clock)
        self.voices: Recent[str, Voice] = Recent(clock, HOUR, 20_000)
        """The language that each member last wrote in."""
        self.tasks: set[asyncio.Task[None]] = set()
        self._reported: Recent[str, bool] = Recent(clock, 60, 100)

    async def settings_of(self, chats: Collection[str]) -> dict[str, ChatSettings]:
        overrides = await self.store.overrides(chats)
        return {chat: self.policy.settings(overrides.get(chat, {})) for chat in chats}

    async def settings(self, chat: str) -> ChatSettings:
        return (await self.settings_of([chat]))[chat]

    def spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        """Start work that shutdown waits for, and whose failure stops nothing else."""
        task = asyncio.create_task(self._contain(work))
        self.tasks.add(task)
        task.add_done_callback(self.tasks.discard)
        return task

    async def _contain(self, work: Coroutine[Any, Any, None]) -> None:
        try:
            await work
        except Exception as error:
            self.report(error)

    def report(self, error: Exception) -> None:
        """Log a fault; an outage only once a minute."""
        if not isinstance(error, StoreError | ModelError):
            log.error("Unexpected fault", exc_info=error)
        elif not self._reported.get(str(error)):
            self._reported[str(error)] = True
            log.warning("%s", error)

    def forget_member(self, user: str) -> None:
        self.conversations.forget_member(user)
        self.voices.discard(user)
