"""Plain requests, on both platforms."""

from tests.platforms.loopback import ASHA, OTHER_BOT, PRIVATE, RAVI, SIDE


async def test_a_mention_or_the_name_gets_an_answer_in_the_askers_script(world):
    joke = await world.ask(f"{world.fake.mention} tell me a joke about tea", room=SIDE)
    assert (joke.text[:13], joke.room, joke.pings) == ("I like my tea", SIDE, False)
    assert "on bank" in (await world.ask(f"any puns on bank, {world.fake.mention}?")).text
    assert (await world.ask("navvu oka joke cheppu")).text.startswith("naaku cat")
    assert (await world.ask("నవ్వు, టీ మీద ఒక జోక్ చెప్పు")).text.startswith("నాకు tea")
    assert "didn't follow" in (await world.ask(f"{world.fake.mention} what time is it", RAVI)).text


async def test_another_in_reply_keeps_the_topic_across_a_restart(world):
    first = await world.command("/joke tea")
    await world.restart()
    second = await world.ask("Another one!", RAVI, reply_to=world.fake.quotable(first))
    assert "my tea" in second.text != first.text
    assert await world.ask("haha good one", reply_to=world.fake.quotable(first)) is None
    assert await world.ask("another", reply_to=await world.say("tea?", RAVI)) is None


async def test_a_private_chat_needs_no_name(world):
    joke = await world.ask("I'm bored. Can you tell me a tea joke?", room=PRIVATE)
    assert (joke.text[:13], joke.room) == ("I like my tea", PRIVATE)
    assert "I'm Navvu" in (await world.ask("hi", room=PRIVATE)).text
    assert "Any time" in (await world.ask("thanks!", room=PRIVATE)).text
    assert "sounds serious" in (await world.ask("my dad passed away", room=PRIVATE)).text
    assert not world.models.heard


async def test_it_never_speaks_unasked(world):
    for text in ("tell me a joke", "నాకు నవ్వు ఆగడం లేదు", f"I think {world.fake.mention} is fun"):
        assert await world.ask(text) is None
    assert await world.ask(f"{world.fake.mention} my dad passed away") is None
    assert await world.ask("navvu tell me a joke", OTHER_BOT) is None
    assert await world.ask("navvu tell me a joke", age=600) is None
    old = await world.say("navvu tell me a joke", age=600)
    assert await world.outcome(world.fake.forward, old, RAVI) is None


async def test_a_request_is_answered_once_and_is_not_banter(tagging):
    assert not await tagging.is_tagged("navvu tell me a funny joke")
    assert not await tagging.is_tagged("Hey Navvu, tell me a funny joke, please")
    assert not tagging.models.heard
    await tagging.restart()
    assert await tagging.outcome(tagging.fake.repeat_last) is None


async def test_the_reader_never_sees_a_request_without_consent(world):
    await world.admin("/settings consent on")
    assert "my tea" in (await world.ask("navvu joke about meanie tea")).text
    assert "don't joke" in (await world.ask("navvu joke about darn tea")).text
    for author in (RAVI, ASHA):
        said = await world.say("my cat", author)
        assert "hasn't agreed" in (await world.ask("navvu joke about this", reply_to=said)).text
    assert not world.models.heard
    await world.command("/optin")
    assert "don't joke" in (await world.ask("navvu joke about meanie tea")).text


async def test_requests_count_toward_the_limits(world):
    for _ in range(30):
        world.fake.say("navvu joke please", ASHA)
    await world.settle()
    assert len(world.fake.shown) == 13
