"""`navvu chat`: the whole bot in a terminal."""

import asyncio
import sys
from contextlib import suppress
from dataclasses import replace
from typing import NoReturn

from rich.console import Console

from adapters.console import ConsoleChat
from adapters.exports.text import MAX_LINE_BYTES, too_long
from adapters.sql.store import SqlStore
from bots import wiring
from bots.lifecycle import leave
from bots.logs import configure_logging
from bots.settings import Settings
from core.bot import Bot
from core.memory import DAY
from core.ports import Models

_UNLIMITED = 1_000_000


def chat(settings: Settings) -> NoReturn:
    """Talk until /quit or the end of input, then exit the process."""
    configure_logging("warning", wiring.secrets(settings))
    with suppress(KeyboardInterrupt):
        converse(settings, wiring.build_models(settings))
    leave(0)


def converse(settings: Settings, models: Models) -> None:
    # Models load when first needed, which can take minutes, and one person plays everybody.
    policy = wiring.build_policy(settings)
    policy = replace(
        policy,
        defaults=replace(policy.defaults, cooldown_seconds=0),
        longest_wait_seconds=0,
        max_age_seconds=DAY,
        patience_seconds=DAY,
        user_commands_per_minute=_UNLIMITED,
        chat_commands_per_minute=_UNLIMITED,
    )
    console = Console(highlight=False, soft_wrap=True)
    with asyncio.Runner() as runner:
        store = runner.run(SqlStore.open("sqlite://"))
        bot = Bot(models, store, policy)
        group = ConsoleChat(bot, console)
        try:
            runner.run(group.open())
            while (line := _read_line(group.prompt, console)) is not None:
                runner.run(group.enter(line))
        finally:
            runner.run(bot.close(patience=0))
            store.close()


def _read_line(prompt: str, console: Console) -> str | None:
    """None at the end. Piped lines are echoed, so that the output reads as a transcript."""
    if sys.stdin.isatty():
        with suppress(ImportError):
            import readline  # noqa: F401  (gives `input` line editing and history)
        try:
            line = input(prompt)
        except EOFError:
            return None
    elif raw := sys.stdin.buffer.readline(MAX_LINE_BYTES + 1):
        if len(raw) > MAX_LINE_BYTES:
            raise too_long("standard input")
        line = raw.decode("utf-8-sig", errors="replace").strip()
        console.print(prompt + line, markup=False, emoji=False)
    else:
        return None
    return None if line.strip().casefold() in ("/quit", "/exit") else line
