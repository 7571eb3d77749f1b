"""Two bots on one database and one fake platform."""

import asyncio
import itertools
from contextlib import asynccontextmanager

import aiohttp

from tests.core.scripted import ScriptedModels
from tests.platforms.loopback import Clock, free_port, until
from tests.platforms.world import FAKES, World


class Replicas(World):
    """On Discord both get every event. Telegram's webhook calls go to each in turn."""

    def __init__(self, fake, folder):
        super().__init__(fake, None, folder)
        self.worlds = [World(fake, ScriptedModels(), folder) for _ in range(2)]
        self.ports = [free_port(), free_port()]
        self._turns = itertools.cycle(self.ports)

    @property
    def bots(self):
        return [world.server.bot for world in self.worlds]

    async def settle(self):
        if self.fake.name == "discord":
            await self.fake.delivered()
        while getattr(self.fake, "updates", None):
            url = f"http://127.0.0.1:{next(self._turns)}/hook"
            headers = {"X-Telegram-Bot-Api-Secret-Token": "sesame"}
            update = self.fake.updates[0]
            async with aiohttp.request("POST", url, json=update, headers=headers) as response:
                if response.status != 503:
                    del self.fake.updates[0]
        await asyncio.gather(*(bot.settle() for bot in self.bots))


@asynccontextmanager
async def two_replicas(platform, database_url, folder):
    async with FAKES[platform](Clock()) as fake:
        both = Replicas(fake, folder)
        try:
            for world, port in zip(both.worlds, both.ports, strict=True):
                variables = {"DATABASE_URL": database_url, "NAVVU_HTTP__PORT": str(port)}
                if platform == "telegram":
                    variables["NAVVU_TELEGRAM__WEBHOOK_URL"] = "http://127.0.0.1/hook"
                    variables["TELEGRAM_WEBHOOK_SECRET"] = "sesame"
                await world.start(**variables)
                await until(lambda w=world: w.server.platforms[0].connected)
            yield both
        finally:
            for world in both.worlds:
                await world.stop()
