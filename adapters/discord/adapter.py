"""Keeps a connection to Discord's gateway."""

import asyncio
import logging

import discord

from adapters.discord.api import BAD_TOKEN, FAILURES, DiscordOptions, log_in, unreachable
from adapters.discord.client import Client
from adapters.platform import PlatformError
from core.bot import Bot

log = logging.getLogger(__name__)

_HOPELESS_CLOSES = {
    4004: BAD_TOKEN,
    4010: "Discord rejected discord.shard_ids.",
    4011: "Discord needs a higher discord.shard_count.",
}


class DiscordAdapter:
    name = "discord"

    def __init__(self, options: DiscordOptions, bot: Bot) -> None:
        self._options = options
        self._bot = bot
        self._client: Client | None = None
        bot.outlets.add(lambda place: self._client.outlet(place) if self._client else None)

    @property
    def connected(self) -> bool:
        client = self._client
        if client is None or client.is_closed() or not client.is_ready():
            return False
        return not any(shard.is_closed() for shard in client.shards.values())

    @property
    def problem(self) -> str | None:
        return self._client.tree.problem if self._client else None

    async def run(self) -> None:
        try:
            await self._connect(message_content=True)
        except discord.PrivilegedIntentsRequired:
            log.warning(
                "Discord: commands work, but tagging needs the Message Content intent;"
                " enable it on the Developer Portal's Bot page and restart."
            )
            await self._connect(message_content=False)

    def stop_listening(self) -> None:
        if self._client:
            self._client.listening = False

    async def close(self) -> None:
        """Nothing is left open once `run` has ended."""

    async def _connect(self, message_content: bool) -> None:
        async with Client(self._options, self._bot, message_content) as client:
            self._client = client
            await log_in(client, self._options)
            if 0 in (self._options.shard_ids or (0,)):
                await client.tree.try_to_sync()
            retries = asyncio.create_task(client.tree.retry_until_synced())
            log.info("Discord: logged in as %s.", client.user)
            try:
                await client.connect()
            except discord.ConnectionClosed as closed:
                if closed.code in _HOPELESS_CLOSES:
                    raise PlatformError(_HOPELESS_CLOSES[closed.code]) from None
                raise unreachable(closed) from None
            except (discord.GatewayNotFound, *FAILURES) as error:
                raise unreachable(error) from None
            finally:
                retries.cancel()
