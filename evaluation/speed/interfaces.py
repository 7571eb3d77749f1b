"""Each feature through each interface, one request at a time, with the real models."""

import asyncio
import io
import subprocess
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager
from functools import partial
from pathlib import Path
from unittest.mock import patch

from discord.gateway import GatewayRatelimiter
from rich.console import Console

from adapters.console import ConsoleChat
from adapters.sql.store import SqlStore
from core.bot import Bot
from core.policy import ChatSettings, Policy
from evaluation.speed.requests import Row, requests
from evaluation.speed.timing import (
    Mixes,
    print_header,
    print_row,
    spread,
    timings,
)
from models.suite import Models
from tests.platforms.loopback import ADMIN, ASHA
from tests.platforms.world import running

NAVVU = (sys.executable, "-m", "bots")
UNLIMITED = 1_000_000
# Pauses, waits and cooldowns would leave the reactions out of the timings.
NO_PAUSES = {
    "NAVVU_DEFAULTS__COOLDOWN_SECONDS": "0",
    "NAVVU_TAGGING__QUIET_MINUTES": "0",
    "NAVVU_TAGGING__WAIT_SECONDS": "0",
    "NAVVU_LIMITS__USER_COMMANDS_PER_MINUTE": f"{UNLIMITED}",
    "NAVVU_LIMITS__CHAT_COMMANDS_PER_MINUTE": f"{UNLIMITED}",
}
Send = Callable[[Row, str], Awaitable[object]]
"""Sends one of a row's texts, and waits for the outcome."""


@asynccontextmanager
async def command_line(_: Models) -> AsyncIterator[Send]:
    """A process for each command, reading standard input."""
    pipe = asyncio.subprocess.PIPE
    processes: dict[str, asyncio.subprocess.Process] = {}

    async def send(row: Row, text: str) -> bytes:
        assert row.arguments
        if row.arguments not in processes:
            processes[row.arguments] = await asyncio.create_subprocess_exec(
                *NAVVU, *row.arguments.split(), "-", stdin=pipe, stdout=pipe
            )
        process = processes[row.arguments]
        assert process.stdin and process.stdout
        process.stdin.write(f"{text}\n".encode())
        return await process.stdout.readline()

    try:
        yield send
    finally:
        for process in processes.values():
            await process.communicate(b"")


@asynccontextmanager
async def terminal_chat(models: Models) -> AsyncIterator[Send]:
    """What `navvu chat` runs for each line."""
    store = await SqlStore.open("sqlite://")
    policy = Policy(
        ChatSettings(cooldown_seconds=0),
        quiet_seconds=0,
        longest_wait_seconds=0,
        user_commands_per_minute=UNLIMITED,
        chat_commands_per_minute=UNLIMITED,
    )
    bot = Bot(models, store, policy)
    group = ConsoleChat(bot, Console(file=io.StringIO()))
    await group.enter("/tagging on")
    yield lambda row, text: group.enter(f"{row.command} {text}")
    await bot.close(patience=0)
    store.close()


@asynccontextmanager
async def loopback(platform: str, models: Models) -> AsyncIterator[Send]:
    """The real chat library against the tests' server."""
    async with AsyncExitStack() as stack:
        # The server confirms each event by a heartbeat, far more often than Discord would allow.
        stack.enter_context(patch.object(GatewayRatelimiter, "get_delay", return_value=0))
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        world = await stack.enter_async_context(running(platform, models, folder, **NO_PAUSES))
        await world.admin("/tagging on")

        async def send(row: Row, text: str) -> None:
            if row.command:
                world.fake.command(f"{row.command} {text}", ADMIN)
            else:
                world.fake.say(text, ASHA)
            await world.settle()

        yield send


INTERFACES: dict[str, Callable[[Models], AbstractAsyncContextManager[Send]]] = {
    "Command line": command_line,
    "Terminal chat": terminal_chat,
    "Telegram": partial(loopback, "telegram"),
    "Discord": partial(loopback, "discord"),
}


async def time_row(send: Send, row: Row, share: int, is_chat: bool) -> str:
    """Each interface gets its own share of the texts, so that none finds its answers cached."""
    if is_chat:
        await send(Row("/language", None, []), row.language)
    elif not row.arguments:
        return "–"
    seconds = []
    for text in (row.texts[0], *row.texts[1 + share :: len(INTERFACES)]):
        started = time.perf_counter()
        await send(row, text)
        seconds.append(time.perf_counter() - started)
        if row.then:
            await send(row, row.then)
    return spread(seconds[1:])


async def time_interfaces(models: Models, mixes: Mixes) -> None:
    asked = requests(models, mixes)
    rows: dict[str, list[str]] = {name: [] for name in asked}
    for share, interface in enumerate(INTERFACES.values()):
        async with interface(models) as send:
            for name, row in asked.items():
                rows[name].append(await time_row(send, row, share, interface is not command_line))
    print_header("Median / p95, ms", *INTERFACES)
    for name, cells in rows.items():
        print_row(name, *cells)


def time_processes() -> None:
    """From start to exit, with the models already converted."""

    def run(arguments: str) -> None:
        command = [*NAVVU, *arguments.split()]
        subprocess.run(command, input=b"/joke tea\n", capture_output=True, check=True)

    print_header("Whole process", "Median / p95, ms")
    for arguments in ("--help", "joke tea", "pun bank", "translit namaskaram", "detect -", "chat"):
        print_row(f"`navvu {arguments}`", spread(timings(run, [arguments] * 3)))
