"""Discord's gateway events as the core's events."""

import asyncio
import time
from functools import partial

import discord

from adapters.discord import forms
from adapters.discord.api import DiscordOptions
from adapters.discord.commands import Tree
from adapters.discord.forwards import Forwards
from adapters.discord.places import as_own, name_of, person_of, place_of, post_of
from adapters.discord.responder import (
    PRESSES,
    ChannelReactor,
    ChannelResponder,
    InteractionResponder,
    MessageResponder,
)
from adapters.platform import bare_id
from core import events
from core.bot import Bot
from core.feature import Command
from core.limits import Locks
from core.replies import Action

# Most replies are ready sooner, and go out in one request. Discord allows three seconds.
_DEFER_SECONDS = 0.7


class Client(discord.AutoShardedClient):
    def __init__(self, options: DiscordOptions, bot: Bot, message_content: bool) -> None:
        super().__init__(
            intents=discord.Intents(
                guilds=True,
                expressions=True,
                guild_messages=True,
                dm_messages=True,
                guild_reactions=True,
                message_content=message_content,
            ),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,  # The library's cache would keep message text.
            guild_ready_timeout=0.25,
            shard_count=options.shard_count,
            shard_ids=options.shard_ids and list(options.shard_ids),  # type: ignore[arg-type]
        )
        self._bot = bot
        self._forwards = Forwards(self)
        self._in_order = Locks()
        self.tree = Tree(self, bot, self._on_command)
        self.listening = True

    def _submit(self, event: events.Event) -> None:
        if self.listening:
            self._bot.submit(event)

    def outlet(self, place: events.Place) -> ChannelResponder | None:
        is_ours = self.listening and not self.is_closed() and place.chat.startswith("discord:")
        guild = self.get_guild(bare_id(place.chat)) if is_ours else None
        # A thread that has gone quiet is not in the cache; its rights are its parent's.
        channel = guild and guild.get_channel(int(place.parent or place.channel))
        if not guild or not channel:
            return None
        responder = ChannelResponder(self, place, guild, channel.permissions_for(guild.me))
        return responder if responder.may_post else None

    # Commands and buttons

    async def _on_command(
        self,
        interaction: discord.Interaction,
        command: Command,
        argument: str,
        target: discord.Message | None,
    ) -> None:
        await self._request(interaction, command.name, argument, command.private, target)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type in PRESSES and interaction.data:
            action = Action.decode(str(interaction.data.get("custom_id", "")))
            argument = " ".join([action.argument, *forms.answers(interaction.data)])
            await self._request(interaction, action.command, argument, locale=action.locale)

    async def _request(
        self,
        interaction: discord.Interaction,
        command: str,
        argument: str,
        private: bool = False,
        target: discord.Message | None = None,
        locale: str | None = None,
    ) -> None:
        if not self.listening:
            return
        user = name_of(interaction.user.id)
        guild_id, channel_id = interaction.guild_id, interaction.channel_id or 0
        if guild_id and interaction.is_guild_integration():
            place = place_of(guild_id, channel_id, interaction.channel)
        else:  # A direct message, or a user install: the member's own settings apply.
            place = events.Place(user, str(channel_id), is_group=False)
        responder = InteractionResponder(interaction, place, private)

        async def answer() -> None:
            request = events.Request(
                name_of(interaction.id),
                place,
                user,
                command,
                argument,
                interaction.created_at.timestamp(),
                responder,
                await self._forwards.post_of(target, place.chat) if target else None,
                locale,
                sender=person_of(interaction.user),
            )
            await self._bot.submit(request)

        _, unfinished = await asyncio.wait([self._bot.spawn(answer())], timeout=_DEFER_SECONDS)
        if unfinished:
            await responder.working()

    # Messages and reactions

    async def on_message(self, message: discord.Message) -> None:
        if not self.listening or message.is_system() or message.author == self.user:
            return
        if message.guild:
            place = place_of(message.guild.id, message.channel.id, message.channel)
        else:
            place = events.Place(
                name_of(message.author.id), str(message.channel.id), is_group=False
            )
        self._bot.spawn(self._hear(message, place))

    async def on_raw_message_edit(self, event: discord.RawMessageUpdateEvent) -> None:
        message = event.message
        # A link's preview or a pin is an update too. Nobody can edit what they forwarded.
        if message.guild and message.edited_at and message.content:
            place = place_of(message.guild.id, message.channel.id, message.channel)
            at, reactor = message.edited_at.timestamp(), ChannelReactor(message.channel)
            async with self._in_order[place.channel]:
                self._submit(events.Message(place, post_of(message), at, reactor, is_edit=True))

    async def _hear(self, message: discord.Message, place: events.Place) -> None:
        quoted = not message.message_snapshots and message.reference and message.reference.resolved
        found = [message, quoted] if isinstance(quoted, discord.Message) else [message]
        # A forward takes a moment to trace, and the joke after bad news must not overtake it.
        has_forward = any(each.message_snapshots for each in found)
        tracing = asyncio.create_task(self._traced(found, place)) if has_forward else None
        async with self._in_order[place.channel]:
            post, *others = await tracing if tracing else map(post_of, found)
            replied_to = others[0] if others else None
            if replied_to and found[1].author == self.user:
                replied_to = as_own(replied_to, found[1])
            responder = partial(MessageResponder, self, message, place)
            path = events.ReplyPath(name_of(message.id), self._handles(message.guild), responder)
            sent_at, reactor = message.created_at.timestamp(), ChannelReactor(message.channel)
            sender = None if post.by_bot else person_of(message.author)
            self._bot.submit(
                events.Message(place, post, sent_at, reactor, replied_to, path, sender)
            )

    def _handles(self, guild: discord.Guild | None) -> tuple[str, ...]:
        """Typing the bot's name offers its role too, which looks the same."""
        assert self.user
        role = guild and guild.self_role
        return (self.user.mention, f"<@!{self.user.id}>", *([role.mention] if role else ()))

    async def _traced(self, found: list[discord.Message], place: events.Place) -> list[events.Post]:
        if await self._bot.listens_in(place):
            return [await self._forwards.post_of(each, place.chat) for each in found]
        return [post_of(each, events.HIDDEN if each.message_snapshots else None) for each in found]

    async def on_raw_reaction_add(self, event: discord.RawReactionActionEvent) -> None:
        guild = self.get_guild(event.guild_id or 0)
        channel = guild and guild.get_channel_or_thread(event.channel_id)
        if not guild or not channel or (event.member and event.member.bot):
            return
        if guild.me.id in (event.message_author_id, event.user_id):
            return
        self._submit(
            events.Reaction(
                place_of(guild.id, event.channel_id, channel),
                str(event.message_id),
                name_of(event.user_id),
                str(event.emoji),
                added=event.event_type == "REACTION_ADD",
                reactor=ChannelReactor(channel),
                is_super=event.burst or event.type is discord.ReactionType.burst,
            )
        )

    on_raw_reaction_remove = on_raw_reaction_add

    async def on_raw_reaction_clear(
        self, event: discord.RawReactionClearEvent | discord.RawReactionClearEmojiEvent
    ) -> None:
        emoji = str(event.emoji) if isinstance(event, discord.RawReactionClearEmojiEvent) else None
        if event.guild_id:
            chat = name_of(event.guild_id)
            self._submit(events.ReactionsCleared(chat, str(event.message_id), emoji))

    on_raw_reaction_clear_emoji = on_raw_reaction_clear

    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        self._deleted(event.guild_id, event.channel_id, {event.message_id})

    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        self._deleted(event.guild_id, event.channel_id, event.message_ids)

    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        self._deleted(event.guild_id, event.thread_id, None)

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        self._deleted(channel.guild.id, channel.id, None)

    def _deleted(self, guild_id: int | None, channel_id: int, ids: set[int] | None) -> None:
        if guild_id:
            messages = None if ids is None else frozenset(map(str, ids))
            self._submit(events.Deleted(place_of(guild_id, channel_id, None), messages))

    # Guilds

    async def on_guild_join(self, guild: discord.Guild) -> None:
        place, rights = events.Place(name_of(guild.id)), discord.Permissions.none()
        for channel in filter(None, (guild.system_channel, *guild.text_channels)):
            if channel.permissions_for(guild.me).send_messages:
                place = place_of(guild.id, channel.id, channel)
                rights = channel.permissions_for(guild.me)
                break
        joined_at = guild.me.joined_at.timestamp() if guild.me.joined_at else time.time()
        responder = ChannelResponder(self, place, guild, rights)
        self._submit(events.Joined(f"{place.chat}:joined:{joined_at}", place, responder))

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        self._submit(events.Left(name_of(guild.id)))

    async def on_ready(self) -> None:
        """Discord does not replay the removals that happened while the bot was away."""
        shards, count = set(self.shards), self.shard_count or 1

        def covers(chat: str) -> bool:
            return chat.startswith("discord:") and (bare_id(chat) >> 22) % count in shards

        self._submit(events.Roster(frozenset(name_of(guild.id) for guild in self.guilds), covers))
