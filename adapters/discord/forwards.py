"""Finds whose words a forward holds, which Discord leaves out of it."""

import asyncio
import time

import discord

from adapters.discord.api import FAILURES
from adapters.discord.places import name_of, post_of
from core.events import HIDDEN, STRANGER, Post
from core.limits import RateLimit

_PATIENCE_SECONDS = 2
# Every server's requests share one allowance at Discord.
_LOOKUPS_PER_MINUTE = 30
_MAY_LOOK = discord.Permissions(view_channel=True, read_message_history=True)


class Forwards:
    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._limit = RateLimit(time.time, _LOOKUPS_PER_MINUTE)

    async def post_of(self, message: discord.Message, chat: str) -> Post:
        """The message, with its origin if it is a forward."""
        if not message.message_snapshots:
            return post_of(message)
        try:
            origin = await asyncio.wait_for(self._origin(message, chat), _PATIENCE_SECONDS)
        except (discord.ClientException, *FAILURES):
            origin = HIDDEN
        return post_of(message, origin)

    async def _origin(self, forward: discord.Message, chat: str) -> str | None:
        source = forward.reference
        if not source or not (guild := self._client.get_guild(source.guild_id or 0)):
            return STRANGER
        channel = guild.get_channel_or_thread(source.channel_id)
        if not isinstance(channel, discord.abc.Messageable) or not source.message_id:
            return HIDDEN
        if not channel.permissions_for(guild.me) >= _MAY_LOOK or not self._limit.allow(chat):
            return HIDDEN
        original = await channel.fetch_message(source.message_id)
        if original.message_snapshots:
            return await self._origin(original, chat)
        return None if original.author.bot else name_of(original.author.id)
