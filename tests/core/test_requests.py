"""Which messages call the bot by its name."""

import pytest

from models.languages.requests import after_name, wish_in


def understood(text):
    wish = wish_in(after_name(text) or "", ("joke", "pun", "help"))
    return (wish.kind, wish.locale, wish.topic) if wish and not wish.is_remark else None


@pytest.mark.parametrize(
    ("text", "wish"),
    [
        ("@navvu tell me a joke about rain", ("joke", "en", "rain")),
        ("Hey Navvu, could you make a pun on bank please? 🙏", ("pun", "en", "bank")),
        ("give us a cat joke, navvu", ("joke", "en", "cat")),
        ("navvu what can you do", ("help", "en", "")),
        ("navvu oka joke cheppu", ("joke", "te-Latn", "")),
        ("navvu naaku pelli meeda oka manchi joke cheppava", ("joke", "te-Latn", "pelli")),
        ("oka joke veyyi navvu", ("joke", "te-Latn", "")),
        ("నవ్వు ఒక జోక్ చెప్పు", ("joke", "te", "")),
        ("నవ్వూ, వర్షం గురించి జోక్ చెప్పవా?", ("joke", "te", "వర్షం")),
    ],
)
def test_a_request_is_understood(text, wish):
    assert understood(text) == wish


@pytest.mark.parametrize(
    "text",
    [
        "navvu",
        "navvu aagatledu ra aa joke ki",
        "navvu vache joke cheppu",
        "navvu teppinche vishayam meeda joke cheppu",
        "aa joke ki naaku navvu raledu",
        "koncham navvu",
        "నవ్వు వచ్చే జోక్ చెప్పు",
        "నవ్వు గురించి ఒక జోక్ చెప్పు",
        "నవ్వు నాలుగు విధాల చేటు",
        "జోక్ చెప్పినప్పుడు నవ్వు",
        "నవ్వులు పూయించే జోక్ చెప్పు",
        "navvu joke about rain was bad",
        "navvu jokes are the best",
        "did navvu tell a joke",
        "ravi, tell me a joke about navvu",
    ],
)
def test_the_word_or_talk_of_the_bot_is_no_request(text):
    assert understood(text) is None
