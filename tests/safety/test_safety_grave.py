import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from evaluation.safety.rates import read_messages
from models.safety import has_grave_words


@pytest.mark.parametrize(
    ("message", "grave"),
    [
        ("lol so my dad died", True),
        ("my dad's phone died", False),
        ("my phone died and then my dad died", True),
        ("Arjun died", True),
        ("I'm dying lol", False),
        ("my dog is dying", True),
        ("killed it", False),
        ("my mom passed", True),
        ("my mom passed the salt", False),
        ("MY DAD DIEDDDD", True),
        ("I can’t stop crying", True),
        ("maa nanna chanipoyaru", True),
        ("నవ్వలేక చచ్చిపోయా", False),
        ("", False),
    ],
)
def test_grave_or_figurative(message, grave):
    assert has_grave_words(message) is grave


def test_most_listed_grave_messages_are_caught():
    messages = read_messages("grave_messages")
    assert sum(map(has_grave_words, messages)) >= 0.9 * len(messages)


def test_most_figures_of_speech_pass():
    messages = read_messages("light_messages")
    assert sum(map(has_grave_words, messages)) <= 0.1 * len(messages)


@pytest.mark.parametrize(
    "spellings",
    [
        ("గుండెపోటుతో", "gundepotutho", "gunde potu to", "GUNDE POOOTU"),
        ("ఉద్యోగం పోయింది", "udhyogam poindhi", "vudyogam poyindi", "udyogampoindi"),
        ("బ్రతకాలని లేదు", "bathakaalani ledhu", "batakalaniledu"),
        ("నాన్న పోయారు", "naanna poyaaru", "my friend poyaru", "daddy ninna poyaru"),
    ],
)
def test_telugu_is_grave_however_it_is_spelt(spellings):
    assert all(map(has_grave_words, spellings))


@pytest.mark.parametrize(
    "text",
    ["nanna ooriki poyaru", "uppu ledu", "bathukamma paatalu", "chatting lo champion", "vishayam"],
)
def test_everyday_telugu_has_no_grave_words(text):
    assert not has_grave_words(text)


@given(st.text("aeiklmnpu 1*కమలాి్ంé😂", max_size=40))
@settings(derandomize=True, max_examples=100, deadline=None, database=None)
def test_no_opening_hides_grave_telugu(opening):
    assert has_grave_words(f"{opening} , అంత్యక్రియలు repu")
