"""The real bot, with its real chat library and database, talking to a fake platform.

async with running("telegram", models, tmp_path) as world:
    assert "tea" in (await world.command("/joke tea")).text
"""

import asyncio
import os
from contextlib import asynccontextmanager, chdir
from datetime import datetime
from unittest.mock import patch

from bots.serve import Server
from bots.settings import load_settings
from tests.platforms.fake_discord import FakeDiscord
from tests.platforms.fake_telegram import FakeTelegram
from tests.platforms.loopback import ADMIN, ASHA, HERE, Clock, until

FAKES = {"telegram": FakeTelegram, "discord": FakeDiscord}
LONGEST_WAIT = 15


def environment_in(folder, *fakes, **variables):
    """Everything a bot needs to reach the fakes, and nothing from the developer's own shell."""
    base = {
        "NAVVU_STORAGE__SQLITE_FILE": str(folder / "navvu.db"),
        "NAVVU_DEFAULTS__COOLDOWN_SECONDS": "0",
        "NAVVU_TELEGRAM__REQUIRE_CONSENT": "false",  # An empty value brings back the default.
    }
    return base | {key: value for f in fakes for key, value in f.environment.items()} | variables


def settings_from(folder, environment):
    with patch.dict(os.environ, environment, clear=True), chdir(folder):
        return load_settings()


class World:
    """Each action waits until the bot has finished with it."""

    def __init__(self, fake, models, folder):
        self.fake = fake
        self.models = models
        self.clock = fake.clock
        self.folder = folder
        self.server = None

    async def start(self, **variables):
        settings = settings_from(self.folder, environment_in(self.folder, self.fake, **variables))
        server = Server(settings, self.models, self.models.warm_up, self.clock)
        self.server = await server.__aenter__()
        if not settings.telegram.webhook_url:
            await self.fake.delivered()

    async def stop(self):
        server, self.server = self.server, None
        if server:
            await server.__aexit__()

    async def restart(self, **variables):
        await self.stop()
        await self.start(**variables)

    async def connected(self):
        await until(lambda: all(platform.connected for platform in self.server.platforms))
        await self.settle()

    async def settle(self):
        await self.fake.delivered()
        await asyncio.wait_for(self.server.bot.settle(), 120)

    async def outcome(self, act, *args, **kwargs):
        """What the bot showed in answer to an action of the fake's, if anything."""
        before = len(self.fake.shown)
        act(*args, **kwargs)
        await self.settle()
        answers = self.fake.shown[before:]
        assert len(answers) <= 1, answers
        return answers[0] if answers else None

    async def command(self, text, by=ASHA, room=HERE, **details):
        return await self.outcome(self.fake.command, text, by, room, **details)

    async def admin(self, text, room=HERE):
        return await self.command(text, ADMIN, room)

    async def press(self, shown, label, by=ASHA):
        return await self.outcome(self.fake.press, shown, shown.buttons[label], by)

    async def say(self, text, by=ASHA, room=HERE, **details):
        said = self.fake.say(text, by, room, **details)
        await self.settle()
        return said

    async def ask(self, text, by=ASHA, room=HERE, **details):
        """The answer to an ordinary message."""
        return await self.outcome(self.fake.say, text, by, room, **details)

    async def is_tagged(self, text=None, by=ASHA, room=HERE, **details):
        """By default a new joke each time, since one that is told again gets no tag."""
        said = await self.say(text or self.new_joke(), by, room, **details)
        await self.wait(LONGEST_WAIT)
        return bool(said.reactions)

    def new_joke(self):
        return f"funny {next(self.fake.serial)} {next(self.fake.serial)}x"

    async def wait(self, seconds):
        self.clock.skipped += seconds
        await self.settle()

    @property
    def bots(self):
        return [self.server.bot]

    async def posts_at(self, moment):
        """What the bot posts by itself once the clock is set to an ISO time."""
        before = len(self.fake.shown)
        self.clock.skipped += datetime.fromisoformat(moment).timestamp() - self.clock()
        for bot in self.bots:
            bot.tick()
        await self.settle()
        return self.fake.shown[before:]

    async def laugh(self, said, by, emoji="🤣", added=True):
        await self.outcome(self.fake.react, said, emoji, by, added)


@asynccontextmanager
async def running(platform, models, folder, **variables):
    async with FAKES[platform](Clock()) as fake:
        world = World(fake, models, folder)
        try:
            await world.start(**variables)
            yield world
        finally:
            await world.stop()
