"""The Bot API client, and what to do when a call fails."""

import asyncio
import warnings
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from datetime import timedelta
from functools import cache
from ssl import SSLContext
from typing import Any, TypeVar

import httpx
import telegram
from telegram.constants import ReactionEmoji
from telegram.error import (
    BadRequest,
    EndPointNotFound,
    InvalidToken,
    NetworkError,
    RetryAfter,
    TelegramError,
)
from telegram.request import HTTPXRequest

from adapters.platform import PlatformError, Unreachable
from models.text.words import bare_emoji

# Listed in full, because leaving the list out reuses whichever one the bot had before.
UPDATE_KINDS = (
    "message",
    "edited_message",
    "callback_query",
    "inline_query",
    "message_reaction",
    "my_chat_member",
)
REACTIONS = {bare_emoji(emoji.value): emoji.value for emoji in ReactionEmoji}

_POLL_SECONDS = 25
_RETRY_SECONDS = (0.5, 2, 5)
_MAX_FLOOD_WAIT_SECONDS = 65

Json = dict[str, Any]
Result = TypeVar("Result")


@dataclass(frozen=True)
class TelegramOptions:
    token: str = field(repr=False)
    api_url: str
    webhook_url: str | None = None
    webhook_secret: str | None = field(default=None, repr=False)


@cache
def _certificates() -> SSLContext:
    """Slow to load, so every connection pool shares one copy."""
    return httpx.create_ssl_context()


class Api(telegram.Bot):
    def __init__(self, options: TelegramOptions) -> None:
        # The library would rather parse the answers that `_unparsed` asks for.
        warnings.filterwarnings("ignore", r"Please use 'Bot\.get(Updates|Chat)'")
        shared = {"verify": _certificates()}
        super().__init__(
            options.token,
            base_url=f"{options.api_url}/bot",
            base_file_url=f"{options.api_url}/file/bot",
            request=HTTPXRequest(32, read_timeout=15, pool_timeout=10, httpx_kwargs=shared),
            get_updates_request=HTTPXRequest(1, httpx_kwargs=shared),
        )

    async def log_in(self) -> None:
        try:
            await self.initialize()
        except TelegramError as error:
            raise explain(error) from None

    async def poll(self, offset: int) -> list[Json]:
        """Unparsed updates: `get_updates` would fail for good on one that it cannot parse."""
        wanted = {"offset": offset, "timeout": _POLL_SECONDS, "allowed_updates": UPDATE_KINDS}
        return await self._unparsed("getUpdates", wanted, read_timeout=_POLL_SECONDS + 10)

    async def reactions_in(self, chat_id: int) -> set[str]:
        """Unparsed too: `get_chat` reads no list (all allowed) as an empty one (none allowed)."""
        listed = (await self._unparsed("getChat", {"chat_id": chat_id})).get("available_reactions")
        if listed is None:
            return set(REACTIONS)
        return {bare_emoji(each["emoji"]) for each in listed if "emoji" in each}

    async def _unparsed(self, method: str, fields: Json, **options: Any) -> Any:
        try:
            return await self.do_api_request(method, fields, **options)
        except EndPointNotFound:  # How the library reports a token that has been revoked.
            raise InvalidToken from None


def explain(error: TelegramError) -> PlatformError | Unreachable:
    """The library's own message for a bad token quotes the token."""
    if isinstance(error, InvalidToken):
        return PlatformError("Telegram rejected TELEGRAM_TOKEN; copy it again from BotFather.")
    return Unreachable(f"Telegram cannot be reached ({type(error).__name__}).")


def check_emoji(emoji: str) -> None:
    if bare_emoji(emoji) not in REACTIONS:
        raise PlatformError(f"defaults.emoji: Telegram has no {emoji} reaction; 🤣 and 😁 work.")


def flood_wait(error: RetryAfter) -> float:
    wait = error.retry_after
    return wait.total_seconds() if isinstance(wait, timedelta) else wait


async def persist(call: Callable[[], Awaitable[Result]]) -> Result:
    """Try a call again after a flood wait or a fault, unless it may have got through."""
    for pause in _RETRY_SECONDS:
        try:
            return await call()
        except RetryAfter as error:
            if flood_wait(error) > _MAX_FLOOD_WAIT_SECONDS:
                raise
            await asyncio.sleep(flood_wait(error))
        except NetworkError as error:
            if isinstance(error, BadRequest) or _answer_was_lost(error):
                raise
            await asyncio.sleep(pause)
    return await call()


def _answer_was_lost(error: NetworkError) -> bool:
    never_sent = httpx.ConnectError | httpx.ConnectTimeout | httpx.PoolTimeout
    cause = error.__cause__
    return isinstance(cause, httpx.HTTPError) and not isinstance(cause, never_sent)
