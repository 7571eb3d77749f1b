"""`navvu run`: every platform that has a token, in one process."""

import asyncio
import logging
import signal
import sys
import time
from collections.abc import Callable, Mapping
from contextlib import AsyncExitStack, suppress
from typing import NoReturn
from urllib.parse import urlsplit

from aiohttp.typedefs import Handler

from adapters import web
from adapters.platform import Platform, PlatformError
from adapters.sql.store import SqlStore
from bots import wiring
from bots.heap import Heap
from bots.lifecycle import WarmUp, keep_connected, leave, watch_loop_lag
from bots.logs import configure_logging
from bots.settings import Settings, SettingsError
from core.bot import Bot
from core.memory import Clock
from core.ports import Models, StoreError

log = logging.getLogger(__name__)

_DRAIN_SECONDS = 25  # Hosts send SIGKILL 30 s after SIGTERM.
_PING_SECONDS = 3
# A reply gives up the GIL dozens of times, and by default waits 5 ms each time behind a model.
_SWITCH_SECONDS = 0.0005


def run(settings: Settings) -> NoReturn:
    """Serve until SIGTERM or Ctrl-C, then exit the process: with 1 if nothing could be served."""
    models = wiring.build_models(settings, is_server=True)
    run_with(settings, models, models.warm_up)


def run_with(settings: Settings, models: Models, warm_up: Callable[[], None]) -> NoReturn:
    configure_logging(settings.log_level, wiring.secrets(settings))
    sys.setswitchinterval(_SWITCH_SECONDS)
    heap = Heap()
    heap.start_tidying()

    def load() -> None:
        warm_up()
        heap.note_loaded()

    async def main() -> bool:
        stop = _stop_signal()
        async with Server(settings, models, load) as server:
            return await server.serve_until(stop)

    try:
        stopped = asyncio.run(main())
    except (SettingsError, StoreError, PlatformError) as error:
        log.error("%s", error)
        stopped = False
    leave(0 if stopped else 1)


def _stop_signal() -> asyncio.Event:
    loop, stop = asyncio.get_running_loop(), asyncio.Event()

    def on_signal(*_: object) -> None:
        if not loop.is_closed():
            loop.call_soon_threadsafe(stop.set)

    # Unlike the loop's own handlers, these outlast it, and so cover a signal that is repeated.
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, on_signal)
    return stop


class Server:
    """A running bot. Leaving the context finishes the replies in flight, then disconnects."""

    def __init__(
        self,
        settings: Settings,
        models: Models,
        warm_up: Callable[[], None],
        clock: Clock = time.time,
    ) -> None:
        self._settings = settings
        self._models = models
        self._load_models = warm_up
        self._clock = clock
        self._webhooks: dict[str, Handler] = {}
        self.platforms: list[Platform] = []

    async def __aenter__(self) -> "Server":
        settings = self._settings
        if not settings.environment.telegram_token and not settings.environment.discord_token:
            raise SettingsError(wiring.NO_TOKEN)
        if warning := wiring.disposable_disk_warning(settings):
            log.warning("%s", warning)
        async with AsyncExitStack() as stack:
            self.store = await SqlStore.open(wiring.database_url(settings))
            stack.callback(self.store.close)
            self.bot = Bot(self._models, self.store, wiring.build_policy(settings), self._clock)
            self._add_platforms()
            self._warm_up = WarmUp(self._load_models)
            stack.callback(self._warm_up.stop)
            if address := wiring.http_address(settings):
                await stack.enter_async_context(web.listen(*address, self._health, self._webhooks))
            self._connections = [asyncio.create_task(keep_connected(p)) for p in self.platforms]
            chores = (self.bot.keep_tidy(), watch_loop_lag())
            self._chores = [asyncio.create_task(chore) for chore in chores]
            self._opened = stack.pop_all()
        return self

    async def __aexit__(self, *_: object) -> None:
        log.info("Stopping.")
        async with self._opened:
            for platform in self.platforms:
                platform.stop_listening()
            await self.bot.close(_DRAIN_SECONDS)
            tasks = [*self._connections, *self._chores]
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)
            for platform in self.platforms:
                await platform.close()

    async def serve_until(self, stop: asyncio.Event) -> bool:
        """True when asked to stop; False when every platform has given up."""
        waits = [asyncio.create_task(w) for w in (stop.wait(), asyncio.wait(self._connections))]
        await asyncio.wait(waits, return_when=asyncio.FIRST_COMPLETED)
        for wait in waits:
            wait.cancel()
        return stop.is_set()

    def _add_platforms(self) -> None:
        # A platform that is not in use costs no import and no memory.
        emoji = self._settings.defaults.emoji
        if telegram := wiring.telegram_options(self._settings):
            from adapters.telegram import api as telegram_api
            from adapters.telegram.adapter import TelegramAdapter

            telegram_api.check_emoji(emoji)
            adapter = TelegramAdapter(telegram, self.bot)
            self.platforms.append(adapter)
            if telegram.webhook_url:
                self._webhooks[urlsplit(telegram.webhook_url).path or "/"] = adapter.webhook
        if discord := wiring.discord_options(self._settings):
            from adapters.discord import api as discord_api
            from adapters.discord.adapter import DiscordAdapter

            discord_api.check_emoji(emoji)
            self.platforms.append(DiscordAdapter(discord, self.bot))

    async def _health(self) -> tuple[bool, Mapping[str, object]]:
        """Healthy while it can answer somebody: a restart would not help the rest."""
        database = False
        with suppress(StoreError, TimeoutError):
            await asyncio.wait_for(self.store.ping(), _PING_SECONDS)
            database = True
        connected = {platform.name: platform.connected for platform in self.platforms}
        details = {"database": database, "models": self._warm_up.done, **connected}
        problems = {each.name: each.problem for each in self.platforms if each.problem}
        working = any(each.connected and not each.problem for each in self.platforms)
        return database and working, details | ({"problems": problems} if problems else {})
