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
from core.features.script import MAX_LENGTH as MAX_TELUGU_LENGTH
from core.policy import ChatSettings, Policy
from evaluation.jokes.samples import topics
from evaluation.puns.quality import words_in
from evaluation.speed.timing import (
    Mixes,
    longest_messages,
    print_header,
    print_row,
    spread,
    timings,
)
from models.results import MAX_MESSAGE_LENGTH
from models.suite import Models
from tests.platforms.loopback import ASHA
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
COMMANDS = {"/joke": "joke", "/pun": "pun", "/telugu": "translit", "": "detect"}
Send = Callable[[str, str], Awaitable[object]]
"""Sends a chat command, or "" for a plain message, with its text, and waits for the outcome."""


@asynccontextmanager
async def command_line(_: Models) -> AsyncIterator[Send]:
    """A process for each command, reading standard input."""
    pipe = asyncio.subprocess.PIPE
    processes = {
        command: await asyncio.create_subprocess_exec(*NAVVU, name, "-", stdin=pipe, stdout=pipe)
        for command, name in COMMANDS.items()
    }

    async def send(command: str, text: str) -> bytes:
        process = processes[command]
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
    yield lambda command, text: group.enter(f"{command} {text}")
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

        async def send(command: str, text: str) -> None:
            if command:
                world.fake.command(f"{command} {text}", ASHA)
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


def requests(mixes: Mixes) -> dict[str, tuple[str, list[str]]]:
    """Each row's command and inputs."""
    english, telugu = (
        [text for utterance in mix if (text := " ".join(utterance.text.split()))[:1].isalpha()]
        for mix in mixes.values()
    )
    long_english, long_telugu = (
        longest_messages(mix, MAX_MESSAGE_LENGTH) for mix in mixes.values()
    )
    return {
        "Joke": ("/joke", topics("everyday_test")),
        "Pun from the reserve": ("/pun", words_in("reserve")),
        "Live pun": ("/pun", words_in("outside")[-24:]),
        "Tagging, English": ("", english[:400]),
        "Tagging, romanized Telugu": ("", telugu[:400]),
        "Tagging, longest English": ("", long_english),
        "Tagging, longest Telugu": ("", long_telugu),
        "Transliteration": ("/telugu", telugu[400:800]),
        "Transliteration, longest": (
            "/telugu",
            longest_messages(mixes["romanized Telugu"][::-1], MAX_TELUGU_LENGTH),
        ),
    }


async def time_interfaces(models: Models, mixes: Mixes) -> None:
    """Each interface gets its own quarter of the inputs, so that none finds its answers cached."""
    rows: dict[str, list[str]] = {name: [] for name in requests(mixes)}
    for number, interface in enumerate(INTERFACES.values()):
        async with interface(models) as send:
            for name, (command, texts) in requests(mixes).items():
                await send(command, "quartz" if command else "nenu joke cheppana, knock knock")
                seconds = []
                for text in texts[number :: len(INTERFACES)]:
                    started = time.perf_counter()
                    await send(command, text)
                    seconds.append(time.perf_counter() - started)
                rows[name].append(spread(seconds))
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
        print_row(f"`navvu {arguments}`", spread(timings(run, [arguments] * 5)))
