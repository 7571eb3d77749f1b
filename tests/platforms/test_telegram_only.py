"""What only Telegram has, or gets wrong."""

import aiohttp
import pytest

from adapters.platform import PlatformError
from tests.platforms.fake_telegram import refusal, user
from tests.platforms.loopback import (
    ADMIN,
    ASHA,
    ELSEWHERE,
    HERE,
    NAVVU,
    OTHER_BOT,
    PRIVATE,
    RAVI,
    SIDE,
    Fault,
    free_port,
    until,
)


@pytest.fixture
def platform():
    return "telegram"


def as_chat(chat_id):
    return {"sender_chat": {"id": chat_id, "type": "supergroup"}, "from": user(OTHER_BOT)}


async def test_commands_are_read_as_people_type_them(world):
    for typed in ("/joke@navvubot tea", "/JOKE\ntea"):
        assert "my tea" in (await world.command(typed)).text
    assert "my tea" in (await world.command("", caption="/joke tea")).text
    for typed in ("/joke@otherbot tea", "/weather", "/ban 0123456789abcdef"):
        assert await world.command(typed) is None
    for typed in ("/weather", "hello"):
        assert "/help" in (await world.command(typed, room=PRIVATE)).text


async def test_captions_are_tagged_but_automatic_posts_are_not(tagging):
    assert await tagging.is_tagged("", caption="so funny")
    assert not await tagging.is_tagged(via_bot=user(NAVVU))
    assert not await tagging.is_tagged(is_automatic_forward=True, **as_chat(-1009))


async def test_a_thread_id_is_sent_only_for_a_forum_topic(world):
    assert (await world.command("/joke tea", message_thread_id=5)).room == HERE
    opening = {"message_id": 77, "date": 1, "chat": {"id": 1, "type": "supergroup"}}
    opening["forum_topic_created"] = {"name": "tea", "icon_color": 0}
    assert "my cat" in (await world.command("/joke", room=SIDE, reply_to_message=opening)).text


async def test_an_anonymous_admin_is_an_admin_but_a_channel_is_not(world):
    assert "Only an admin" in (await world.command("/tagging on", **as_chat(-1009))).text
    anonymous = as_chat(world.fake.chat_ids[1])
    assert "Tagging is on" in (await world.command("/tagging on", **anonymous)).text
    assert "can't tell who you are" in (await world.command("/optout", **anonymous)).text
    assert await world.is_tagged(**anonymous)


async def test_the_bot_says_when_privacy_mode_leaves_it_deaf(world):
    world.fake.hears_everything = False
    await world.restart()
    assert "privacy mode" in (await world.outcome(world.fake.add_bot)).text
    assert "privacy mode" in (await world.admin("/tagging on")).text
    world.fake.admins.add(NAVVU)
    assert "privacy mode" not in (await world.admin("/tagging on")).text


async def test_emoji_are_checked_against_telegram_and_the_chat(tagging):
    assert "can't react with that" in (await tagging.admin("/settings emoji 😂")).text
    await tagging.admin("/settings emoji ❤️")
    assert (await tagging.say("so funny")).reactions == ["❤"]
    tagging.fake.allowed_reactions = ["😁"]
    assert "can't react with that" in (await tagging.admin("/settings emoji 🔥")).text
    assert {"😁", "🔥"} & (await tagging.admin("/settings")).buttons.keys() == {"😁"}
    tagging.fake.allowed_reactions = []
    assert "doesn't allow" in (await tagging.admin("/tagging on")).text
    assert not await tagging.is_tagged()


async def test_a_default_emoji_that_telegram_lacks_stops_the_start(world):
    with pytest.raises(PlatformError, match="Telegram has no 😂 reaction"):
        await world.restart(NAVVU_DEFAULTS__EMOJI="😂")


