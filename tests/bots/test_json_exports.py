"""Telegram Desktop's and DiscordChatExporter's JSON. The chats are model-written."""

import json
import tracemalloc
from collections import Counter

import pytest

from adapters.exports import read_messages
from tests.bots.detecting import detect, lines_in, written
from tests.core.scripted import ScriptedModels
from tests.platforms.loopback import ASHA, HERE, MEENA, RAVI, SIDE
from tests.platforms.world import LONGEST_WAIT, running

DATE = "2026-01-01T09:00:00"
TOPIC = {"type": "service", "action": "topic_created", "text": ""}


def telegram(number, text, by=ASHA, to=None, **more):
    message = {"id": number, "type": "message", "date": DATE, "from_id": f"user{by}", "text": text}
    return message | ({"reply_to_message_id": to} if to else {}) | more


def discord(number, text, by=ASHA, to=None, **more):
    message = {"id": str(number), "type": "Reply" if to else "Default", "content": text}
    message |= {"timestamp": f"{DATE}.1234567+05:30", "author": {"id": str(by), "isBot": False}}
    return message | ({"reference": {"messageId": str(to)}} if to else {}) | more


def export(*messages):
    return json.dumps({"name": "Friends", "id": 1, "messages": messages}, indent=1)


def tagged(folder, *messages):
    return [each["text"] for each in detect(folder, "a.json", export(*messages)) if each["tag"]]


def test_an_accounts_export_has_each_chat_apart_and_the_ones_it_left(tmp_path):
    pieces = ["my cat ", {"type": "bold", "text": "died"}]
    account = {
        "contacts": {"list": [{"first_name": "Ravi"}]},
        "chats": {"about": "", "list": [{"id": 1, "messages": [telegram(1, pieces)]}]},
        "left_chats": {"list": [{"id": 2, "messages": [telegram(1, "funny")]}]},
    }
    found = detect(tmp_path, "result.json", "\ufeff" + json.dumps(account))
    assert [(each["text"], each["tag"]) for each in found] == [
        ("my cat died", False),
        ("funny", True),
    ]


def test_a_reply_stays_in_its_forum_topic(tmp_path):
    messages = [telegram(1, "") | TOPIC, telegram(2, "news", to=1), telegram(3, "general")]
    messages += [telegram(4, "answer", to=2), telegram(5, "and another", to=4)]
    lines = lines_in(tmp_path, "a.json", export(*messages))
    assert [(line.channel, line.replied_to and line.replied_to.text) for line in lines] == [
        ("1", None),
        ("", None),
        ("1", "news"),
        ("1", "answer"),
    ]


def test_relayed_posts_get_no_tag_but_can_pause(tmp_path):
    linked = {"from": "News", "from_id": "channel9", "forwarded_from": "News", "saved_from": "News"}
    webhook = {"author": {"id": "9", "isBot": True, "discriminator": "0000"}}
    for message, relay in ((telegram, linked), (discord, webhook)):
        assert tagged(tmp_path, message(1, "funny", **relay)) == []
        assert tagged(tmp_path, message(1, "he died", **relay), message(2, "funny")) == []
    assert tagged(tmp_path, telegram(1, "funny", from_id="channel1")) == ["funny"]


def test_bots_commands_and_notices_have_no_result(tmp_path):
    bot = {"author": {"id": "9", "isBot": True, "discriminator": "4821"}}
    notice = discord(1, "Joined the server.", type="GuildMemberJoin")
    forward = discord(4, "", to=1, forwardedMessage={"content": "||hello||"})
    for messages in (
        [notice, discord(2, "he died", **bot), discord(3, "!play"), forward],
        [telegram(1, "he died", via_bot="@gif"), telegram(2, "/joke"), telegram(3, "hello")],
    ):
        assert [each["text"] for each in detect(tmp_path, "a.json", export(*messages))] == ["hello"]


def test_reactions_count_only_where_the_bot_would_have_counted_them(tmp_path):
    def on_telegram(count, *recent):
        reaction = {"type": "emoji", "emoji": "🤣", "count": count, "recent": recent}
        return tagged(tmp_path, telegram(1, "mild", reactions=[{"type": "paid"}, reaction]))

    def on_discord(count, *users):
        reaction = {"emoji": {"name": "🤣"}, "count": count, "users": users}
        return tagged(tmp_path, discord(1, "mild", reactions=[reaction]))

    assert on_telegram(10**12) == on_discord(2, {"id": str(ASHA)}) == ["mild"]
    assert not on_telegram(1, {"from_id": f"user{RAVI}", "date": "2026-01-01T12:00:00"})
    assert not on_discord(1, {"id": "9", "isBot": True})


CHATS = {
    "reactions": [
        (ASHA, "mild one", {"reaction": (RAVI, "🤣")}),
        (RAVI, "mild two too", {"reaction": (RAVI, "🤣")}),
        (ASHA, "funny three", {"reaction": (ASHA, "👎")}),
        (MEENA, "funny four", {"reaction": (RAVI, "👎")}),
    ],
    "pictures and replies": [
        (ASHA, "mild one", {}),
        (MEENA, "", {}),
        (RAVI, "lol", {}),
        (MEENA, "mild two too", {}),
        (ASHA, "witty three", {}),
        (RAVI, "lol", {"to": 3}),
    ],
    "topics": [
        (ASHA, "my cat died", {"room": SIDE}),
        (RAVI, "funny one", {}),
        (RAVI, "funny two", {"room": SIDE}),
    ],
    "reposts": [(ASHA, "funny one", {}), (RAVI, "funny one", {"room": SIDE})],
}


@pytest.mark.parametrize(
    ("platform", "chat"),
    [*(("telegram", chat) for chat in CHATS), *(("discord", chat) for chat in list(CHATS)[:2])],
)
async def test_the_preview_tags_what_the_live_bot_tags(tmp_path, platform, chat):
    said, messages = [], [telegram(999, "") | TOPIC] * (platform == "telegram")
    async with running(platform, ScriptedModels(), tmp_path) as world:
        await world.admin("/tagging on")
        for member in (ASHA, RAVI, MEENA):
            await world.command("/optin", by=member)
        for by, text, details in CHATS[chat]:
            room, to = details.get("room", HERE), details.get("to") and said[details["to"]]
            said.append(await world.say(text, by, room, **({"reply_to": to} if to else {})))
            parent = to.id if to else 999 if room is SIDE else None
            message = (telegram if platform == "telegram" else discord)(
                said[-1].id, text, by, parent
            )
            if "reaction" in details:
                member, emoji = details["reaction"]
                await world.laugh(said[-1], member, emoji)
                reaction = {"emoji": emoji, "recent": [{"from_id": f"user{member}"}]}
                if platform == "discord":
                    reaction = {"emoji": {"name": emoji}, "users": [{"id": str(member)}]}
                message["reactions"] = [reaction | {"count": 1}]
            messages.append(message)
        await world.wait(LONGEST_WAIT)
    live = [each.text for each in said if each.reactions]
    assert live
    assert tagged(tmp_path, *messages) == live


def test_an_export_is_streamed(tmp_path):
    messages = [telegram(number, "hello", photo="x" * 10_000) for number in range(2000)]
    file = written(tmp_path, "a.json", export(*messages))
    tracemalloc.start()
    count = sum(1 for _ in read_messages(file, Counter()))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert count == 2000
    assert peak < file.stat().st_size / 5
