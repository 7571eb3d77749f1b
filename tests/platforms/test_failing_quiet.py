"""What the bot could not read may have been grave, or sympathy for what it laughed at."""

from contextlib import asynccontextmanager
from unittest.mock import patch

import pytest

from core.ports import StoreError
from models.runtime.errors import ModelError
from tests.platforms.loopback import ASHA, ELSEWHERE, MEENA, RAVI, until
from tests.platforms.test_second_thoughts import is_ranked, scroll_away

MINUTE = 60


def failing(world, method):
    return patch.object(world.server.store, method, side_effect=StoreError("It is down."))


@asynccontextmanager
async def outage(world):
    with failing(world, "run"):
        yield
        await world.settle()


@asynccontextmanager
async def overload(world):
    """The queue holds two, so what is sent inside is pushed out by two pictures."""
    world.models.entered["read"].clear()
    world.models.hold("read")
    world.fake.say("first", ASHA, ELSEWHERE)
    await world.fake.delivered()
    await until(world.models.entered["read"].is_set)
    yield
    for _ in range(2):
        world.fake.say("plain", MEENA)
    await world.fake.delivered()
    world.models.release()
    await world.settle()


@pytest.fixture(params=[outage, overload])
async def losing(request, tagging):
    await tagging.admin("/tagging on", room=ELSEWHERE)
    await tagging.restart(NAVVU_LIMITS__TAGGING_QUEUE="2")
    return lambda: request.param(tagging)


async def test_lost_news_pauses_for_as_long_as_news_that_was_read(tagging, losing):
    async with losing():
        tagging.fake.say("my dad died", ASHA)
    await tagging.wait(4 * MINUTE)
    joke = await tagging.say("so funny", by=RAVI)
    await tagging.laugh(joke, MEENA)
    await tagging.laugh(joke, ASHA)
    assert not joke.reactions
    await tagging.wait(2 * MINUTE)
    assert await tagging.is_tagged()


async def test_the_pause_outlasts_a_restart_until_an_admin_ends_it(tagging, losing):
    async with losing():
        tagging.fake.say("my dad died", ASHA)
    assert not await tagging.is_tagged(by=RAVI)
    await tagging.restart()
    assert not await tagging.is_tagged(by=RAVI)
    await tagging.admin("/tagging resume")
    assert await tagging.is_tagged(by=RAVI)


@pytest.mark.parametrize("how", ["words", "emoji", "objection"])
async def test_a_lost_answer_takes_the_laugh_back(tagging, losing, how):
    joke = await tagging.say("so funny")
    assert joke.reactions
    async with losing():
        if how == "words":
            tagging.fake.say("so sorry", RAVI)
        else:
            tagging.fake.react(joke, *(("😢", RAVI) if how == "emoji" else ("👎", ASHA)), True)
    assert not joke.reactions
    await tagging.wait(MINUTE)
    assert not await is_ranked(tagging)


async def test_a_lost_reply_takes_back_a_laugh_that_has_scrolled_away(tagging):
    joke = await tagging.say("so funny")
    await scroll_away(tagging)
    async with outage(tagging):
        tagging.fake.say("so sorry", RAVI, reply_to=joke)
    assert not joke.reactions


async def test_a_lost_laugh_stops_nothing(tagging, losing):
    joke = await tagging.say("so funny")
    async with losing():
        tagging.fake.react(joke, "🤣", RAVI, True)
    assert joke.reactions
    assert await tagging.is_tagged()


async def test_a_pause_that_cannot_be_stored_holds_all_the_same(tagging):
    joke = await tagging.say("so funny")
    with failing(tagging, "pause"):
        await tagging.say("so sorry", by=RAVI)
        assert not joke.reactions
        await tagging.wait(2 * MINUTE)
        assert not await tagging.is_tagged(by=MEENA)
    assert not await tagging.is_tagged(by=MEENA)


async def test_the_pause_is_stored_though_nobody_writes_again(tagging, losing):
    async with losing():
        tagging.fake.say("my dad died", ASHA)
    await tagging.wait(10)
    await tagging.restart()
    assert "End the pause" in (await tagging.command("/tagging")).buttons
    assert not await tagging.is_tagged(by=RAVI)


async def test_an_admin_ends_a_pause_that_is_not_stored_yet(tagging):
    async with outage(tagging):
        tagging.fake.say("my dad died", ASHA)
    await tagging.admin("/tagging resume")
    await tagging.wait(10)
    assert await tagging.is_tagged(by=RAVI)


async def test_a_chat_that_is_not_read_gets_no_pause(world):
    async with outage(world):
        world.fake.say("hello", ASHA)
    await world.wait(10)
    assert "End the pause" not in (await world.admin("/tagging on")).buttons
    assert await world.is_tagged(by=RAVI)


async def test_a_model_fault_makes_nothing_of_a_member_who_opted_out(tagging):
    await tagging.admin("/tagging on", room=ELSEWHERE)
    await tagging.command("/optout", by=RAVI)
    joke = await tagging.say("so funny")
    tagging.models.entered["read"].clear()
    tagging.models.hold("read")
    tagging.fake.say("first", ASHA, ELSEWHERE)
    await tagging.fake.delivered()
    await until(tagging.models.entered["read"].is_set)
    tagging.fake.say("hello", RAVI)
    tagging.fake.react(joke, "😢", RAVI, True)
    tagging.fake.say("second", ASHA, ELSEWHERE)
    await tagging.fake.delivered()
    with patch.object(tagging.models, "read", side_effect=ModelError("It is damaged.")):
        tagging.models.release()
        await tagging.settle()
    assert joke.reactions
    assert await tagging.is_tagged()
    assert not await tagging.is_tagged(room=ELSEWHERE)


@pytest.mark.parametrize(("emoji", "member"), [("👎", RAVI), ("😢", ASHA)])
async def test_a_lost_reaction_does_no_more_than_a_seen_one(tagging, losing, emoji, member):
    joke = await tagging.say("so funny", by=ASHA)
    await tagging.laugh(joke, MEENA)
    async with losing():
        tagging.fake.react(joke, emoji, member, True)
    await tagging.wait(MINUTE)
    assert joke.reactions
    assert await is_ranked(tagging)
    assert await tagging.is_tagged()


@pytest.mark.parametrize(("emoji", "member"), [("👎", ASHA), ("😢", RAVI)])
async def test_a_lost_reaction_takes_back_a_laugh_that_has_scrolled_away(tagging, emoji, member):
    joke = await tagging.say("so funny", by=ASHA)
    await scroll_away(tagging)
    async with outage(tagging):
        tagging.fake.react(joke, emoji, member, True)
    assert not joke.reactions


async def test_one_member_cannot_keep_a_chat_paused_by_flooding_it(tagging):
    await tagging.admin("/tagging on", room=ELSEWHERE)
    await tagging.restart(NAVVU_LIMITS__TAGGING_QUEUE="2")
    for _ in range(10):
        await tagging.wait(4 * MINUTE)
        async with overload(tagging):
            tagging.fake.say("plain", MEENA)
    assert not await tagging.is_tagged(by=MEENA)
    assert await tagging.is_tagged(by=RAVI)
