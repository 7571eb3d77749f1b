"""Plain requests, member jokes, the game and scheduled posts, in the terminal."""

import io

import pytest
from rich.console import Console

from adapters.console import ConsoleChat
from adapters.sql.store import SqlStore
from core.bot import Bot
from core.memory import DAY
from core.policy import Policy
from tests.core.scripted import ScriptedModels
from tests.platforms.loopback import Clock


@pytest.fixture
async def typed():
    store, clock, screen = await SqlStore.open("sqlite://"), Clock(), io.StringIO()
    bot = Bot(ScriptedModels(), store, Policy(), clock)
    chat = ConsoleChat(bot, Console(file=screen, soft_wrap=True))

    async def typed(*lines, after=0):
        clock.skipped += after
        start = len(screen.getvalue())
        for line in lines:
            await chat.enter(line)
        return screen.getvalue()[start:]

    yield typed
    await bot.close(0)
    store.close()


async def test_requests_and_member_jokes(typed):
    assert "my tea" in await typed("asha: @navvu tell me a joke about tea")
    assert "my tea" in await typed("ravi: ^2 another")
    assert "Asha" in await typed("/joke @asha")
    assert "left out" in await typed("ravi: /optout", "/joke ravi")


async def test_a_round(typed):
    assert "Got it" in await typed("/game tea", "asha: !1", "asha: cold")
    assert ") cold" in await typed("!2")
    assert "🗳 · cold · asha" in await typed("ravi: !1", "!3")


async def test_scheduled_posts_and_the_winner(typed):
    await typed("/tagging on", "asha: so funny", "/daily 9:00 UTC")
    assert "asha: so funny" in await typed("/funniest")
    days = [await typed("", after=DAY / 12) for _ in range(12)]
    assert "".join(days).count("Joke of the day") == 1
