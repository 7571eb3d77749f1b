"""Whose words the bot may read, and how members agree to it."""

import pytest

from tests.platforms.loopback import ADMIN, ASHA, ELSEWHERE, MEENA, NAVVU, PRIVATE, RAVI

AS_SHIPPED = {"NAVVU_TELEGRAM__REQUIRE_CONSENT": ""}
on_telegram = pytest.mark.parametrize("platform", ["telegram"])
on_discord = pytest.mark.parametrize("platform", ["discord"])


async def forward(world, text, author=RAVI, by=ASHA, room=ELSEWHERE, **details):
    sent = world.fake.forward(await world.say(text, author, room), by, **details)
    await world.settle()
    return sent


async def test_consent_mode_is_the_default_on_telegram_alone(tagging, platform):
    await tagging.admin("/settings consent off")
    await tagging.restart(**AS_SHIPPED)
    assert await tagging.is_tagged() == (platform == "discord")
    refused = "operator requires" in (await tagging.admin("/settings consent off")).text
    assert refused == (platform == "telegram")


@on_telegram
async def test_one_press_counts_a_member_in(world):
    await world.restart(**AS_SHIPPED)
    status = await world.press(await world.command("/start"), "Turn on tagging", by=ADMIN)
    assert not await world.is_tagged(by=ADMIN)
    assert not world.models.heard
    assert (await world.press(status, "Count me in", by=RAVI)).private
    assert await world.is_tagged(by=RAVI)
    assert not await world.is_tagged(by=ASHA)
    assert "Count me in" in (await world.command("/start")).buttons


@on_telegram
async def test_commands_on_a_members_message_need_their_consent_even_with_tagging_off(world):
    await world.restart(**AS_SHIPPED)
    said = await world.say("funny tea nuvvu", by=RAVI)
    for command in ("/funny", "/joke", "/pun", "/telugu"):
        refusal = await world.command(command, reply_to=said)
        assert "hasn't agreed" in refusal.text
    assert not world.models.heard
    await world.press(refusal, "Count me in", by=RAVI)
    assert "99%" in (await world.command("/funny", reply_to=said)).text


async def test_a_member_is_told_why_they_get_no_reactions(tagging):
    assert "/tagging says why" in (await tagging.command("/help")).text
    await tagging.command("/optout", by=RAVI)
    assert "you opted out" in (await tagging.command("/tagging", by=RAVI)).text
    await tagging.admin("/settings consent on")
    said = await tagging.say("so funny")
    for answer in (
        await tagging.command("/tagging"),
        await tagging.command("/funny", reply_to=said),
    ):
        assert "you haven't agreed" in answer.text
        assert "Count me in" in answer.buttons
    await tagging.press(answer, "Count me in")
    assert "you haven't agreed" not in (await tagging.command("/tagging")).text


@pytest.mark.parametrize("hidden", [False, True])
async def test_a_forward_of_an_opted_out_members_message_is_not_read(tagging, hidden):
    await tagging.command("/optout", by=RAVI)
    sent = await forward(tagging, "so funny", hidden=hidden)
    await tagging.wait(601)
    await tagging.say("indeed", by=MEENA, reply_to=sent)
    assert "hasn't agreed" in (await tagging.command("/funny", reply_to=sent)).text
    assert tagging.models.heard == [("indeed",)]


async def test_forwarded_grave_news_pauses_even_the_joke_right_behind_it(tagging):
    news = await tagging.say("his dad died", RAVI, ELSEWHERE)
    tagging.fake.forward(news, ASHA)
    assert not await tagging.is_tagged(by=MEENA)
    assert tagging.models.heard[0] == ("his dad died",)


async def test_in_consent_mode_a_forward_needs_both_members(tagging):
    await tagging.admin("/settings consent on")
    await tagging.command("/optin", by=ASHA)
    await forward(tagging, "one")
    await forward(tagging, "two", author=ASHA, by=RAVI)
    await tagging.command("/optin", by=RAVI)
    await forward(tagging, "three", hidden=True)
    await forward(tagging, "four")
    assert tagging.models.heard == [("four",)]


@on_telegram
async def test_news_from_a_channel_needs_only_its_forwarders_consent(tagging):
    await tagging.restart(**AS_SHIPPED)
    await tagging.command("/optin")
    channel = {"type": "channel", "date": 1, "chat": {"id": -9, "type": "channel"}, "message_id": 1}
    await tagging.say("forty people died", forward_origin=channel)
    assert "paused" in (await tagging.command("/tagging")).text


@on_discord
async def test_a_forward_from_outside_is_read_unless_consent_is_needed(tagging):
    await forward(tagging, "his dad died", room=PRIVATE)
    assert "paused" in (await tagging.command("/tagging")).text
    await tagging.admin("/settings consent on")
    await tagging.command("/optin")
    await forward(tagging, "more news", room=PRIVATE)
    assert tagging.models.heard == [("his dad died",)]


@on_discord
async def test_the_bot_does_not_fetch_the_winner_that_it_forwarded(tagging):
    await tagging.outcome(tagging.fake.forward, await tagging.say("so funny"), NAVVU)
    assert not tagging.fake.called("fetch")


@on_discord
async def test_forwards_are_traced_to_their_source_and_only_while_tagging(world):
    first = await forward(world, "so funny")
    assert not world.fake.called("fetch")
    await world.admin("/tagging on")
    await world.command("/optout", by=RAVI)
    await world.outcome(world.fake.forward, first, MEENA)
    assert not world.models.heard


async def test_help_and_privacy_say_where_to_report_a_problem(world, platform):
    if platform == "discord":
        assert (await world.command("/help")).text.endswith("my operator: @Admin")
    address = "https://example.org/help_desk/" + "x" * 170
    await world.restart(NAVVU_OPERATOR__CONTACT=address)
    for language in ("en", "te", "te-Latn"):
        await world.admin(f"/language {language}")
        for command in ("/help", "/privacy"):
            assert (await world.command(command)).text.endswith(address)
