"""Keeps a server's memory flat, and its garbage collections short."""

import ctypes
import gc
import os
import platform
import sys
import threading
import time

from core.memory import HOUR

# The models' buffers are large and brief. glibc's caches of small blocks pin the gaps between
# them, and with an arena for each thread, every model would keep working memory of its own.
_TUNABLES = "glibc.malloc.tcache_count=0:glibc.malloc.mxfast=0:glibc.malloc.arena_max=1"
_RESTARTED = "_NAVVU_RESTARTED"
_NEVER = 2**30
_TRIM_SECONDS, _LOOK_SECONDS = 2, 30
_IDLE_CORES = 0.05
_GROWTH_TO_COLLECT = 1.1
_glibc = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


def restart_with_lean_malloc() -> None:
    """Run the same command again in this process: glibc reads its settings only at the start."""
    if _glibc and _RESTARTED not in os.environ:
        # Of two values the later wins, so the operator's own stand.
        tunables = ":".join(filter(None, [_TUNABLES, os.environ.get("GLIBC_TUNABLES")]))
        variables = os.environ | {"GLIBC_TUNABLES": tunables, _RESTARTED: "1"}
        os.execve(sys.executable, [sys.executable, *sys.orig_argv[1:]], variables)


class Heap:
    def __init__(self) -> None:
        # A full collection stops the loop while it walks every chat's turns, so `collect` decides.
        gc.set_threshold(700, 4, _NEVER)
        self._note_collected()

    def note_loaded(self) -> None:
        """What is in memory now stays, and need not be walked again."""
        gc.freeze()
        self._note_collected()

    def collect(self, is_idle: bool) -> None:
        """A full collection if the heap has grown; in a busy bot, once an hour at most."""
        is_due = is_idle or time.monotonic() - self._collected_at > HOUR
        # Under PYTHONMALLOC=malloc both counts are 0.
        if is_due and sys.getallocatedblocks() >= _GROWTH_TO_COLLECT * self._blocks:
            gc.collect()
            self._note_collected()

    def start_tidying(self) -> None:
        threading.Thread(target=self._keep_tidy, name="heap", daemon=True).start()

    def _keep_tidy(self) -> None:
        while True:
            used = time.process_time()
            for _ in range(_LOOK_SECONDS // _TRIM_SECONDS):
                time.sleep(_TRIM_SECONDS)
                if _glibc:
                    _glibc.malloc_trim(0)
            self.collect(is_idle=time.process_time() - used < _IDLE_CORES * _LOOK_SECONDS)

    def _note_collected(self) -> None:
        self._blocks, self._collected_at = sys.getallocatedblocks(), time.monotonic()
