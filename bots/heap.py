"""Keeps a server's memory flat, and its garbage collections short."""

import asyncio
import ctypes
import gc
import platform
import sys
import time

_M_ARENA_MAX = -8
_NEVER = 2**30
_TIDY_SECONDS = 30
_IDLE_CPU_SECONDS = 0.05 * _TIDY_SECONDS
# How far the heap grows before a full collection. A busy bot leaves next to no old garbage.
_GROWTH_IF_IDLE, _GROWTH_IF_BUSY = 1.1, 3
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

    def tidy(self, is_idle: bool) -> None:
        growth = _GROWTH_IF_IDLE if is_idle else _GROWTH_IF_BUSY
        if sys.getallocatedblocks() > growth * self._blocks:
            gc.collect()
            self._blocks = sys.getallocatedblocks()
        _give_back()

    async def keep_tidy(self) -> None:
        while True:
            used = time.process_time()
            await asyncio.sleep(_TIDY_SECONDS)
            self.tidy(is_idle=time.process_time() - used < _IDLE_CPU_SECONDS)


def _give_back() -> None:
    if _glibc:
        _glibc.malloc_trim(0)
