"""What keeps a long-running bot small, and its event loop free."""

import asyncio
import platform
import subprocess
import sys
import time
from pathlib import Path

import pytest
from prometheus_client import REGISTRY

from bots.lifecycle import watch_loop_lag

ROOT = Path(__file__).resolve().parents[2]
HEAP = """
import gc, sys, weakref
from bots.heap import Heap
class Cycle:
    def __init__(self):
        self.itself = self
def full_collections():
    return gc.get_stats()[2]["collections"]
heap, before = Heap(), full_collections()
held = [Cycle() for _ in range(sys.getallocatedblocks() // 2 + 10_000)]
heap.collect(is_idle=False)
print(full_collections() - before)
first = weakref.ref(held[0])
del held
heap.collect(is_idle=True)
print(first())
"""
RESTART = """
import os, sys
from bots.heap import restart_with_lean_malloc
print(os.getpid(), flush=True)
restart_with_lean_malloc()
print(os.environ["GLIBC_TUNABLES"], *sys.argv[1:])
"""
OPEN = """
import asyncio, sys
from adapters.sql.store import SqlStore
asyncio.run(SqlStore.open(sys.argv[1])).close()
print("alembic" in sys.modules)
"""


def printed(script, *arguments):
    command = [sys.executable, "-c", script, *arguments]
    return subprocess.check_output(command, cwd=ROOT, text=True).split()


def test_a_full_collection_waits_until_the_bot_is_idle_and_then_frees_old_garbage():
    assert printed(HEAP) == ["0", "None"]


def test_garbage_is_freed_where_python_cannot_count_its_blocks(monkeypatch):
    monkeypatch.setenv("PYTHONMALLOC", "malloc")
    assert printed(HEAP) == ["0", "None"]


def test_a_database_that_is_up_to_date_needs_no_alembic(tmp_path):
    url = f"sqlite:///{tmp_path}/navvu.db"
    assert printed(OPEN, url) + printed(OPEN, url) == ["True", "False"]


async def test_the_longest_stall_is_reported():
    watching = asyncio.create_task(watch_loop_lag())
    await asyncio.sleep(0.05)
    time.sleep(0.3)  # noqa: ASYNC251
    await asyncio.sleep(0.05)
    watching.cancel()
    assert 0.27 < REGISTRY.get_sample_value("navvu_longest_loop_lag_seconds") < 5


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="Only glibc has these settings.")
def test_a_server_restarts_once_with_its_arguments_and_the_operators_own_settings(monkeypatch):
    monkeypatch.setenv("GLIBC_TUNABLES", "glibc.malloc.arena_max=3")
    first, second, tunables, *arguments = printed(RESTART, "run", "--config")
    assert (first, arguments) == (second, ["run", "--config"])
    assert "tcache_count=0" in tunables
    assert tunables.endswith(":glibc.malloc.arena_max=3")
