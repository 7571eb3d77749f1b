import io
import json

import pytest

from adapters.exports import InputError, read_messages

TEXT = "first\n\nనువ్వు \u2028 second\n"
JSONL = '{"text": "b", "context": ["a"]}\n{"text": "c"}\n'


def read(folder, name, content):
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return [told(line) for line in read_messages(folder / name)]


def told(line):
    return line.post.text, *line.context, *([line.replied_to.text] if line.replied_to else [])


@pytest.mark.parametrize(
    "vary", [str, "\ufeff{}".format, str.rstrip, lambda text: text.replace("\n", "\r\n")]
)
def test_ordinary_variants_read_the_same(tmp_path, monkeypatch, vary):
    lines = [("first",), ("",), ("నువ్వు \u2028 second",)]
    assert read(tmp_path, "chat.txt", vary(TEXT)) == lines
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(vary(TEXT).encode())))
    assert [told(line) for line in read_messages("-")] == lines
    loose = "\n" + JSONL.replace("text", "Text").replace("\n", "\n\n")
    for records in (JSONL, loose):
        assert read(tmp_path, "CHAT.JSONL", vary(records)) == [
            ("b", "a"),
            ("c",),
        ]


def test_a_telegram_export_is_read_as_the_bot_would_read_it(tmp_path):
    def message(number, time, text, **more):
        return {"id": number, "type": "message", "date": f"2026-01-01T{time}", "text": text} | more

    chat = {"name": "Friends", "type": "private_supergroup"}
    chat["messages"] = [
        message(1, "09:00:00", "", type="service", action="create_group"),
        message(2, "09:00:00", ["knock ", {"type": "bold", "text": "knock"}]),
        message(3, "09:00:10", "/joke tea"),
        message(4, "09:00:20", "", photo="photos/1.jpg"),
        message(5, "09:01:00", "who is there"),
        message(6, "12:00:00", "sorry, late", reply_to_message_id=5),
    ]
    expected = [
        ("knock knock",),
        ("who is there",),
        ("sorry, late", "who is there"),
    ]
    assert read(tmp_path, "result.json", "\ufeff" + json.dumps(chat, indent=1)) == expected
    assert read(tmp_path, "all.json", json.dumps({"chats": {"list": [chat, chat]}})) == expected * 2


def test_a_discord_export_leaves_out_bots_and_notices(tmp_path):
    def message(number, content, kind="Default", bot=False, **more):
        sent = {"timestamp": "2026-01-01T09:00:00.1234567+05:30", "author": {"isBot": bot}}
        return {"id": str(number), "type": kind, "content": content} | sent | more

    messages = [
        message(1, "one"),
        message(2, "Joined the server.", "GuildMemberJoin"),
        message(3, "beep", bot=True),
        message(4, "two"),
        message(5, "three", "Reply", reference={"messageId": "1"}),
    ]
    export = json.dumps({"guild": {}, "channel": {}, "messages": messages})
    assert read(tmp_path, "general.json", export) == [
        ("one",),
        ("two",),
        ("three", "one"),
    ]


@pytest.mark.parametrize(
    ("name", "content", "complaint"),
    [
        ("a.txt", b"fine\ncaf\xe9\n", "line 2: not UTF-8"),
        ("a.txt", TEXT.encode("utf-16"), "line 1: not UTF-8"),
        ("a.jsonl", JSONL + '{"text": \n', "line 3: not valid JSON"),
        ("a.jsonl", '\n{"message": "x"}', 'line 2: expected an object with a string "text"'),
        ("a.jsonl", '"x"', "line 1: expected an object"),
        ("a.jsonl", '{"text": "x", "context": "y"}', '"context" must be a list of strings'),
        pytest.param("a.jsonl", "[" * 100_000, "too deep", id="deep"),
        ("a.json", JSONL, "must end in .jsonl"),
        ("a.json", "[]", "not a Telegram Desktop or DiscordChatExporter export"),
        (
            "a.json",
            '{"messages": [{"id": 1, "text": 5}]}',
            "message 1: a field is missing or wrong",
        ),
    ],
)
def test_bad_input_names_the_place_and_the_cause(tmp_path, name, content, complaint):
    with pytest.raises(InputError, match=complaint):
        read(tmp_path, name, content)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match=r"absent\.txt: No such file"):
        list(read_messages(tmp_path / "absent.txt"))
