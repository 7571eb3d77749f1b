"""Logging in to Discord, and what the bot asks of it."""

import unicodedata
from dataclasses import dataclass, field

import aiohttp
import discord
from discord.gateway import DiscordWebSocket
from discord.http import Route
from yarl import URL

from adapters.platform import PlatformError, Unreachable
from models.text.words import bare_emoji

# Replies to commands need no permission; these are for tagging.
PERMISSIONS = discord.Permissions(view_channel=True, add_reactions=True, read_message_history=True)
# Whatever it says outside a slash command needs these.
TO_SPEAK = discord.Permissions(send_messages=True, send_messages_in_threads=True)
FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)
BAD_TOKEN = "Discord rejected DISCORD_TOKEN; reset it on the Developer Portal's Bot page."

_SKIN_TONES = "\U0001f3fb\U0001f3fc\U0001f3fd\U0001f3fe\U0001f3ff"


@dataclass(frozen=True)
class DiscordOptions:
    token: str = field(repr=False)
    api_url: str
    gateway_url: str
    shard_count: int | None = None
    shard_ids: tuple[int, ...] | None = None


async def log_in(client: discord.Client, options: DiscordOptions) -> None:
    # discord.py keeps both addresses on its classes.
    Route.BASE = options.api_url
    DiscordWebSocket.DEFAULT_GATEWAY = URL(options.gateway_url)
    try:
        await client.login(options.token)
    except discord.LoginFailure:
        raise PlatformError(BAD_TOKEN) from None
    except FAILURES as error:
        raise unreachable(error) from None


def unreachable(error: Exception) -> Unreachable:
    return Unreachable(f"Discord cannot be reached ({type(error).__name__}).")


def may_read_messages(client: discord.Client) -> bool:
    flags = client.application_flags
    return flags.gateway_message_content or flags.gateway_message_content_limited


def is_emoji(text: str) -> bool:
    """Whether this is one pictograph. Emoji joined from several are not taken."""
    symbol = bare_emoji(text).rstrip(_SKIN_TONES)
    if len(symbol) != 1 or unicodedata.category(symbol) not in ("So", "Cn"):
        return False
    # Older symbols are emoji only if they are drawn wide, or are marked as such.
    return 0x1F300 <= ord(symbol) <= 0x1FAFF or (
        0x2300 <= ord(symbol) <= 0x2BFF
        and ("\ufe0f" in text or unicodedata.east_asian_width(symbol) == "W")
    )


def check_emoji(emoji: str) -> None:
    if not is_emoji(emoji):
        raise PlatformError(f"defaults.emoji: Discord has no {emoji} reaction; 🤣 and 😂 work.")
