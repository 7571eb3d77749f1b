"""/joke and /pun, on both platforms."""

import pytest

from models.results import Answer, Refusal
from tests.core.scripted import PAIRS
from tests.platforms.loopback import ADMIN, ASHA, ELSEWHERE, MEENA, PRIVATE, RAVI, SIDE, until


async def test_a_joke_goes_to_the_room_that_asked(world):
    for room in (SIDE, ELSEWHERE, PRIVATE):
        joke = await world.command("/joke The TEA!", room=room)
        assert joke.text == "I like my tea like I like my revenge, sweet"
        assert (joke.room, joke.private) == (room, False)


async def test_no_topic_picks_one_and_a_pair_passes_through(world):
    assert "my cat" in (await world.command("/joke")).text
    assert "on bank" in (await world.command("/pun")).text
    joke = await world.command("/joke  tea   vs revenge")
    assert "my tea vs revenge" in (await world.press(joke, "Another")).text


async def test_another_survives_a_restart_and_repeats_only_as_a_last_resort(world):
    told = [await world.command("/joke tea")]
    await world.restart()
    for _ in range(len(PAIRS) + 1):
        told.append(await world.press(told[0], "Another"))
    texts = [joke.text for joke in told]
    assert len(set(texts[: len(PAIRS)])) == len(PAIRS)
    assert texts[len(PAIRS) :] == texts[:2]


async def test_requests_at_the_same_moment_get_different_jokes(world):
    for member in (ASHA, RAVI, MEENA):
        world.fake.command("/joke tea", member)
    await world.settle()
    assert len({joke.text for joke in world.fake.shown}) == 3


async def test_a_topic_that_cannot_be_used_gets_a_helpful_reply(world):
    assert "don't know that one" in (await world.command("/joke zzz")).text
    assert "60 characters" in (await world.command("/joke " + "tea " * 1000)).text
    assert "don't joke about that" in (await world.command("/joke darn")).text
    misspelt = await world.command("/joke tae")
    assert "How about: tea?" in misspelt.text
    assert "my tea" in (await world.press(misspelt, "tea")).text


async def test_a_pun_hides_its_senses_and_owns_up_to_a_related_word(world):
    pun = await world.command("/pun bank")
    assert pun.text.startswith("Pun 1 on bank.")
    assert pun.styled == [("spoiler", "bank: a lender / a shore")]
    related = await world.command("/pun money")
    assert "no pun on “money”, so here is one on “bank”" in related.text


async def test_a_pun_whose_models_are_being_fetched_says_so(world):
    world.models.pun = lambda word, *_: Answer(word, refused=Refusal.FETCHING)
    assert "Ask again in a few minutes" in (await world.command("/pun bark")).text


async def test_a_reply_takes_its_topic_from_the_message(world):
    said = await world.say("spilt my tea outside the bank", by=RAVI)
    assert "my tea" in (await world.command("/joke", reply_to=said)).text
    said = await world.say("outside the bank", by=RAVI)
    assert "on bank" in (await world.command("/pun", reply_to=said)).text
    said = await world.say("my cat died", by=RAVI)
    assert "sounds serious" in (await world.command("/joke", reply_to=said)).text
    said = await world.say("ok then", by=RAVI)
    assert "no topic" in (await world.command("/joke", reply_to=said)).text


@pytest.mark.parametrize(("vote", "favoured"), [("👍", "victory, sweet"), ("👎", "coffee, strong")])
async def test_votes_reorder_what_that_chat_gets(world, vote, favoured):
    noted = await world.press(await world.command("/joke tea"), vote)
    assert noted.private
    assert (await world.command("/joke tea")).text.endswith(favoured)
    first_on_exams = (await world.command("/joke exam")).text
    assert first_on_exams.endswith("sweet") == (vote == "👍")
    assert (await world.command("/joke exam", room=ELSEWHERE)).text.endswith("revenge, sweet")


async def test_only_an_admin_can_ban_a_joke_and_it_stays_banned_there(world):
    joke = await world.command("/joke tea")
    assert "Only an admin" in (await world.press(joke, "🗑", by=RAVI)).text
    assert not joke.deleted
    assert "Removed" in (await world.press(joke, "🗑", by=ADMIN)).text
    assert joke.deleted
    world.clock.skipped += 100 * 86_400
    await world.server.bot.tidy()
    later = {(await world.command("/joke tea")).text for _ in range(len(PAIRS) + 1)}
    assert len(later) == len(PAIRS) - 1
    assert joke.text not in later
    assert (await world.command("/joke tea", room=ELSEWHERE)).text == joke.text


async def test_a_flood_of_slow_puns_delays_no_joke(world):
    fake = world.fake
    world.models.hold("pun")
    for number in range(30):
        fake.command(f"/pun word{number}", RAVI)
    fake.command("/joke tea", ASHA, ELSEWHERE)
    fake.command("/pun bank", MEENA)
    await fake.delivered()

    def shown(text):
        return [each for each in fake.shown if text in each.text]

    await until(lambda: shown("my tea") and shown("on bank") and shown("busy"))
    assert not shown("on word")
    world.models.release()
    await world.settle()
    assert len(shown("on word")) == 1


async def test_a_topic_for_the_endpoint_gets_its_joke(world):
    assert (await world.command("/joke zorbing")).text == "The endpoint on zorbing"
