"""Jokes about members, on both platforms."""

import re

import pytest

from tests.platforms.fake_telegram import user
from tests.platforms.loopback import ADMIN, ASHA, ELSEWHERE, MEENA, NAMES, PRIVATE, RAVI
from tests.platforms.test_group_features import stored


async def test_me_a_mention_and_a_first_name_get_a_joke_that_pings_nobody(world):
    await world.say("hello", RAVI)
    mention = world.fake.mention_of(RAVI)
    for typed, name in (("me", "Asha"), (mention, "Ravi"), ("priya", "Priya"), ("@kim_9", "Kim")):
        joke = await world.command(f"/joke {typed}")
        assert name in joke.text
        assert "I like my" not in joke.text
        assert not joke.pings
        assert name in (await world.press(joke, "Another", MEENA)).text
    assert "Ravi" in (await world.ask(f"navvu tell me a joke about {mention}")).text
    assert not world.models.heard


async def test_a_pun_on_a_name_features_its_owner_unless_they_opted_out(world):
    assert "Ravi" in (await world.command("/pun ravi")).text
    await world.command("/optout", RAVI)
    for typed in ("ravi", world.fake.mention_of(RAVI)):
        assert "left out" in (await world.command(f"/pun {typed}")).text


async def test_a_name_keeps_its_owners_spelling_in_every_script(world, monkeypatch):
    monkeypatch.setitem(NAMES, RAVI, "Dr DeAndre 🌟")
    await world.say("hello", RAVI)
    assert "DeAndre" in (await world.command("/joke deandre")).text
    assert re.match("Asha,? [ఀ-౿]", (await world.ask("నవ్వు నా మీద జోక్ చెప్పు")).text)
    romanized = (await world.ask("navvu ప్రియ meeda joke cheppu")).text
    assert romanized.startswith("ప్రియ")
    assert romanized.removeprefix("ప్రియ").isascii()


async def test_an_opted_out_member_is_no_target_by_any_route(world):
    earlier = await world.command("/joke me", RAVI)
    await world.command("/optout", RAVI, PRIVATE)
    await world.restart()
    for typed in ("ravi", "@Ravi", "రవి", world.fake.mention_of(RAVI)):
        assert (await world.command(f"/joke {typed}", ADMIN)).buttons == {}
    assert "left out" in (await world.press(earlier, "Another")).text
    assert "Ravi" in (await world.command("/joke ravi", room=ELSEWHERE)).text
    await world.say("hello", RAVI, ELSEWHERE)
    assert "left out" in (await world.command("/joke ravi", room=ELSEWHERE)).text
    assert "ravi" not in stored(world).lower()
    await world.command("/optin", RAVI)
    assert "Ravi" in (await world.command("/joke ravi")).text


async def test_deleting_a_members_data_forgets_their_name(world, monkeypatch):
    monkeypatch.setitem(NAMES, RAVI, "DeAndre")
    await world.command("/privacy delete", RAVI)
    assert "Deandre" in (await world.command("/joke deandre")).text


async def test_the_chats_guards_hold(tagging, monkeypatch):
    await tagging.admin("/settings block priya")
    assert "blocked" in (await tagging.command("/joke priya")).text
    for typed in ("@darn", "@idiot"):
        assert "rather not" in (await tagging.command(f"/joke {typed}")).text
    monkeypatch.setitem(NAMES, MEENA, "Tea")
    assert "my tea" in (await tagging.command("/joke tea", MEENA)).text
    joke = await tagging.command("/joke me")
    for forged in ("e:member:", "e:member:discord:x", "e:member:<b>"):
        assert "no longer" in (await tagging.outcome(tagging.fake.press, joke, forged, ASHA)).text
    await tagging.say("my dad died", RAVI)
    assert "not just now" in (await tagging.command("/joke ravi")).text


@pytest.mark.parametrize("platform", ["telegram"])
async def test_a_member_without_a_username_is_known_by_the_mention(world):
    entity = {"type": "text_mention", "offset": 6, "length": 7, "user": user(MEENA)}
    assert "Meena" in (await world.command("/joke Meena K", entities=[entity])).text
