import string
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from evaluation.telugu.transliteration import (
    accuracy,
    chat_outcomes,
    chat_sentences,
    dropped_vowel_outcomes,
)
from models.telugu.script import TELUGU_WORD
from models.telugu.transliterate import transliterate

quick = settings(derandomize=True, max_examples=60, deadline=None)


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("nuvvu ekkada unnav ra", "నువ్వు ఎక్కడ ఉన్నావ్ రా"),
        ("pelli", "పెళ్ళి"),
        ("office ki late ga vachadu", "office కి late గా వచ్చాడు"),
        ("phonelo balance ledu", "ఫోన్\u200cలో balance లేదు"),
        ("keyboardtho kottadu", "కీబోర్డ్\u200cతో కొట్టాడు"),
        ("whiteboardki pettu", "వైట్బోర్డ్\u200cకి పెట్టు"),
        ("I think we should go there repu", "I think we should go there రేపు"),
        ("prajaswamyam gurinchi upanyasam", "ప్రజాస్వామ్యం గురించి ఉపన్యాసం"),
        ("nenu  వస్తాను,\n\tsare?", "నేను  వస్తాను,\n\tసరే?"),
        ("RCB gelichindi", "RCB గెలిచింది"),
    ],
)
def test_telugu_words_change_script(typed, expected):
    assert transliterate(typed) == expected


@pytest.mark.parametrize(
    "typed",
    [
        "chala bagundi",
        "chaala bagundhi",
        "CHALA Baagundi",
        "chaaaalaaa bagundiiii",
        "ｃｈａｌａ bāgundi",
    ],
)
def test_spelling_habits_make_no_difference(typed):
    assert transliterate(typed) == "చాలా బాగుంది"


@pytest.mark.parametrize("text", ["tea", "I like my tea hot", "Rahul and Priya are coming", ""])
def test_english_stays(text):
    assert transliterate(text) == text


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("em chstunav", "ఏం చేస్తున్నావ్"),
        ("tnnava", "తిన్నావా"),
        ("rpu", "రేపు"),
        ("busulo", "బస్సులో"),
        ("nenu rpu vstanu", "నేను రేపు వస్తాను"),
        ("pls snd me d pics tmrw", "pls snd me d pics tmrw"),
    ],
)
def test_dropped_vowels_are_read_in_telugu_words(typed, expected):
    assert transliterate(typed) == expected


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("maa meda meeda", "మా మేడ మీద"),
        ("na meda noppi", "నా మెడ నొప్పి"),
        ("aasthi lo vaata", "ఆస్తి లో వాటా"),
        ("nadi lo dimpanu", "నది లో దింపాను"),
        ("adi nadi", "అది నాది"),
        ("nee pakka seat", "నీ పక్క seat"),
        ("pakka vastha", "పక్కా వస్తా"),
        ("konna ventane", "కొన్న వెంటనే"),
        ("phone konna", "phone కొన్నా"),
        ("nenu oka nela rasa", "నేను ఒక నెల రాశా"),
        ("photo pampistunna, chudu", "photo పంపిస్తున్నా, చూడు"),
        ("button rangu", "button రంగు"),
        ("andla", "అండ్ల"),
        ("splitwise lo petta, upi chey", "splitwise లో పెట్టా, upi చెయ్"),
    ],
)
def test_words_that_are_typed_alike_are_told_apart(typed, expected):
    assert transliterate(typed) == expected


@pytest.mark.parametrize("question", ["munda", "mundaa", "mundha"])
@pytest.mark.parametrize("frame", ["{}", "annam ki {}", "annam ki {} tarvata", "{}?", "{} ra"])
def test_a_question_ending_makes_no_obscene_word(frame, question):
    assert "ముందా" in transliterate(frame.format(question), everything=True)


def test_an_insult_is_still_read_as_one():
    assert transliterate("donga munda") == "దొంగ ముండ"


def test_accuracy_with_a_dropped_vowel_holds():
    assert accuracy(dropped_vowel_outcomes(chat_sentences(), 1)) >= 0.85


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("pAta pATa", "పాత పాట"),
        ("meDa", "మెడ"),
        ("vaccindi", "వచ్చింది"),
        ("cAlA", "చాలా"),
        ("Nenu cAlA bAgunnAnu", "నేను చాలా బాగున్నాను"),
        ("ADavALLu Emi annAru", "ఆడవాళ్ళు ఏమి అన్నారు"),
        ("bAgundi ra, em chesthunnAv", "బాగుంది రా, ఏం చేస్తున్నావ్"),
        ("nA iPhone pOyindi, WhatsApp lO ceppu", "నా iPhone పోయింది, WhatsApp లో చెప్పు"),
        ("mOcKiNg tExT lIkE tHiS", "mOcKiNg tExT lIkE tHiS"),
        ("vaccine ki ra", "vaccine కి రా"),
    ],
)
def test_rts_is_read_where_a_message_uses_it(typed, expected):
    assert transliterate(typed) == expected


def test_a_non_joiner_parts_a_whole_word_from_its_ending():
    assert transliterate("hyderabadlo rameshki") == "హైదరాబాద్\u200cలో రమేష్\u200cకి"
    assert transliterate("intlo danni panulni carlu") == "ఇంట్లో దాన్ని పనుల్ని కార్లు"


def test_everything_converts_english_too():
    assert transliterate("office ki computer", everything=True) == "ఆఫీస్ కి కంప్యూటర్"


@pytest.mark.parametrize("everything", [False, True])
@pytest.mark.parametrize(
    "kept",
    [
        "@nenu_ra",
        "#chala",
        "/joke@navvu_bot",
        "https://example.com/nenu?ra=1",
        "www.nenu.in",
        "nenu.com",
        "nenu@example.com",
        "<:navvu:123>",
        ":navvu:",
        "`nenu ra`",
        ":P",
        "😂👍🏽",
        "10:30pm",
        "3.14",
        "ka" * 30,
    ],
)
def test_what_is_not_a_word_passes_through(kept, everything):
    assert transliterate(f"idi {kept} chudu", everything) == f"ఇది {kept} చూడు"


def test_words_joined_by_punctuation_are_still_words():
    assert transliterate("sare.nenu vasta...10ki") == "సరే.నేను వస్తా...10కి"


def test_chat_accuracy_holds():
    telugu = [(want, got) for _, want, got in chat_outcomes() if TELUGU_WORD.search(want)]
    assert sum(want == got for want, got in telugu) / len(telugu) >= 0.95


def test_threads_agree_with_one_another():
    words = ["vidyarthulu", "prayanikulu", "samvatsaralu", "nirnayinchukunnaru"] * 10
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(transliterate, words)) == [transliterate(word) for word in words]


@quick
@given(st.text(string.ascii_lowercase, min_size=2, max_size=20).filter(lambda w: w[0] != "x"))
def test_any_word_becomes_one_telugu_word_whatever_its_case(word):
    spelt = transliterate(word, everything=True)
    assert TELUGU_WORD.fullmatch(spelt)
    assert transliterate(word.upper(), everything=True) == spelt


@quick
@given(st.text(), st.booleans())
def test_only_letters_change(text, everything):
    def skeleton(words):
        return [c for c in words if c.isspace() or c in string.digits or c in "!?,.()@#"]

    assert skeleton(transliterate(text, everything)) == skeleton(text)
