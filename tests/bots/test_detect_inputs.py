"""Text and JSON lines for `navvu detect`, and what it refuses."""

import json
import tracemalloc
from collections import Counter

import pytest

from adapters.exports import InputError, read_messages
from bots.shell import Shell
from core.policy import Policy
from tests.bots.detecting import detect, lines_in
from tests.core.scripted import ScriptedModels

TEXT = "first\n\nనువ్వు \u2028 second\n"
JSONL = '{"text": "b", "context": ["a"]}\n{"text": "c"}\n'


def read(folder, name, content):
    return [told(line) for line in lines_in(folder, name, content)]


def told(line):
    return line.post.text, *line.context


@pytest.mark.parametrize(
    "vary", [str, "\ufeff{}".format, str.rstrip, lambda text: text.replace("\n", "\r\n")]
)
def test_ordinary_variants_read_the_same(tmp_path, monkeypatch, vary):
    lines = [("first",), ("",), ("నువ్వు \u2028 second",)]
    assert read(tmp_path, "chat.txt", vary(TEXT)) == lines
    with (tmp_path / "chat.txt").open() as file:
        monkeypatch.setattr("sys.stdin", file)
        assert [told(line) for line in read_messages("-", Counter())] == lines
    loose = "\n" + JSONL.replace("text", "Text").replace("\n", "\n\n")
    for records in (JSONL, loose):
        assert read(tmp_path, "CHAT.JSONL", vary(records)) == [
            ("b", "a"),
            ("c",),
        ]


def said(text, speaker="asha", chat="a", **more):
    return {"chat": chat, "speaker": speaker, "text": text} | more


def results(folder, *records):
    return detect(folder, "chat.jsonl", "\n".join(map(json.dumps, records)))


def tags(folder, *records):
    return [result["tag"] for result in results(folder, *records)]


def test_interleaved_chats_are_separate_conversations_and_stay_in_order(tmp_path):
    records = [
        said("mild one", time=0),
        said("my cat died", chat=2, time=1),
        said("mild two", chat="c", time=2),
        {"text": "funny alone", "context": ["hello"]},
        said("funny now", "ravi", chat="2", time=3),
        said("lol", "ravi", time=4, context=7),
    ]
    found = results(tmp_path, *records)
    assert [result["text"] for result in found] == [record["text"] for record in records]
    assert [result["tag"] for result in found] == [True, False, False, True, False, False]
    assert [result["lead"] for result in found] == [False, False, False, True, False, False]
    assert [result["grave"] for result in found] == [False, True, False, False, False, False]


def test_only_another_speakers_laugh_counts(tmp_path):
    assert tags(tmp_path, said("mild", 1), said("lol", 2)) == [True, False]
    assert tags(tmp_path, said("mild", 1), said("lol", "1")) == [False, False]


def test_reactions_bring_a_tag_or_take_it_back(tmp_path):
    laughed, mourned = results(
        tmp_path, said("mild", reactions=["😂"]), said("funny", chat="b", reactions=["😢"])
    )
    assert (laughed["lead"], laughed["tag"]) == (False, True)
    assert (mourned["lead"], mourned["tag"]) == (True, False)


@pytest.mark.parametrize("spell", [int, float, str, " {}.5 ".format])
def test_time_ends_a_pause_however_the_number_is_written(tmp_path, spell):
    records = [said("my cat died", time=spell(1000))]
    records += [said(f"funny {at}", "ravi", time=spell(at)) for at in (1060, 5000)]
    assert tags(tmp_path, *records) == [False, False, True]


@pytest.mark.parametrize("nothing", [{}, {"time": None}, {"time": ""}])
def test_a_line_without_a_time_follows_its_own_chats_last_at_once(tmp_path, nothing):
    records = [said("my cat died", time=1000), said("hello", time=9000)]
    records += [said("my dog died", chat="b", time=20_000)]
    records += [said("funny", **nothing), said("funny", chat="b", **nothing)]
    assert tags(tmp_path, *records)[3:] == [True, False]
    assert tags(tmp_path, said("mild", **nothing), said("lol", "ravi", **nothing))[0]


