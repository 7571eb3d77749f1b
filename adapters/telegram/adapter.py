"""Receives Telegram's updates, by long polling or through a webhook."""

import asyncio
import hmac
import logging
import time
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any

from aiohttp import web
from telegram import (
    BotCommand,
    BotCommandScopeAllPrivateChats,
    InlineQuery,
    InlineQueryResultArticle,
    InputTextMessageContent,
)
from telegram.constants import ParseMode
from telegram.error import BadRequest, Conflict, InvalidToken, RetryAfter, TelegramError

from adapters.platform import PlatformError
from adapters.telegram import render
from adapters.telegram.api import (
    UPDATE_KINDS,
    Api,
    Json,
    TelegramOptions,
    explain,
    flood_wait,
    persist,
)
from adapters.telegram.responder import NO_PREVIEW, TopicResponder, name_of
from adapters.telegram.updates import Translator
from core.bot import Bot
from core.events import Place
from core.features import MENU
from core.memory import HOUR, Recent
from core.wording import Wording
from models.languages import DEFAULT, PACKS

log = logging.getLogger(__name__)

_SECRET_HEADER = "X-Telegram-Bot-Api-Secret-Token"
_MAX_POLL_PAUSE_SECONDS = 30
# A poll costs as much as a dozen messages, so a stream is left to pile up. 100 is a full poll.
_STEADY_STREAM, _GATHER_SECONDS = range(4, 100), 0.03
_INLINE_CACHE_SECONDS = 5
_MOST_PASSES = 3  # After that, the replica that held the game is taken to be gone.


class TelegramAdapter:
    name = "telegram"
    problem = None

    def __init__(self, options: TelegramOptions, bot: Bot) -> None:
        self._options = options
        self._bot = bot
        self._api = Api(options)
        self._translator = Translator(self._api, bot.submit)
        self._listening = True
        self._offset = 0
        self._passes = Recent(time.time, HOUR, 10_000)
        self._errands: set[asyncio.Task[None]] = set()
        self.connected = False
        bot.outlets.add(self._outlet)

    async def run(self) -> None:
        try:
            await self._api.log_in()
            self._start_errand(self._publish_menus())
            await (self._await_webhook() if self._options.webhook_url else self._poll())
        except TelegramError as error:
            raise explain(error) from None
        finally:
            self.connected = False
            for errand in self._errands:
                errand.cancel()

    async def close(self) -> None:
        await self._api.shutdown()

    def stop_listening(self) -> None:
        self._listening = False

    async def webhook(self, request: web.Request) -> web.Response:
        given = request.headers.get(_SECRET_HEADER, "").encode(errors="replace")
        secret = self._options.webhook_secret
        if not secret or not hmac.compare_digest(given, secret.encode()):
            raise web.HTTPForbidden
        try:
            update = await request.json()
        except ValueError:
            raise web.HTTPBadRequest from None
        if not self.connected or not self._listening:
            raise web.HTTPServiceUnavailable  # Telegram will deliver it again.
        if not self._take(update, may_pass=True):
            raise web.HTTPServiceUnavailable
        return web.Response()

    def _outlet(self, place: Place) -> TopicResponder | None:
        is_ours = self.connected and self._listening and place.chat.startswith(f"{self.name}:")
        return TopicResponder(self._api, self._bot.submit, place) if is_ours else None

    async def _await_webhook(self) -> None:
        url, secret = self._options.webhook_url or "", self._options.webhook_secret
        try:
            await persist(
                lambda: self._api.set_webhook(
                    url, allowed_updates=UPDATE_KINDS, secret_token=secret
                )
            )
        except BadRequest as error:
            raise PlatformError(
                f"Telegram refused telegram.webhook_url: {error.message}."
            ) from None
        log.info("Telegram: @%s is taking updates through its webhook.", self._api.username)
        self.connected = True
        await asyncio.Future()

    async def _poll(self) -> None:
        await persist(self._api.delete_webhook)
        log.info("Telegram: @%s is polling.", self._api.username)
        self.connected = True
        pause = 0.25
        while self._listening:
            try:
                updates = await self._api.poll(self._offset)
            except InvalidToken:
                raise
            except TelegramError as error:
                self.connected = False
                if isinstance(error, Conflict):
                    log.warning("Another process is taking this Telegram bot's updates.")
                else:
                    log.warning("%s", explain(error))
                await asyncio.sleep(flood_wait(error) if isinstance(error, RetryAfter) else pause)
                pause = min(pause * 2, _MAX_POLL_PAUSE_SECONDS)
                continue
            self.connected, pause = True, 0.25
            # Updates left unconfirmed at shutdown go to the next process.
            for update in updates:
                if self._listening:
                    self._offset = update["update_id"] + 1
                    self._take(update)
                    await asyncio.sleep(0)  # A full batch at once would stall the loop.
            if len(updates) in _STEADY_STREAM:
                await asyncio.sleep(_GATHER_SECONDS)
        await asyncio.Future()

    def _take(self, update: Json, may_pass: bool = False) -> bool:
        """False if it is left for Telegram to deliver again, perhaps to another replica."""
        try:
            if "inline_query" in update:
                query = InlineQuery.de_json(update["inline_query"], self._api)
                self._start_errand(self._answer_inline(query))
                return True
            found = list(self._translator.translate(update))
            if may_pass and any(map(self._bot.is_elsewhere, found)):
                passes = self._passes[update["update_id"]] = (
                    self._passes.get(update["update_id"], 0) + 1
                )
                if passes <= _MOST_PASSES:
                    return False
            for event in found:
                self._bot.submit(event)
        except Exception:
            log.exception("Skipped a Telegram update that could not be read.")
        return True

    def _start_errand(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._errands.add(task)
        task.add_done_callback(self._errands.discard)

    async def _answer_inline(self, query: InlineQuery) -> None:
        replies = await self._bot.search(name_of(query.from_user.id), query.query)
        results = [
            InlineQueryResultArticle(
                str(number),
                " ".join(render.plain(reply).split()),
                InputTextMessageContent(
                    render.html(reply), ParseMode.HTML, link_preview_options=NO_PREVIEW
                ),
            )
            for number, reply in enumerate(replies)
        ]
        with suppress(TelegramError):  # The member has typed on, or given up.
            await query.answer(results, cache_time=_INLINE_CACHE_SECONDS, is_personal=True)

    async def _publish_menus(self) -> None:
        try:
            for pack in PACKS:
                say, language = Wording(pack.code), None if pack.code == DEFAULT else pack.code
                for scope in (None, BotCommandScopeAllPrivateChats()):
                    menu = [
                        BotCommand(command.name, command.about(say))
                        for command in MENU
                        if not (scope and command.groups_only)
                    ]
                    await self._api.set_my_commands(menu, scope, language)
        except TelegramError as error:
            log.warning("Telegram's command menu was not updated (%s).", type(error).__name__)
