"""Joining in, taking back and resuming, on both platforms."""

from tests.platforms.loopback import ADMIN, ASHA, MEENA, RAVI


async def board(world):
    return (await world.command("/funniest")).text


async def test_it_joins_in_when_a_member_laughs_in_writing_or_by_a_reaction(tagging):
    written = await tagging.say("mild remark")
    assert not written.reactions
    await tagging.say("lol", by=RAVI)
    assert written.reactions == ["🤣"]
    assert "Asha · 2" in await board(tagging)

    reacted = await tagging.say("another mild one", by=MEENA)
    await tagging.laugh(reacted, MEENA)
    assert not reacted.reactions
    await tagging.laugh(reacted, RAVI)
    assert reacted.reactions == ["🤣"]


async def test_a_laugh_in_reply_is_for_the_message_that_it_answers(tagging):
    first, second = await tagging.say("mild"), await tagging.say("witty", by=MEENA)
    await tagging.say("lol", by=RAVI, reply_to=first)
    assert (first.reactions, second.reactions) == (["🤣"], [])


async def test_a_laugh_from_a_member_who_opted_out_is_not_heard(tagging):
    await tagging.command("/optout", by=RAVI)
    said = await tagging.say("mild")
    await tagging.say("lol", by=RAVI)
    await tagging.laugh(said, RAVI)
    assert not said.reactions


async def test_the_less_sure_it_is_the_longer_it_waits(tagging):
    sure, doubtful = await tagging.say("funny"), await tagging.say("droll", by=RAVI)
    assert (sure.reactions, doubtful.reactions) == (["🤣"], [])
    await tagging.wait(15)
    assert doubtful.reactions == ["🤣"]

    mistaken = await tagging.say("droll again", by=RAVI)
    await tagging.say("oh no so sorry", by=MEENA, reply_to=mistaken)
    await tagging.wait(15)
    assert len(tagging.fake.called(tagging.fake.REACT)) == 2


async def test_sympathy_takes_the_reaction_back_clears_the_board_and_pauses(tagging):
    said = await tagging.say("so funny")
    await tagging.laugh(said, MEENA)
    assert said.reactions
    await tagging.say("oh no so sorry", by=RAVI)
    assert not said.reactions
    await tagging.laugh(said, ADMIN)
    assert "No laughs" in await board(tagging)
    assert not await tagging.is_tagged(by=MEENA)


async def test_only_its_authors_thumbs_down_takes_a_reaction_back(tagging):
    said = await tagging.say("so funny")
    await tagging.laugh(said, RAVI, "👎")
    assert said.reactions
    await tagging.restart()
    await tagging.laugh(said, ASHA, "👎")
    assert not said.reactions
    assert "No laughs" in await board(tagging)
    assert await tagging.is_tagged()


async def test_it_resumes_when_the_room_laughs_again(tagging):
    await tagging.say("my dad died")
    await tagging.say("so sorry", by=RAVI)
    joke = await tagging.say("so funny", by=MEENA)
    await tagging.say("lol", by=RAVI)
    assert not joke.reactions
    await tagging.laugh(joke, ADMIN)
    assert joke.reactions
    assert "paused" not in (await tagging.command("/tagging")).text


async def test_tagging_shows_a_pause_and_an_admin_can_end_it(tagging):
    await tagging.say("my dad died")
    status = await tagging.command("/tagging")
    assert "paused here for 5 min" in status.text
    assert "Only an admin" in (await tagging.press(status, "End the pause")).text
    assert not await tagging.is_tagged(by=RAVI)
    assert "paused" not in (await tagging.press(status, "End the pause", by=ADMIN)).text
    assert await tagging.is_tagged(by=RAVI)


async def test_relayed_news_pauses_and_nothing_relayed_is_tagged_or_ranked(tagging):
    for text in ("so funny", "forty people died"):
        relayed = tagging.fake.relay(text)
        await tagging.laugh(relayed, RAVI)
        assert not relayed.reactions
    assert not await tagging.is_tagged()
    await tagging.restart()
    await tagging.laugh(relayed, MEENA)
    assert "No laughs" in await board(tagging)


async def test_laughs_at_grave_news_never_reach_the_board(tagging):
    said = await tagging.say("funny how he died")
    await tagging.say("lol", by=RAVI)
    await tagging.laugh(said, RAVI)
    await tagging.restart()
    await tagging.laugh(said, MEENA)
    assert "No laughs" in await board(tagging)


async def test_funny_gives_the_real_reason(tagging):
    async def reason(said):
        return (await tagging.command("/funny", by=ADMIN, reply_to=said)).text

    led, joined = await tagging.say("a funny answer"), await tagging.say("mild", by=MEENA)
    await tagging.laugh(joined, RAVI)
    assert await reason(led) == "99% likely to be a joke. I laughed at it."
    assert "joined in" in await reason(joined)
    assert "heard that one" in await reason(await tagging.say("a funny answer"))
    await tagging.admin("/settings cooldown 1h")
    assert "too recently" in await reason(await tagging.say("funny in a cooldown"))
    assert "may be serious" in await reason(await tagging.say("he died", by=RAVI))
    assert "kept quiet" in await reason(await tagging.say("funny in a pause"))
    await tagging.restart()
    assert "I laughed at it" in await reason(joined)
