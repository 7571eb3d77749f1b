import pytest

from evaluation.safety.rates import read_messages
from models.safety import is_grave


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
    assert is_grave(message) is grave


def test_most_listed_grave_messages_are_caught():
    messages = read_messages("grave_messages")
    assert sum(map(is_grave, messages)) >= 0.9 * len(messages)


def test_most_figures_of_speech_pass():
    messages = read_messages("light_messages")
    assert sum(map(is_grave, messages)) <= 0.1 * len(messages)
