"""Reactions to funny messages, on both platforms."""

from tests.platforms.loopback import (
    ADMIN,
    ASHA,
    ELSEWHERE,
    MEENA,
    OTHER_BOT,
    PRIVATE,
    RAVI,
    SIDE,
    until,
)


async def test_nothing_is_read_until_an_admin_turns_tagging_on(world):
    assert not await world.is_tagged()
    assert "Only an admin" in (await world.command("/tagging on")).text
    assert not await world.is_tagged()
    assert not world.models.heard

    assert "Tagging is on" in (await world.admin("/tagging ON")).text
    await world.restart()
    assert (await world.say("so funny")).reactions == ["🤣"]
    assert not await world.is_tagged("see you at five")
    assert not await world.is_tagged(room=ELSEWHERE)

    assert "Tagging is off" in (await world.admin("/tagging off")).text
    assert not await world.is_tagged()


async def test_the_introduction_has_a_button_for_admins(world):
    await world.connected()
    await world.outcome(world.fake.remove_bot)
    hello = await world.outcome(world.fake.add_bot)
    assert "off until an admin turns it on" in hello.text
    assert "Only an admin" in (await world.press(hello, "Turn on tagging")).text
    assert not await world.is_tagged()
    await world.press(hello, "Turn on tagging", by=ADMIN)
    assert await world.is_tagged()


async def test_sensitivity_chooses_the_cut(world):
    for level, expected in [("low", 1), ("normal", 2), ("high", 3)]:
        await world.admin(f"/tagging {level}")
        words = ("hilarious", "funny", "witty")
        tagged = [await world.is_tagged(f"{word} {level}") for word in words]
        assert tagged == [True] * expected + [False] * (3 - expected)
    assert "Choose one of: on, off, low" in (await world.admin("/tagging loud")).text


async def test_bots_and_commands_are_skipped_and_an_edit_wins_nothing(tagging):
    assert not await tagging.is_tagged(by=OTHER_BOT)
    assert not await tagging.is_tagged("!play something funny")
    assert not await tagging.is_tagged("/roll something funny")
    said = await tagging.say("plain")
    for text in ("now funny", "/joke tea"):
        assert await tagging.outcome(tagging.fake.edit, said, text) is None
    assert not said.reactions
    assert tagging.models.heard == [("plain",), ("now funny",), ("/joke tea",)]


async def test_the_cooldown_is_per_chat_and_survives_a_restart(tagging):
    await tagging.admin("/settings cooldown 2m")
    await tagging.admin("/tagging on", room=ELSEWHERE)
    burst = [tagging.fake.say(tagging.new_joke(), member) for member in (ASHA, RAVI, MEENA)]
    await tagging.settle()
    assert [bool(said.reactions) for said in burst] == [True, False, False]
    await tagging.restart()
    assert not await tagging.is_tagged()
    assert await tagging.is_tagged(room=ELSEWHERE)
    tagging.clock.skipped += 121
    assert await tagging.is_tagged()


async def test_context_is_the_last_turns_and_then_the_message_replied_to(tagging):
    turns = [await tagging.say(word) for word in "abcdefg"]
    await tagging.say("aside", room=SIDE)
    await tagging.say("h", reply_to=turns[4])
    await tagging.say("i", reply_to=turns[0])
    tagging.clock.skipped += 601
    await tagging.say("j")
    assert tagging.models.heard[-5:] == [
        ("aside",),
        ("h", *"bcdfge"),
        ("a",),
        ("i", *"cdefgha"),
        ("j",),
    ]


async def test_an_opt_out_holds_everywhere_and_keeps_text_out_of_context(tagging):
    await tagging.say("said before opting out", by=RAVI)
    await tagging.command("/optout", by=RAVI, room=PRIVATE)
    hidden = await tagging.say("private and funny", by=RAVI)
    assert not hidden.reactions
    await tagging.say("indeed", reply_to=hidden)
    assert tagging.models.heard[1:] == [("indeed",)]
    for command in ("/funny", "/joke", "/telugu"):
        assert "hasn't agreed" in (await tagging.command(command, reply_to=hidden)).text
    await tagging.command("/optin", by=RAVI)
    assert await tagging.is_tagged(by=RAVI)


async def test_consent_mode_reads_only_those_who_opted_in_to_that_chat(tagging):
    await tagging.admin("/settings consent on")
    await tagging.command("/optin", by=RAVI)
    await tagging.command("/optin", by=ASHA, room=ELSEWHERE)
    assert not await tagging.is_tagged(by=ASHA)
    assert not tagging.models.heard
    assert await tagging.is_tagged(by=RAVI)


async def test_an_operator_can_force_consent_mode(tagging):
    await tagging.restart(NAVVU_TAGGING__FORCE_CONSENT="true")
    assert "operator requires" in (await tagging.admin("/settings consent off")).text
    assert "/optin" in (await tagging.command("/tagging")).text
    assert not await tagging.is_tagged()


async def test_under_overload_the_noisy_chat_is_shed_and_commands_go_on(tagging):
    fake, models = tagging.fake, tagging.models
    await tagging.admin("/tagging on", room=ELSEWHERE)
    await tagging.restart(NAVVU_LIMITS__TAGGING_QUEUE="4")
    models.hold("read")
    fake.say("first", ASHA)
    await fake.delivered()
    await until(models.entered["read"].is_set)
    quiet = fake.say("so funny", RAVI, ELSEWHERE)
    fake.say("my dad died", ASHA)
    noisy = [fake.say(f"funny {n}", ASHA) for n in range(3)]
    fake.command("/joke tea", RAVI)
    await fake.delivered()
    await until(lambda: "my tea" in fake.shown[-1].text)
    models.release()
    await tagging.settle()
    assert [len(batch) for batch in models.batches] == [1, 4]
    assert quiet.reactions
    assert not any(said.reactions for said in noisy)  # What went unread may have been grave.


async def test_a_flood_of_long_messages_does_not_hold_up_another_chat(tagging):
    fake, models = tagging.fake, tagging.models
    await tagging.admin("/tagging on", room=ELSEWHERE)
    models.hold("read")
    for number in range(80):
        fake.say(f"{number} " + "kaburlu " * 240, ASHA)
    fake.say("so funny", RAVI, ELSEWHERE)
    await fake.delivered()
    models.release()
    await tagging.settle()
    assert models.heard.index(("so funny",)) <= 3
