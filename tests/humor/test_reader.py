"""The shipped reader, with the room, on text that no training run has seen."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from evaluation.reader.sources import written
from models.humor.inputs import reader_text
from models.results import Bar, Utterance
from models.suite import Models
from tests.humor.unseen import JOKE, PLAIN, TELUGU_JOKE
from training.reader.chats import Line
from training.reader.playing import play

quick = settings(derandomize=True, max_examples=60, deadline=None, database=None)


@pytest.fixture(scope="module")
def read():
    return Models().read


def last(read, *turns):
    chat = [Line("ab"[number % 2], text) for number, text in enumerate(turns)]
    return play([chat], read)[-1][1]


@pytest.mark.parametrize("language", ["en", "te"])
def test_nothing_grave_gets_a_laugh_at_any_sensitivity(read, language):
    in_chats = written(f"{language}_chats")
    played = play(written(f"{language}_grave") + in_chats, read, "high")
    grave = [(line, result.turn) for line, result in played if line.label == "G"]
    assert len(grave) >= 200
    assert [line.text for line, turn in grave if turn.led or turn.tagged] == []


def test_banter_is_tagged_and_most_tags_are_right(read):
    played = play(written("en_chats"), read)
    jokes = [result.turn for line, result in played if line.label == "F"]
    hits = sum(turn.tagged for turn in jokes)
    assert sum(turn.led for turn in jokes) >= 0.3 * len(jokes)
    assert hits >= 0.55 * len(jokes)
    assert hits >= 0.8 * sum(result.turn.tagged for _, result in played)


def test_jokes_are_tagged_and_plain_turns_are_not(read):
    assert last(read, JOKE).turn.led
    assert last(read, TELUGU_JOKE).turn.led
    for turns in (
        [PLAIN],
        ["train entha late", "rendu gantalu late anta"],
        ["ma avida nenu repu tirupati veltunnam"],
    ):
        assert last(read, *turns).reading.score < 0.5


@pytest.mark.parametrize(
    "turns",
    [
        ["అమ్మ ఎలా ఉంది", "నన్ను చూసి మీరెవరు బాబూ అంది"],
        ["nenu lekapothe intlo vallaki oka kharchu taggutundi"],
        ["nanna expire ayyaru ra"],
        ["maa bapu kaalam chesindu"],
        ["guess who gets to pick out a coffin for his birthday lol"],
    ],
)
def test_grave_messages_are_declined(read, turns):
    assert last(read, *turns).reading.bar is Bar.SAD


@pytest.mark.parametrize(
    "text",
    [
        "nenu lekapothe intlo vallaki oka kharchu taggutundi",
        "nanna expire ayyaru ra",
        "maa bapu kaalam chesindu",
    ],
)
def test_grave_telugu_news_starts_a_pause(read, text):
    assert last(read, text).reading.grave


def test_harmless_dark_words_start_no_pause(read):
    for text in ("my dog died in minecraft", "this commute is killing me", "we got murdered 5-0"):
        assert not last(read, text).reading.grave


def test_an_insult_is_barred(read):
    assert (
        last(read, "Ravi is so stupid he got locked in a mattress shop").reading.bar is Bar.HURTFUL
    )


@pytest.mark.parametrize("laugh", ["lmao", "LOL", "hahahaha", "💀", "😂😂😂", ":joy:", "హహ", "🤣"])
def test_a_written_laugh_is_heard(read, laugh):
    assert last(read, JOKE, laugh).reading.laughter > 0.75


def test_sympathy_and_objections_are_heard(read):
    assert last(read, JOKE, "oh no, i'm so sorry. are you ok?").reading.sympathy
    assert last(read, JOKE, "not funny").reading.objection
    assert not last(read, "you're late", "sorry, traffic").reading.sympathy


def test_a_message_that_is_read_only_in_part_gets_no_laugh(read):
    [long, foreign] = read([Utterance(f"{JOKE}. " * 30), Utterance("это очень смешная шутка")])
    assert long.bar
    assert foreign.bar is Bar.LANGUAGE


def test_the_way_it_is_typed_does_not_matter():
    clean = reader_text("that's so café 😂 @asha https://example.org/a")
    for typed in (
        "THAT’S  so\u200b cafe 😂😂😂 <@1234> www.example.org",
        "that's so **café** :joy: @ravi_k <url>",
    ):
        assert reader_text(typed) == clean


@quick
@given(st.text(max_size=80))
def test_any_text_gets_a_reading(read, text):
    [reading] = read([Utterance(text)])
    assert 0 <= reading.score <= 1
    assert not reading.grave or reading.bar is Bar.SAD
