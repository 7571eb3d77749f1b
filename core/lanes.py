"""Threads for the models. Each kind of work has its own, so that a slow kind delays no other."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import ParamSpec, TypeVar

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


class Lane:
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


class Lanes:
    def __init__(self) -> None:
        self.commands = Lane("commands", threads=4)
        self.detector = Lane("detector", threads=1)
        self.puns = Lane("puns", threads=1)
        self.typing = Lane("typing", threads=1)
        """Inline mode and autocomplete, which ask at every keystroke."""

    def close(self) -> None:
        for lane in (self.commands, self.detector, self.puns, self.typing):
            lane.close()
