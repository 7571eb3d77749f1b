"""The core's commands as Discord's slash commands and message menus."""

import logging
from collections.abc import Awaitable, Callable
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

_MAX_SUGGESTIONS = 25


class Tree(app_commands.CommandTree):
    def __init__(self, client: discord.Client, bot: Bot, invoke: Invoke) -> None:
        super().__init__(client)
        for command in MENU:
            anywhere = not command.groups_only
            entries: list[app_commands.Command | app_commands.ContextMenu] = [
                _slash_command(command, bot, invoke),
                *_message_menus(command, invoke),
            ]
            for entry in entries:
                entry.allowed_installs = app_commands.AppInstallationType(guild=True, user=anywhere)
                entry.allowed_contexts = app_commands.AppCommandContext(
                    guild=True, dm_channel=anywhere, private_channel=anywhere
                )
                self.add_command(entry)

    async def sync_if_changed(self) -> None:
        """Discord limits how often commands may be created, so a plain restart sends none."""
        wanted = [command.to_dict(self) for command in self.get_commands()]
        try:
            # The library's parsed commands drop some of the fields that are compared here.
            known = await self.client.http.get_global_commands(self.client.application_id or 0)
            if sorted(map(_outline, known)) != sorted(map(_outline, wanted)):
                await self.sync()
        except FAILURES as error:
            log.warning("Discord's commands were not updated (%s).", type(error).__name__)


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
