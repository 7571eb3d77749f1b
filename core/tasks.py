"""Background work and timers. A failure in one task stops no other."""

import asyncio
import heapq
import itertools
import logging
from collections.abc import Callable, Coroutine
from typing import Any

from core.memory import Clock, Recent
from core.ports import StoreError
from models.runtime.errors import ModelError

log = logging.getLogger(__name__)

Work = Coroutine[Any, Any, None]
RETRY_SECONDS = (1, 2, 5, 15, 30, 60, 120, 300, 600)
"""The pauses between tries of what must outlast a database outage."""


class Tasks:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._running: set[asyncio.Task[None]] = set()
        self._timers: list[tuple[float, int, Callable[[], Work]]] = []
        self._order = itertools.count()
        self._alarm: asyncio.TimerHandle | None = None
        self._reported = Recent(clock, 60, 100)

    def spawn(self, work: Work) -> asyncio.Task[None]:
        """Start work that shutdown waits for."""
        task = asyncio.create_task(self._contain(work))
        self._running.add(task)
        task.add_done_callback(self._running.discard)
        return task

    def later(self, seconds: float, work: Callable[[], Work]) -> None:
        """Start `work()` after a while by the bot's clock. A restart forgets it."""
        heapq.heappush(self._timers, (self._clock() + seconds, next(self._order), work))
        self._start_due()

    def insist(self, work: Callable[[], Work]) -> None:
        """Start `work()`, and start it again later whenever the database fails it."""
        pauses = iter(RETRY_SECONDS)

        async def attempt() -> None:
            try:
                await work()
            except StoreError:
                if pause := next(pauses, None):
                    self.later(pause, attempt)
                raise

        self.spawn(attempt())

    async def settle(self) -> None:
        """Wait for everything that is running or due."""
        self._start_due()
        while self._running:
            await asyncio.wait(self._running)

    async def close(self, patience: float) -> None:
        """Give what is running `patience` seconds to finish."""
        self._timers.clear()
        try:
            await asyncio.wait_for(self.settle(), patience)
        except TimeoutError:
            for task in self._running:
                task.cancel()
        self._timers.clear()

    def report(self, error: Exception) -> None:
        """Log a fault; an outage only once a minute."""
        if not isinstance(error, StoreError | ModelError):
            log.error("Unexpected fault", exc_info=error)
        elif str(error) not in self._reported:
            self._reported[str(error)] = True
            log.warning("%s", error)

    def _start_due(self) -> None:
        if self._alarm:
            self._alarm.cancel()
        while self._timers and self._timers[0][0] <= self._clock():
            self.spawn(heapq.heappop(self._timers)[2]())
        if self._timers:
            wait = self._timers[0][0] - self._clock()
            self._alarm = asyncio.get_running_loop().call_later(wait, self._start_due)

    async def _contain(self, work: Work) -> None:
        try:
            await work
        except Exception as error:
            self.report(error)
