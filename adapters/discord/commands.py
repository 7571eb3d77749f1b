"""The core's commands as Discord's slash commands and message menus."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from textwrap import shorten
from typing import Any

import discord
from discord import Interaction, app_commands

from adapters.discord.api import FAILURES
from adapters.discord.places import name_of
from core.bot import Bot
from core.feature import Command
from core.features import MENU
from core.wording import Wording

log = logging.getLogger(__name__)

Invoke = Callable[[Interaction, Command, str, discord.Message | None], Awaitable[None]]
Entry = app_commands.Command | app_commands.ContextMenu

_MAX_SUGGESTIONS = 25
_SYNC_SECONDS = 20  # The library would sit out a rate limit of hours.
_FIRST_PAUSE_SECONDS, _LONGEST_PAUSE_SECONDS = 2, 900
_LONGEST_REASON = 300


class Tree(app_commands.CommandTree):
    def __init__(self, client: discord.Client, bot: Bot, invoke: Invoke) -> None:
        super().__init__(client)
        self.problem: str | None = None
        """Why Discord does not have these commands, after a sync that failed."""
        self._entries: list[tuple[Command, Entry]] = []
        for command in MENU:
            slash = _slash_command(command, bot, invoke)
            entries: list[Entry] = [slash, *_message_menus(command, invoke)]
            for entry in entries:
                self._entries.append((command, entry))
                self.add_command(entry)

    async def try_to_sync(self) -> None:
        try:
            await asyncio.wait_for(self._sync_if_changed(), _SYNC_SECONDS)
        except FAILURES as error:
            self.problem = f"Discord's commands were not updated ({_reason(error)})."
            log.warning("%s Trying again later.", self.problem)
        else:
            self.problem = None

    async def retry_until_synced(self) -> None:
        pause = _FIRST_PAUSE_SECONDS
        while self.problem:
            await asyncio.sleep(pause)
            pause = min(pause * 2, _LONGEST_PAUSE_SECONDS)
            await self.try_to_sync()

    async def _sync_if_changed(self) -> None:
        """Discord limits how often commands may be created, so a plain restart sends none."""
        # Discord refuses every command if one declares an install that the application lacks.
        for_users = (await self.client.application_info()).user_integration_config is not None
        for command, entry in self._entries:
            anywhere = not command.groups_only
            entry.allowed_installs = app_commands.AppInstallationType(
                guild=True, user=anywhere and for_users
            )
            entry.allowed_contexts = app_commands.AppCommandContext(
                guild=True, dm_channel=anywhere, private_channel=anywhere and for_users
            )
        wanted = [command.to_dict(self) for command in self.get_commands()]
        # The public `fetch_commands` misreads contexts and installs: it drops each list's 0.
        known = await self.client.http.get_global_commands(self.client.application_id or 0)
        if sorted(map(_outline, known)) != sorted(map(_outline, wanted)):
            await self.sync()


def _reason(error: Exception) -> str:
    """Discord's answer is about the bot's own commands, and so quotes no member."""
    if isinstance(error, discord.HTTPException):
        return f"HTTP {error.status}, code {error.code}: {shorten(error.text, _LONGEST_REASON)}"
    return type(error).__name__


def _outline(command: Any) -> str:
    """What matters in a command or option, however Discord fills in the defaults."""
    fields = ("name", "type", "description", "required", "autocomplete", "value")
    return repr(
        [
            [command.get(field) or None for field in fields],
            [sorted(command.get(field) or ()) for field in ("contexts", "integration_types")],
            [list(map(_outline, command.get(field) or ())) for field in ("options", "choices")],
        ]
    )


def _slash_command(command: Command, bot: Bot, invoke: Invoke) -> app_commands.Command:
    about = command.about(Wording())

    async def bare(interaction: Interaction) -> None:
        await invoke(interaction, command, "", None)

    if not command.argument:
        return app_commands.Command(name=command.name, description=about, callback=bare)

    @app_commands.rename(argument=command.argument)
    @app_commands.describe(argument=command.usage)
    async def with_argument(interaction: Interaction, argument: str = "") -> None:
        await invoke(interaction, command, argument, None)

    if command.choices:
        choices = [app_commands.Choice(name=each, value=each) for each in command.choices]
        app_commands.choices(argument=choices)(with_argument)
    slash: app_commands.Command = app_commands.Command(
        name=command.name, description=about, callback=with_argument
    )
    if kind := command.completes:

        @slash.autocomplete("argument")
        async def complete(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
            words = await bot.complete(name_of(interaction.user.id), typed, kind)
            return [app_commands.Choice(name=word, value=word) for word in words[:_MAX_SUGGESTIONS]]

    return slash


def _message_menus(command: Command, invoke: Invoke) -> list[app_commands.ContextMenu]:
    async def on_message(interaction: Interaction, message: discord.Message) -> None:
        await invoke(interaction, command, "", message)

    label = command.message_menu
    return [app_commands.ContextMenu(name=label, callback=on_message)] if label else []
