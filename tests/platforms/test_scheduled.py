"""/daily and /weekly, on both platforms. 3 January 2031 is a Friday."""

import asyncio

import discord
import pytest

from core import bot
from models.runtime.errors import ModelError
from tests.platforms.loopback import ASHA, HERE, MEENA, RAVI, SIDE, Room, until
from tests.platforms.test_group_features import stored


@pytest.fixture
async def friday(world):
    await world.connected()
    assert await world.posts_at("2031-01-03T00:00Z") == []
    return world


async def test_the_joke_of_the_day_comes_once_at_the_local_time(friday):
    assert "is off" in (await friday.command("/daily")).text
    assert "Only an admin" in (await friday.command("/daily 9:00 UTC")).text
    assert "09:00 (Asia/Kolkata)" in (await friday.admin("/daily 9am kolkata", SIDE)).text
    assert "another channel" in (await friday.command("/daily")).text
    assert await friday.posts_at("2031-01-03T03:29Z") == []
    (first,) = await friday.posts_at("2031-01-03T03:30:01Z")
    assert (first.text[:25], first.room) == ("Joke of the day\nI like my", SIDE)
    assert "Noted" in (await friday.press(first, "👍")).text
    await friday.restart()
    await friday.connected()
    assert await friday.posts_at("2031-01-03T03:31Z") == []
    (second,) = await friday.posts_at("2031-01-04T03:31Z")
    assert second.text != first.text
    await friday.admin("/daily off")
    assert await friday.posts_at("2031-01-05T03:31Z") == []


async def test_the_running_bot_posts_without_being_prompted(friday, monkeypatch):
    await friday.admin("/daily 0:30 UTC")
    monkeypatch.setattr(bot, "_TIDY_SECONDS", 0.05)
    await friday.restart()
    friday.clock.skipped += 1800
    await until(lambda: "Joke of the day" in friday.fake.shown[-1].text)
    await asyncio.sleep(0.2)
    assert len(friday.fake.shown) == 2


async def test_a_change_of_the_clocks_neither_drops_nor_repeats_a_post(friday):
    await friday.posts_at("2031-03-08T12:00Z")
    await friday.admin("/daily 2:30 America/New_York")
    for moment, count in (("09T06:59", 0), ("09T07:31", 1), ("10T06:29", 0), ("10T06:31", 1)):
        assert len(await friday.posts_at(f"2031-03-{moment}Z")) == count
    await friday.posts_at("2031-11-01T12:00Z")
    await friday.admin("/daily 1:30")
    for moment, count in (("02T05:31", 1), ("02T06:31", 0), ("03T05:31", 0), ("03T06:31", 1)):
        assert len(await friday.posts_at(f"2031-11-{moment}Z")) == count
    for moment in ("03T06:00", "03T06:31"):  # The machine's own clock is put back.
        assert await friday.posts_at(f"2031-11-{moment}Z") == []


async def test_a_post_waits_out_a_pause_and_is_skipped_when_too_late(friday):
    await friday.admin("/tagging on")
    await friday.admin("/daily 0:02 UTC")
    await friday.say("my dad died", RAVI, SIDE)
    assert await friday.posts_at("2031-01-03T00:02:01Z") == []
    assert len(await friday.posts_at("2031-01-03T01:00Z")) == 1
    assert await friday.posts_at("2031-01-04T03:11Z") == []
    assert len(await friday.posts_at("2031-01-09T00:20Z")) == 1


async def test_a_post_waits_for_the_models_and_for_room_under_the_limit(friday):
    await friday.restart(NAVVU_LIMITS__CHAT_COMMANDS_PER_MINUTE="1")
    await friday.connected()
    await friday.admin("/daily 0:01 UTC")
    await friday.posts_at("2031-01-03T00:00:30Z")
    friday.clock.skipped += 40
    await friday.command("/joke tea")
    assert await friday.posts_at("2031-01-03T00:01:20Z") == []
    friday.models.faults["joke"] = ModelError("Not downloaded yet.")
    assert await friday.posts_at("2031-01-03T00:03Z") == []
    assert len(await friday.posts_at("2031-01-03T00:04Z")) == 1


async def test_the_best_of_shows_the_weeks_winner_and_skips_an_empty_week(friday):
    assert "only while tagging" in (await friday.admin("/weekly Sunday 6pm UTC")).text
    await friday.admin("/tagging on")
    await friday.admin("/language te")
    best = await friday.say("so very funny", RAVI, SIDE)
    await friday.laugh(best, ASHA)
    await friday.say("funny too", MEENA)
    await friday.command("/optout", MEENA)
    assert await friday.posts_at("2031-01-04T18:01Z") == []
    (post,) = await friday.posts_at("2031-01-05T18:01Z")
    assert post.text.startswith("ఈ వారం బెస్ట్\n1. మెసేజ్ · Ravi · 2 🤣\n\n")
    assert not post.pings
    assert friday.fake.forwards == [(best, HERE)]
    assert "very" not in stored(friday)
    assert await friday.posts_at("2031-01-12T18:01Z") == []


async def test_a_chat_that_was_left_gets_no_post(friday):
    await friday.admin("/daily 9:00 UTC")
    await friday.outcome(friday.fake.remove_bot)
    assert await friday.posts_at("2031-01-03T09:01Z") == []


async def test_a_bad_time_or_zone_is_explained(friday):
    for typed in ("daily 25:00 UTC", "daily 13pm UTC", "daily sun 9 UTC", "daily soon"):
        assert "/daily 9:00" in (await friday.admin(f"/{typed}")).text
    for typed in ("weekly 9:00 UTC", "weekly someday 9:00 UTC"):
        assert "/weekly sun" in (await friday.admin(f"/{typed}")).text
    for zone in ("", "Mars/Olympus", "../zone.tab", "Etc/GMT+5"):
        assert "time zone after" in (await friday.admin(f"/daily 9:00 {zone}")).text
    assert "is off" in (await friday.admin("/daily")).text


@pytest.mark.parametrize("platform", ["discord"])
async def test_discords_permissions_hold(friday):
    await friday.admin("/tagging on")
    await friday.admin("/weekly fri 1:00 UTC")
    await friday.say("so funny", RAVI, Room(channel="staff"))
    assert await friday.posts_at("2031-01-03T01:01Z") == []
    friday.fake.gateway.permissions &= ~discord.Permissions(send_messages=True).value
    await friday.restart()
    await friday.connected()
    assert "Send Messages" in (await friday.admin("/daily 9:00")).text