async def test_reactions_are_dropped_in_a_flood_and_never_retried(tagging):
    fake = tagging.fake
    burst = [fake.say(tagging.new_joke(), ASHA) for _ in range(22)]
    assert "my tea" in (await tagging.command("/joke tea")).text
    assert 10 <= sum(len(said.reactions) for said in burst) < 20

    await tagging.admin("/tagging on", room=ELSEWHERE)
    before = len(fake.called(fake.REACT))
    fake.faults[fake.REACT].append(refusal(429, "Too Many Requests", retry_after=600))
    for _ in range(2):
        assert not await tagging.is_tagged(room=ELSEWHERE)
    assert len(fake.called(fake.REACT)) == before + 1


async def test_polling_outlasts_faults(world):
    fake = world.fake
    fake.faults["getUpdates"] += [refusal(409, "Conflict"), Fault(None)]
    assert "revenge" in (await world.command("/joke tea")).text
    fake.faults["getUpdates"] += [Fault(500), fake.FLOOD]
    assert "coffee" in (await world.command("/joke tea")).text
    assert "message_reaction" in fake.called("getUpdates")[0]["allowed_updates"]


async def test_an_unreadable_update_is_skipped(world, caplog):
    world.fake.push(message={"text": "no chat, no id"})
    assert "my tea" in (await world.command("/joke tea")).text
    assert "could not be read" in caplog.text
    caplog.clear()


async def test_being_kicked_or_blocked_is_noted_and_not_retried(tagging):
    fake, store = tagging.fake, tagging.server.store
    for room in (PRIVATE, HERE):
        before = len(fake.called("sendMessage"))
        fake.faults["sendMessage"].append(refusal(403, "Forbidden: bot was kicked"))
        assert await tagging.command("/joke tea", room=room) is None
        assert len(fake.called("sendMessage")) == before + 1
    assert await store.groups() == {fake.chat_name(): False}
    assert "Tagging is on" in (await tagging.outcome(fake.add_bot)).text


@pytest.mark.parametrize("notice", ["service messages", "error"])
async def test_settings_and_scores_follow_a_group_that_becomes_a_supergroup(world, notice):
    fake = world.fake
    old, new = -555, fake.chat_ids[1]
    fake.chat_ids[1] = old
    await world.admin("/tagging high")
    await world.say("so funny", by=RAVI)
    if notice == "service messages":
        await world.say("", migrate_to_chat_id=new)
        fake.chat_ids[1] = new
        await world.say("", migrate_from_chat_id=old)
    # A command that was still on its way to the old chat.
    fake.faults["sendMessage"].append(refusal(400, "Bad Request: upgraded", migrate_to_chat_id=new))
    fake.chat_ids[1] = new
    assert "my tea" in (await world.command("/joke tea", chat={"id": old, "type": "group"})).text

    board = await world.command("/funniest")
    assert "Ravi · 1" in board.text
    assert "link" not in dict(board.styled)
    assert await world.is_tagged("witty")
    assert await world.server.store.groups() == {f"telegram:{new}": True}


async def test_inline_mode_offers_jokes_and_ready_puns(world):
    async def search(query):
        asked = {"id": query or "-", "from": user(ASHA), "query": query, "offset": ""}
        before = len(world.fake.called("answerInlineQuery"))
        world.fake.push(inline_query=asked)
        (answer,) = await until(lambda: world.fake.called("answerInlineQuery")[before:])
        assert answer["is_personal"]
        return [each["input_message_content"]["message_text"] for each in answer["results"]]

    assert (await search("tea"))[0] == "I like my tea like I like my revenge, sweet"
    assert "<tg-spoiler>" in (await search("bank"))[0]
    assert await search("darn") == []


async def test_menus_come_from_the_cores_commands(world):
    await until(lambda: len(world.fake.called("setMyCommands")) == 4)
    everywhere, private, telugu, _ = world.fake.called("setMyCommands")
    assert {"joke", "tagging"} <= {each["command"] for each in everywhere["commands"]}
    assert not {"tagging", "ban"} & {each["command"] for each in private["commands"]}
    assert telugu["language_code"] == "te"