def test_a_picture_and_a_command_each_have_a_result_and_no_tag(tmp_path):
    records = [said("mild"), said("", "meena"), said("/funny so funny"), said("lol", "ravi")]
    assert tags(tmp_path, *records) == [False] * 4


@pytest.mark.parametrize("chat", [None, "a"])
def test_long_lines_do_not_pile_up(tmp_path, monkeypatch, chat):
    class Forgetful(ScriptedModels):
        def read(self, utterances):
            return [self.reading("") for _ in utterances]

    records = (said(" " * 10 + "x" * 900_000, chat=chat and str(n)) for n in range(70))
    (tmp_path / "a.jsonl").write_text("\n".join(map(json.dumps, records)))
    monkeypatch.setattr("core.preview._LINES_WAITING", 5000)
    monkeypatch.setattr("builtins.print", lambda *_, **__: None)
    tracemalloc.start()
    Shell(Forgetful(), as_json=True).detect(str(tmp_path / "a.jsonl"), Policy())
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 30_000_000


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
        *(
            ("a.jsonl", f'{{"text": "x", "chat": 1, "time": {time}}}', 'line 1: "time" must be')
            for time in ('"noon"', "true", "-5", "NaN", "1e999", "[]")
        ),
        ("a.jsonl", '{"text": "x", "chat": 1, "reactions": "😂"}', '"reactions" must be a list'),
        ("a.jsonl", '{"text": "x", "chat": {}}', '"chat" must be a string or a number'),
        pytest.param("a.txt", "\n" + "x" * 1_000_001, "line 2: over the limit of 1 MB", id="line"),
        pytest.param("a.txt", "1/1/24, 9:00 - A: b\n" + "xyz\n" * 300_000, "1 MB", id="message"),
        pytest.param("a.json", '{"messages": ["' + "x" * 11_000_000, "10 MB", id="value"),
        pytest.param("a.json", '{"messages": ' + "[" * 100_000, "too deep", id="deep message"),
        pytest.param("a.json", '{"about": ' + "[" * 100_000, "too deep", id="deep extra"),
        ("messages.html", "<div>hello</div>", "is HTML"),
        ("a.txt", "\n<!DOCTYPE html>\n<html>", "is HTML"),
        ("a.zip", "hello", "not a zip file"),
        ("a.txt", "31/1/24, 9:00 - A: b\n1/31/24, 9:00 - A: b", "line 2: the date is impossible"),
        ("a.txt", "=" * 62 + "\nGuild: A\n[noon] asha\nhello", "no message with a date"),
        ("a.csv", "Author,Date,Content\nasha,noon,hello", "line 2: the date cannot be read"),
        ("a.csv", "Author,Date,Content\nasha", "line 2: a column is missing"),
        ("a.csv", 'Author,Date,Content\nasha,2026-01-01,"cut', "line 2: not valid CSV"),
        ("a.json", "", "not valid JSON"),
        ("a.json", b'{"messages": [{"text": "caf\xe9"}]}', "not UTF-8"),
        ("a.json", '{"messages": [{"id": 1, "date": "2026-01-01"}, {"te', "message 2: not valid"),
        ("a.json", '{"messages": []} {}', "not valid JSON"),
        ("a.json", '{"chats":{"list":[{"messages":5}]}}', '"messages" must be a list'),
        ("a.json", '{"chats":{"list":5}}', '"list" must be a list'),
        ("a.json", '{"left_chats":{"list":[5]}}', "not a Telegram Desktop"),
        ("a.json", '{"messages": [5]}', "message 1: a field is missing or wrong"),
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
        list(read_messages(tmp_path / "absent.txt", Counter()))
