"""Carries the core's replies, reactions and questions to Discord."""

import asyncio
import logging
import re
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import discord

from adapters.discord import forms, render
from adapters.discord.api import FAILURES, PERMISSIONS, is_emoji
from adapters.discord.places import name_of, shares_audience
from core.events import Obstacle, Person, Place
from core.replies import Delivery, Reply
from models.text.words import emoji_id

log = logging.getLogger(__name__)

PRESSES = (discord.InteractionType.component, discord.InteractionType.modal_submit)
_REACTION_SECONDS = 10


@dataclass(frozen=True, slots=True)
class ChannelReactor:
    """A refusal is routine: the author may have blocked the bot, or deleted the message."""

    channel: Any

    async def add(self, message: str, emoji: str) -> bool:
        channel = self.channel
        try:
            # Discord bans an address that collects too many refusals, so check first.
            is_allowed = channel.permissions_for(channel.guild.me) >= PERMISSIONS
            if not is_allowed or getattr(channel, "archived", False):
                return False
            adding = channel.get_partial_message(int(message)).add_reaction(emoji)
            await asyncio.wait_for(adding, _REACTION_SECONDS)
        except (discord.ClientException, *FAILURES):
            return False
        return True

    async def remove(self, message: str, emoji: str) -> None:
        with suppress(*FAILURES):
            target = self.channel.get_partial_message(int(message))
            await target.remove_reaction(emoji, self.channel.guild.me)


class ChannelResponder:
    """Speaks in a channel unasked, as the bot does on joining and for scheduled posts."""

    def __init__(
        self,
        client: discord.Client,
        place: Place,
        guild: discord.Guild | None,
        permissions: discord.Permissions,
    ) -> None:
        self._client = client
        self._place = place
        self._guild = guild
        self._permissions = permissions

    async def send(self, reply: Reply) -> str | None:
        content = render.markdown(reply, self._guild.id if self._guild else None)
        try:
            message = await self._deliver(content, reply)
        except FAILURES as error:
            log.warning("A Discord reply was not delivered (%s).", type(error).__name__)
            return None
        return str(message) if message else None

    async def _deliver(self, content: str, reply: Reply) -> int | None:
        if not self.may_post or reply.delivery is Delivery.PRIVATE_OR_DROP:
            return None
        channel = self._client.get_partial_messageable(int(self._place.channel))
        options: dict[str, Any] = {"reference": self._reference(), "suppress_embeds": True}
        return (await channel.send(content, view=render.buttons(reply), **options)).id

    async def forward(self, channel: str, message: str) -> None:
        source = _reference_to(channel, message)
        source.type = discord.MessageReferenceType.forward
        if self.may_post:
            with suppress(*FAILURES):  # It may have been deleted.
                here = self._client.get_partial_messageable(int(self._place.channel))
                await here.send(reference=source, silent=True)

    def _reference(self) -> discord.MessageReference | None:
        return None

    @property
    def may_post(self) -> bool:
        rights = self._permissions
        return rights.send_messages_in_threads if self._place.parent else rights.send_messages

    def is_public(self, reply: Reply) -> bool:
        return self._place.is_group and reply.delivery is not Delivery.PRIVATE_OR_DROP

    def mentioned(self, text: str) -> Person | None:
        mention = re.fullmatch(r"<@!?([0-9]{1,20})>", text)
        return Person(name_of(int(mention[1]))) if mention else None

    def owner(self) -> str | None:
        application = self._client.application
        owner = application and (application.team.owner if application.team else application.owner)
        return f"@{owner.name}" if owner else None

    async def working(self) -> None:
        pass

    async def is_admin(self) -> bool:
        return False

    async def usable_emoji(self, emoji: str) -> str | None:
        if is_emoji(emoji):
            return emoji
        own = self._guild.emojis if self._guild else ()
        wanted = emoji_id(emoji)
        named = (each for each in own if wanted in (emoji_id(str(each)), f":{each.name}:"))
        return next((str(each) for each in named if each.available), None)

    async def obstacle(self) -> Obstacle | None:
        if not self._client.intents.message_content:
            return "no_intent"
        return None if self._permissions >= PERMISSIONS else "no_permission"

    def can_show(self, source: Place) -> bool:
        return self._guild is not None and shares_audience(self._guild, source, self._place)


class MessageResponder(ChannelResponder):
    """Answers an ordinary message. Unlike an interaction, it has no private replies."""

    def __init__(self, client: discord.Client, message: discord.Message, place: Place) -> None:
        guild = message.guild
        rights = message.channel.permissions_for(guild.me) if guild else discord.Permissions.text()
        super().__init__(client, place, guild, rights)
        self._message = message

    async def is_admin(self) -> bool:
        author = self._message.author
        return isinstance(author, discord.Member) and author.guild_permissions.manage_guild

    def _reference(self) -> discord.MessageReference | None:
        may_reply = self._guild and self._permissions.read_message_history
        return _reference_to(self._place.channel, str(self._message.id)) if may_reply else None


class InteractionResponder(ChannelResponder):
    def __init__(self, interaction: discord.Interaction, place: Place, private: bool) -> None:
        guild = interaction.guild if place.is_group else None
        super().__init__(interaction.client, place, guild, interaction.app_permissions)
        self._interaction = interaction
        self._private = private
        self._pressed = interaction.type in PRESSES
        self._answering = asyncio.Lock()  # An interaction takes one first response, no more.

    def is_public(self, reply: Reply) -> bool:
        return reply.delivery is Delivery.PUBLIC

    async def is_admin(self) -> bool:
        rights = self._interaction.permissions
        return rights.administrator or rights.manage_guild

    async def working(self) -> None:
        async with self._answering:
            if not self._interaction.response.is_done():
                with suppress(*FAILURES):
                    await self._interaction.response.defer(
                        ephemeral=self._private, thinking=not self._pressed
                    )

    async def _deliver(self, content: str, reply: Reply) -> int | None:
        interaction, view = self._interaction, render.buttons(reply)
        async with self._answering:
            deferred = interaction.response.is_done()
            if (
                reply.form
                and not deferred
                and interaction.type is discord.InteractionType.component
            ):
                await interaction.response.send_modal(forms.modal(reply.form))
                return None
            if reply.delivery is Delivery.REMOVE:
                if not deferred:
                    await interaction.response.defer()
                await interaction.delete_original_response()
                await interaction.followup.send(content, ephemeral=True)
                return None
            if reply.delivery is Delivery.REPLACE:
                edit = (
                    interaction.edit_original_response
                    if deferred
                    else interaction.response.edit_message
                )
                await edit(content=content, view=view)
                return interaction.message.id if interaction.message else None
            private = reply.delivery is not Delivery.PUBLIC
            options: dict[str, Any] = {"view": view, "ephemeral": private, "suppress_embeds": True}
            if deferred and private and not self._private and not self._pressed:
                # The first follow-up would take the place of a "thinking" that everybody sees.
                await interaction.delete_original_response()
            if deferred:
                return (await interaction.followup.send(content, wait=True, **options)).id
            return (await interaction.response.send_message(content, **options)).message_id


def _reference_to(channel: str, message: str) -> discord.MessageReference:
    """Discord's specification wants ids as strings, and the library would send numbers."""
    ids: dict[str, Any] = {"channel_id": channel, "message_id": message}
    return discord.MessageReference(**ids, fail_if_not_exists=False)
