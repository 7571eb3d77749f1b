"""Threads for the models. Each kind of work has its own, so that a slow kind delays no other."""

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

from core.ports import Reader
from models.results import Reading, Utterance

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


class Pool:
    def __init__(self, name: str, threads: int) -> None:
        self._pool = ThreadPoolExecutor(threads, thread_name_prefix=f"navvu-{name}")
        self._threads = threads
        self._calls = 0
        self.keeping_up = asyncio.Event()
        """Set while no call is waiting for a thread."""
        self.keeping_up.set()

    async def run(
        self, work: Callable[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Result:
        self._calls += 1
        if self._calls > self._threads:
            self.keeping_up.clear()
        try:
            return await asyncio.wrap_future(self._pool.submit(work, *args, **kwargs))
        finally:
            self._calls -= 1
            if self._calls <= self._threads:
                self.keeping_up.set()

    def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)


class NotReady(Exception):
    """The reader is loading, or too far behind for a command to wait."""


class Workers:
    def __init__(self, patience: float) -> None:
        self._patience = patience
        self.commands = Pool("commands", threads=4)
        self.reader = Pool("reader", threads=1)
        self.puns = Pool("puns", threads=1)
        self.typing = Pool("typing", threads=1)
        """Inline mode and autocomplete, which ask at every keystroke."""

    async def read_soon(self, models: Reader, utterances: Sequence[Utterance]) -> list[Reading]:
        """Read for a command, which does not wait for long."""
        try:
            return await asyncio.wait_for(self.reader.run(models.read, utterances), self._patience)
        except TimeoutError:
            raise NotReady from None

    def close(self) -> None:
        for pool in (self.commands, self.reader, self.puns, self.typing):
            pool.close()
