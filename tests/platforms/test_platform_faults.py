"""Failures that either platform, or a model, can have."""

import asyncio

import pytest

from models.runtime.errors import ModelError
from tests.platforms.loopback import ASHA, ELSEWHERE, RAVI, Fault, until

DAY = 86_400


@pytest.mark.parametrize("trouble", ["flood", "server error", "dropped connection"])
async def test_a_reply_arrives_once_through_trouble(world, trouble):
    fake = world.fake
    fault = {"flood": fake.FLOOD, "server error": Fault(502), "dropped connection": Fault(None)}
    fake.faults[fake.REPLY].append(fault[trouble])
    assert "revenge" in (await world.command("/joke tea")).text
    assert "coffee" in (await world.command("/joke tea")).text
    assert not fake.faults[fake.REPLY]


async def test_a_repeated_delivery_is_handled_once_even_after_a_restart(tagging):
    fake = tagging.fake
    for act in (lambda: tagging.command("/joke tea"), lambda: tagging.say("so funny")):
        await act()
        assert await tagging.outcome(fake.repeat_last) is None
        await tagging.restart()
        assert await tagging.outcome(fake.repeat_last) is None
    assert len(fake.called(fake.REACT)) == 1


async def test_a_refused_reaction_is_routine_and_earns_no_point(tagging):
    fake = tagging.fake
    fake.faults[fake.REACT].append(fake.REACTION_REFUSED)
    assert not await tagging.is_tagged()
    fake.say("funny but gone", ASHA).deleted = True
    await tagging.settle()
    assert "No laughs" in (await tagging.command("/funniest")).text
    assert await tagging.is_tagged()
    assert len(fake.called(fake.REACT)) == 3


async def test_a_days_backlog_gets_no_late_reaction_and_loses_no_setting(tagging):
    fake = tagging.fake
    old = [fake.say("so funny", ASHA, age=DAY * n / 150 + 180) for n in range(150, 0, -1)]
    fake.command("/joke tea", ASHA, age=DAY / 2)
    for command in ("/optin", "/optout") * 16:
        fake.command(command, RAVI, age=DAY / 2)
    fake.say("my dad died", ASHA, age=200)
    await tagging.settle()
    assert not any(said.reactions for said in old)
    assert not any("tea" in shown.text for shown in fake.shown)
    assert not await tagging.is_tagged()
    tagging.clock.skipped += 1800
    assert not await tagging.is_tagged(by=RAVI)
    assert await tagging.is_tagged()


async def test_a_message_that_waited_for_the_reader_gets_no_late_reaction(tagging):
    tagging.models.hold("read")
    said = tagging.fake.say("so funny", ASHA)
    await tagging.fake.delivered()
    await until(tagging.models.entered["read"].is_set)
    tagging.clock.skipped += 300
    tagging.models.release()
    await tagging.settle()
    assert tagging.models.heard
    assert not said.reactions


async def test_a_model_that_fails_stops_nothing(tagging):
    tagging.models.faults = dict.fromkeys(("joke", "read"), ModelError("The download broke off."))
    assert "warming up" in (await tagging.command("/joke tea")).text
    assert not await tagging.is_tagged()
    tagging.clock.skipped += 361  # The message that went unread has paused the chat.
    assert "my tea" in (await tagging.command("/joke tea")).text
    assert await tagging.is_tagged()


async def test_stopping_finishes_the_replies_in_flight(world):
    world.models.hold("pun")
    world.fake.command("/pun bark", ASHA, ELSEWHERE)
    await world.fake.delivered()
    await until(world.models.entered["pun"].is_set)
    stopping = asyncio.create_task(world.stop())
    await asyncio.sleep(0.1)
    assert not stopping.done()
    world.models.release()
    await stopping
    assert "on bark" in world.fake.shown[-1].text
