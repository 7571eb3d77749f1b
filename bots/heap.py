"""Keeps a server's memory flat, and its garbage collections short."""

import asyncio
import ctypes
import gc
import platform
import sys

_M_ARENA_MAX = -8
_NEVER = 2**30
_TIDY_SECONDS = 30
_GROWTH_TO_COLLECT = 1.5
_glibc = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


class Heap:
    """Make it before any thread starts."""

    def __init__(self) -> None:
        if _glibc:
            # With an arena for each thread, every model would keep working memory of its own.
            _glibc.mallopt(_M_ARENA_MAX, 1)
        # A full collection stops the loop while it walks every chat's turns, so `tidy` decides.
        gc.set_threshold(*gc.get_threshold()[:2], _NEVER)
        self._blocks = sys.getallocatedblocks()

    def note_loaded(self) -> None:
        """What is in memory now stays, and need not be walked again."""
        gc.freeze()
        self._blocks = sys.getallocatedblocks()
        _give_back()

    def tidy(self) -> None:
        if sys.getallocatedblocks() > _GROWTH_TO_COLLECT * self._blocks:
            gc.collect()
            self._blocks = sys.getallocatedblocks()
        _give_back()

    async def keep_tidy(self) -> None:
        while True:
            await asyncio.sleep(_TIDY_SECONDS)
            self.tidy()


def _give_back() -> None:
    if _glibc:
        _glibc.malloc_trim(0)
