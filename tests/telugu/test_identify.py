from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from models.languages.foreign import is_foreign
from models.languages.identify import identify

TELUGU_TURNS = ("te-Latn", "en")
ENGLISH_TURNS = ("en", "en")


@pytest.mark.parametrize(
    "text",
    [
        "I like my coffee like I like my war, cold",
        "bruh thats sus ngl fr fr no cap",
        "hahahaha lmaooo",
        "cuteee",
        "ok",
        "wat u doin 2nite lah",
        "Mahesh Babu is a great actor",
        "I love biryani and dosa",
        "time to up the ante",
        "die die die they must die",
        "meet me at the café, it’s déjà vu",
        "the area is πr² ¯\\_(ツ)_/¯",
        "sudo apt-get install libgtk2.0-dev",
        "@nuvvu_ekkada see https://example.com/chaala/bagundi",
    ],
)
def test_english_chat_is_english(text):
    assert identify(text) == "en"


@pytest.mark.parametrize(
    "text",
    [
        "nuvvu ekkada unnav ra",
        "chaala bagundhi",
        "CHAAAALA BAGUNDIIII!!!",
        "movie super undi",
        "office ki late ayyindi bro",
        "I was going to tell you about it in the morning kani marchipoyanu asalu",
        "nenu repu vastanu, సరే",
    ],
)
def test_romanized_telugu(text):
    assert identify(text) == "te-Latn"


@pytest.mark.parametrize("text", ["నవ్వు", "ఏం చేస్తున్నావ్ bro", "the new movie is చాలా బాగుంది"])
def test_telugu_script_with_or_without_english(text):
    assert identify(text) == "te"


@pytest.mark.parametrize(
    "text",
    [
        "kya kar rahe ho yaar",
        "enna da panra ippo",
        "oota aytha maga hegiddiya",
        "njan innu veettil aanu",
        "tu kuthe aahes aata",
        "ami ekhon bari jacchi",
        "no tengo ganas de salir hoy",
        "ich weiß es wirklich nicht",
        "aku sudah makan tadi pagi",
        "ninakupenda sana rafiki yangu mpendwa",
        "आप कैसे हैं",
        "ನೀವು ಹೇಗಿದ್ದೀರಿ",
        "привет всем",
        "今日は暑いですね",
    ],
)
def test_other_languages(text):
    assert identify(text) == "other"


@pytest.mark.parametrize("text", ["anna", "em", "thanks ra", "😂😂", ""])
def test_a_doubtful_message_follows_the_conversation(text):
    assert identify(text, ENGLISH_TURNS) == "en"
    assert identify(text, TELUGU_TURNS) == "te-Latn"


def test_a_clear_message_ignores_the_conversation():
    assert identify("that was the best joke of the day", TELUGU_TURNS) == "en"
    assert identify("naku emi teliyadu", ENGLISH_TURNS) == "te-Latn"
    assert identify("mujhe kuch nahi pata", TELUGU_TURNS) == "other"


def test_langdetect_gives_a_second_opinion():
    assert is_foreign(["dydw", "i", "ddim", "yn", "deall", "Cymraeg"])
    assert not is_foreign(["this", "is", "just", "ordinary", "English"])
    assert not is_foreign([])


def test_threads_agree_with_one_another():
    texts = ["repu kaluddam le", "see you tomorrow", "huomenna nähdään taas kotona"] * 20
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(identify, texts)) == ["te-Latn", "en", "other"] * 20


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.text(), st.lists(st.sampled_from(["en", "te", "te-Latn", "other"]), max_size=3))
def test_any_text_gets_an_answer_that_padding_does_not_change(text, context):
    language = identify(text, context)
    assert language in {"en", "te", "te-Latn", "other"}
    assert identify(f"  {text} \n", context) == language
