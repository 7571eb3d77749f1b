"""Discord's guilds, channels and messages in the core's terms, and who may see them."""

from dataclasses import replace

import discord

from adapters.discord.markup import SPOILER
from core.events import Person, Place, Post
from core.replies import Action, Button


def name_of(discord_id: int) -> str:
    return f"discord:{discord_id}"


def person_of(user: discord.User | discord.Member) -> Person:
    return Person(name_of(user.id), user.display_name, user.name)


def place_of(guild_id: int, channel_id: int, channel: object) -> Place:
    if isinstance(channel, discord.Thread):
        return Place(
            name_of(guild_id), str(channel_id), str(channel.parent_id), channel.is_private()
        )
    return Place(name_of(guild_id), str(channel_id))


def post_of(message: discord.Message, origin: str | None = None) -> Post:
    """A forward does not name its `origin`; `Forwards` finds it."""
    # An answer to a slash command comes through a webhook too, but relays nothing.
    relayed = message.webhook_id is not None and message.interaction_metadata is None
    by_bot = message.author.bot or relayed
    written = message.message_snapshots[0] if message.message_snapshots else message
    text, spoilers = SPOILER.subn(r"\1", written.content)
    author = name_of(message.author.id)
    return Post(
        str(message.id),
        author,
        text,
        by_bot,
        relayed,
        origin,
        has_spoiler=spoilers > 0,
        is_forward=bool(message.message_snapshots),
    )


def as_own(post: Post, message: discord.Message) -> Post:
    """The bot's own message, with its buttons."""
    items = (item for row in message.components for item in getattr(row, "children", ()))
    buttons = (Button(item.label, Action.decode(item.custom_id or "")) for item in items)
    return replace(post, is_own=True, buttons=tuple(buttons))


def shares_audience(guild: discord.Guild, source: Place, here: Place) -> bool:
    """Whether everybody who can read `here` can also read `source`. In doubt, no."""
    if source.channel == here.channel:
        return True
    origin, target = (guild.get_channel(int(at.parent or at.channel)) for at in (source, here))
    if origin is None or target is None or source.secluded:
        return False
    if getattr(origin, "nsfw", False) and not getattr(target, "nsfw", False):
        return False
    gates = _gates(origin)
    everyone = origin.permissions_for(guild.default_role)
    open_to_all = everyone.view_channel and everyone.read_message_history
    return (open_to_all and all(False not in gate for gate in gates.values())) or (
        gates == _gates(target)
    )


def _gates(channel: discord.abc.GuildChannel) -> dict[int, tuple[bool | None, bool | None]]:
    """The roles and members whose right to read this channel is set apart."""
    return {
        who.id: gate
        for who, rights in channel.overwrites.items()
        if (gate := (rights.read_messages, rights.read_message_history)) != (None, None)
    }
