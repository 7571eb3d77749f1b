"""How much members can make the bot post, on both platforms."""

from tests.platforms.loopback import ADMIN, ASHA, MEENA, RAVI, until

LIMIT = 20


def public(world):
    return [shown for shown in world.fake.shown if not shown.private]


async def test_a_member_over_the_limit_is_told_once_and_can_still_opt_out(world):
    await world.restart(NAVVU_LIMITS__USER_COMMANDS_PER_MINUTE="1")
    assert "my tea" in (await world.command("/joke tea")).text
    assert "a lot at once" in (await world.command("/joke tea")).text
    again = await world.command("/joke tea")
    assert again is None or again.private
    assert "my tea" in (await world.command("/joke tea", by=RAVI)).text
    assert "Done" in (await world.command("/optout")).text
    world.clock.skipped += 61
    assert "my tea" in (await world.command("/joke tea")).text


async def test_no_mix_of_commands_posts_more_than_the_limit_in_a_minute(world):
    joke = await world.command("/joke tea")
    for _ in range(2):
        for member in (ADMIN, ASHA, RAVI):
            for text in ("/optin", "/help", "/language en", "/joke tea") * 4:
                world.fake.command(text, member)
            world.fake.press(joke, "e:privacy:", member)
            world.fake.press(joke, "e:tagging:on", member)
        await world.wait(0)
        world.clock.skipped += 25
    assert len(public(world)) == LIMIT
    world.clock.skipped += 61
    assert not (await world.command("/joke tea", by=MEENA)).private


async def test_a_backlog_of_changes_is_held_to_the_limit_too(world):
    for _ in range(2 * LIMIT):
        world.fake.command("/tagging on", ADMIN, age=600)
    await world.settle()
    assert 0 < len(public(world)) <= LIMIT


async def test_one_members_burst_leaves_room_for_others_and_for_their_own_opt_out(tagging):
    for text in ("/optin", "/optin", "/help") * 20:
        tagging.fake.command(text, ASHA)
    await tagging.settle()
    await tagging.command("/optout", by=ASHA)
    assert not await tagging.is_tagged(by=ASHA)
    assert "my tea" in (await tagging.command("/joke tea", by=RAVI)).text
    assert len(public(tagging)) <= LIMIT


async def test_a_slow_refusal_is_as_private_as_a_quick_one(world):
    quick = await world.command("/joke zzz")
    world.models.hold("joke")
    world.fake.command("/joke zzz", ASHA)
    await world.fake.delivered()
    await until(lambda: getattr(world.fake, "deferred", True))
    world.models.release()
    await world.settle()
    assert [shown.private for shown in world.fake.shown] == [quick.private] * 2
