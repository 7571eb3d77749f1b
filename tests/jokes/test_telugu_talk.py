"""The whole bot with its real Telugu makers, for a member who writes Tenglish."""

import io
import re

import pytest
from rich.console import Console

from adapters.console import ConsoleChat
from adapters.sql.store import SqlStore
from core.bot import Bot
from core.policy import Policy
from core.replies import Spoiler
from models.results import Reading
from models.suite import Models
from tests.platforms.loopback import Clock


class WithoutReader(Models):
    def read(self, utterances):
        return [Reading.blank() for _ in utterances]


@pytest.fixture
async def ask():
    store, screen, clock = await SqlStore.open("sqlite://"), io.StringIO(), Clock()
    bot = Bot(WithoutReader(), store, Policy(), clock)
    chat = ConsoleChat(bot, Console(file=screen, width=400))

    async def ask(line):
        clock.skipped += 30
        start = screen.tell()
        await chat.enter(line)
        return screen.getvalue()[start:].lower()

    ask.bot = bot
    await ask("/joke pelli meeda oka joke cheppu")
    yield ask
    await bot.close(0)
    store.close()


@pytest.mark.parametrize("command", ["/joke", "/pun"])
async def test_an_english_word_does_not_change_the_members_language(ask, command):
    for topic in ("biryani", "traffic", "ugadi", "work from home", "Pushpa"):
        reply = await ask(f"{command} {topic}")
        assert topic.lower() in reply.replace("aa", "a")
        assert "inkokati" in reply
        assert not re.search("i like my|dorakaledu", reply)


async def test_the_bot_says_when_it_falls_back_to_the_wider_subject(ask):
    assert "anduke “janthuvulu” meeda" in await ask("/joke giraffe")


async def test_a_word_blocked_in_english_stays_out(ask):
    await ask("/settings block balance")
    assert "balance" not in (await ask("/pun atm")).replace("block balance", "")


async def test_inline_mode_offers_telugu_puns(ask):
    replies = await ask.bot.search("console:somebody", "ఉగాది")
    puns = [reply.parts[0] for reply in replies if isinstance(reply.parts[-1], Spoiler)]
    assert len(puns) == 3
    assert all("ఉగాది" in pun for pun in puns)