async def test_a_webhook_needs_its_secret(world):
    fake, port = world.fake, free_port()
    url = f"http://127.0.0.1:{port}/hook"
    await world.restart(
        PORT=str(port),
        NAVVU_HTTP__HOST="127.0.0.1",
        NAVVU_TELEGRAM__WEBHOOK_URL=url,
        TELEGRAM_WEBHOOK_SECRET="sesame",
    )
    await until(lambda: world.server.platforms[0].connected)
    assert fake.called("setWebhook")[0]["secret_token"] == "sesame"
    fake.say("/tagging on", ADMIN)

    async def deliver(secret, **body):
        headers = {"X-Telegram-Bot-Api-Secret-Token": secret} if secret else {}
        async with aiohttp.request("POST", url, headers=headers, **body) as response:
            await world.server.bot.settle()
            return response.status

    for wrong in (None, "sesam", "sésame"):
        assert await deliver(wrong, json=fake.updates[-1]) == 403
    assert await deliver("sesame", data="{") == 400
    assert not fake.shown
    for _ in range(2):
        assert await deliver("sesame", json=fake.updates[-1]) == 200
    assert len(fake.shown) == 1


async def test_admins_are_known_where_the_bot_is_not_one(world):
    world.fake.hides_members = True
    panel = await world.command("/settings", **as_chat(world.fake.chat_ids[1]))
    assert "Only an admin" in (await world.press(panel, "high", by=RAVI)).text
    # An anonymous admin's press carries their own id.
    assert "✓ high" in (await world.press(panel, "high", by=ADMIN)).buttons


@pytest.mark.parametrize("order", ["join first", "start first", "start later", "no join"])
async def test_an_invitation_link_brings_one_introduction(world, order):
    fake = world.fake
    if order in ("join first", "start later"):
        fake.add_bot()
    if order == "start later":
        await world.settle()
    fake.say("/start@NavvuBot hello", ADMIN)
    if order == "start first":
        fake.add_bot()
    await world.settle()
    assert len(fake.shown) == 1
    assert "I'm Navvu" in (await world.command("/start")).text


@pytest.mark.parametrize("join_first", [True, False])
async def test_an_upgrade_to_a_supergroup_announces_nothing(world, join_first):
    fake = world.fake
    old, new = -555, fake.chat_ids[1]
    fake.chat_ids[1] = old
    await world.admin("/tagging on")
    fake.chat_ids[1] = new
    if join_first:
        fake.add_bot()
        await fake.delivered()
    fake.say("", ADMIN, migrate_from_chat_id=old)
    if not join_first:
        fake.add_bot()
    await world.settle()
    assert len(fake.shown) == 1
    assert await world.is_tagged()


async def test_the_privacy_mode_warning_goes_without_a_restart(world):
    world.fake.hears_everything = False
    await world.restart()
    assert "privacy mode" in (await world.admin("/tagging on")).text
    world.fake.hears_everything = True
    assert "privacy mode" not in (await world.admin("/tagging")).text


async def test_comments_under_a_channels_post(world):
    fake = world.fake
    post = fake.relay("tea nuvvu")
    comment = {"reply_to": post, "message_thread_id": post.id}
    joke = await world.command("/joke", **comment)
    assert "my cat" in joke.text
    await world.outcome(fake.press, joke, joke.buttons["Another"], RAVI, message_thread_id=post.id)
    assert fake.called("sendMessage")[-1]["reply_parameters"]["message_id"] == joke.id
    assert (await world.command("/telugu", **comment)).text == "tea నువ్వు"


async def test_a_spoiler_in_the_command_itself_stays_hidden(world):
    echo = await world.outcome(world.fake.spoil, "/telugu ", "nuvvu", ASHA)
    assert echo.styled == [("spoiler", "నువ్వు")]
    assert "tea" not in (await world.outcome(world.fake.spoil, "/joke ", "tea", ASHA)).text


async def test_a_token_revoked_while_polling_stops_the_platform(world, caplog):
    world.fake.faults["getUpdates"].append(refusal(401, "Unauthorized"))
    world.fake.say("hello", ASHA)
    await until(lambda: "rejected TELEGRAM_TOKEN" in caplog.text)
    caplog.get_records("call").clear()
