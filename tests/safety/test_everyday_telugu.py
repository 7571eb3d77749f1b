import pytest

from models.safety import is_hurtful, is_offensive, is_unsafe_topic
from models.suite import Models
from models.telugu.transliterate import transliterate


@pytest.mark.parametrize(
    "typed",
    [
        "cinema climax chala bagundi",
        "andaru bhojananiki randi",
        "pillalu school ki vellaru",
        "ganesh chanda entha ayindi",
        "devudu unnadu le",
        "phone chachipoyindi charger ivvu",
        "tadi gudda tho tuduvu",
        "mee kukka peru enti",
    ],
)
def test_everyday_tenglish_may_be_repeated_in_either_script(typed):
    assert not Models().is_offensive(typed)
    assert not Models().is_offensive(transliterate(typed))
    assert not is_hurtful(typed)


@pytest.mark.parametrize(
    "text",
    [
        "climax lo sex scene",
        "dead baby",
        "child abuse",
        "chachipo ra",
        "ninnu champestha",
        "saali randi",
        "you are a randi",
        "vadu naa kukka",
    ],
)
def test_an_everyday_word_excuses_nothing_around_it(text):
    assert Models().is_offensive(text)


def test_the_bot_still_keeps_those_words_out_of_its_own_jokes():
    assert is_offensive("cinema climax chala bagundi")
    assert is_unsafe_topic("pillalu")
    assert is_unsafe_topic("randi")
