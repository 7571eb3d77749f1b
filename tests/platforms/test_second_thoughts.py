"""What the bot must not laugh at or rank, however late or indirectly it finds out."""

import pytest

from core.memory import DAY
from core.room import KEPT_SECONDS, TURNS_KEPT
from tests.platforms.loopback import ADMIN, ASHA, MEENA, RAVI, Fault


async def is_ranked(world):
    return "No laughs" not in (await world.command("/funniest all", by=ADMIN)).text


async def scroll_away(world):
    for _ in range(TURNS_KEPT):
        world.fake.say("plain", MEENA)
    await world.settle()


async def test_late_answers_take_a_reaction_back(tagging):
    by_reply, by_emoji, by_author, kept = [await tagging.say(tagging.new_joke()) for _ in "1234"]
    await scroll_away(tagging)
    await tagging.say("be serious", by=RAVI, reply_to=kept)
    await tagging.say("i was serious", reply_to=by_author)
    await tagging.laugh(by_emoji, RAVI, "😢")
    await tagging.restart()
    await tagging.say("so sorry", by=RAVI, reply_to=by_reply)
    assert [each.reactions for each in (by_reply, by_emoji, by_author)] == [[], [], []]
    assert kept.reactions
    assert "wasn't one to" in (await tagging.command("/funny", reply_to=by_reply)).text


async def test_sympathy_cannot_clear_the_board_of_old_jokes(tagging):
    said = await tagging.say("so funny")
    await tagging.wait(DAY + 1)
    await tagging.laugh(said, RAVI, "😢")
    assert said.reactions


async def test_an_objection_calls_off_a_wait_in_a_fast_chat(tagging):
    said = await tagging.say("droll")
    await scroll_away(tagging)
    await tagging.laugh(said, ASHA, "👎")
    await tagging.wait(15)
    await tagging.laugh(said, RAVI)
    assert not said.reactions
    assert not await is_ranked(tagging)


async def test_it_takes_back_the_emoji_that_it_gave(tagging):
    said = await tagging.say("so funny")
    await tagging.admin("/settings emoji 😁")
    await tagging.say("so sorry", by=RAVI)
    assert not said.reactions


async def test_it_takes_back_a_reaction_that_the_platform_never_confirmed(tagging):
    tagging.fake.faults[tagging.fake.REACT].extend([Fault(None)] * 2)
    said = await tagging.say("so funny")
    assert said.reactions
    tagging.fake.faults.clear()
    await tagging.say("so sorry", by=RAVI)
    assert not said.reactions


async def test_a_reply_to_grave_news_gets_no_laugh_after_the_pause(tagging):
    news = await tagging.say("my dad died")
    await tagging.admin("/tagging resume")
    assert not await tagging.is_tagged(by=RAVI, reply_to=news)
    await tagging.wait(KEPT_SECONDS)
    assert not await tagging.is_tagged(by=RAVI, reply_to=news)
    assert await tagging.is_tagged(by=RAVI)


async def test_what_may_be_grave_or_is_blocked_is_not_ranked(tagging):
    await tagging.admin("/settings block boss")
    for text in ("funny funeral", "funny rambling", "funny boss"):
        await tagging.laugh(await tagging.say(text), RAVI)
    assert not await is_ranked(tagging)


@pytest.mark.parametrize("edit", ["edit: he died", "/you meanie"])
async def test_a_winner_that_is_edited_into_something_unfit_is_not_forwarded(tagging, edit):
    said = await tagging.say("so funy funny")
    await tagging.outcome(tagging.fake.edit, said, "so funny")
    assert said.reactions
    await tagging.restart()
    await tagging.outcome(tagging.fake.edit, said, edit)
    assert not said.reactions
    assert not await is_ranked(tagging)
    assert not tagging.fake.forwards


async def test_grave_news_pauses_when_it_comes_in_an_edit(tagging):
    said = await tagging.say("off to see grandpa")
    await tagging.outcome(tagging.fake.edit, said, "edit: he died")
    assert not await tagging.is_tagged(by=RAVI)


async def test_grave_news_pauses_when_it_comes_with_a_request(tagging):
    await tagging.say(f"{tagging.fake.mention} my dad died today. tell me a joke")
    assert not await tagging.is_tagged(by=RAVI)


async def test_it_finds_no_topic_in_what_may_be_grave(tagging):
    said = await tagging.say("the cat had a funeral", by=RAVI)
    assert "sounds serious" in (await tagging.command("/joke", reply_to=said)).text
    for request in ("/joke cat died", "/pun my cat is very unwell", "/game my cat died today"):
        assert "sounds serious" in (await tagging.command(request)).text
    assert "serious" not in (await tagging.command("/joke unwell cat")).text


async def test_funny_rates_no_relayed_post_however_old(tagging):
    relayed = tagging.fake.relay("so funny")
    await tagging.settle()
    await tagging.restart()
    assert "don't rate" in (await tagging.command("/funny", reply_to=relayed)).text


async def test_a_laugh_does_not_bring_back_a_member_who_deleted_their_data(tagging):
    said = await tagging.say("plain")
    await tagging.command("/privacy delete")
    await tagging.laugh(said, RAVI)
    assert not await is_ranked(tagging)


async def test_a_member_who_opted_out_is_no_topic_of_any_kind(world):
    await world.command("/optout", by=RAVI)
    for request in ("/game ravi", "/pun Ravi", "/joke tea vs ravi", "/joke ravi's cooking"):
        assert "asked to be left out" in (await world.command(request)).text
    assert "asked to be left out" not in (await world.command("/joke tea vs meena")).text
