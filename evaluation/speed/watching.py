"""Watches a bot that runs in another process. Linux only."""

import asyncio
import socket
from collections import defaultdict
from contextlib import suppress
from pathlib import Path

import aiohttp
from prometheus_client.parser import text_string_to_metric_families

LOADING_SECONDS = 120
Samples = dict[str, float]


class Monitor:
    """Reads the bot's own /healthz and /metrics."""

    def __init__(self) -> None:
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self.port = probe.getsockname()[1]

    async def _get(self, path: str) -> str:
        async with aiohttp.request("GET", f"http://127.0.0.1:{self.port}{path}") as response:
            return await response.text()

    async def models_ready(self) -> None:
        for _ in range(LOADING_SECONDS):
            with suppress(aiohttp.ClientConnectionError):
                if '"models": true' in await self._get("/healthz"):
                    return
            await asyncio.sleep(1)
        raise TimeoutError

    async def samples(self) -> Samples:
        """By name, with a label's value after a space."""
        families = text_string_to_metric_families(await self._get("/metrics"))
        found = (sample for family in families for sample in family.samples)
        return defaultdict(float, {" ".join([s.name, *s.labels.values()]): s.value for s in found})


def _mebibytes(process: Path, field: str) -> float:
    lines = (process / "status").read_text().splitlines()
    return sum(int(line.split()[1]) for line in lines if line.startswith(field)) / 1024


class PeakMemory:
    """The most that a process has held, together with any converter that it runs."""

    def __init__(self, pid: int) -> None:
        self._process = Path(f"/proc/{pid}")
        self._together = 0.0

    @property
    def mebibytes(self) -> float:
        return max(self._together, _mebibytes(self._process, "VmHWM"))

    async def watch(self) -> None:
        while True:
            with suppress(FileNotFoundError, ProcessLookupError):  # A thread or child has ended.
                lists = (file.read_text() for file in self._process.glob("task/*/children"))
                children = [Path("/proc", pid) for pids in lists for pid in pids.split()]
                # Until it has started its own program, a child shows its parent's memory.
                own = [each for each in children if b"convert" in (each / "cmdline").read_bytes()]
                held = sum(_mebibytes(each, "VmRSS") for each in (self._process, *own))
                self._together = max(self._together, held)
            await asyncio.sleep(0.1)
