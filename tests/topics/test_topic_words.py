import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from models.text.inflection import base_form, frequency, is_mass_noun, is_word, plural, singular
from models.topics import suggest, topic_of
from models.topics.things import named_exactly


@pytest.mark.parametrize(
    ("one", "many"),
    [
        ("cat", "cats"),
        ("mouse", "mice"),
        ("leaf", "leaves"),
        ("woman", "women"),
        ("human", "humans"),
        ("bus", "buses"),
        ("glass", "glasses"),
        ("movie", "movies"),
        ("puppy", "puppies"),
        ("potato", "potatoes"),
        ("selfie", "selfies"),
        ("idli", "idlis"),
        ("hot dog", "hot dogs"),
        ("cup of tea", "cups of tea"),
        ("mother-in-law", "mothers-in-law"),
        ("fidget spinner", "fidget spinners"),
        ("blorp", "blorps"),
    ],
)
def test_number(one, many):
    assert (singular(many), singular(one)) == (one, one)
    assert (plural(one), plural(many)) == (many, many)


@pytest.mark.parametrize("noun", ["news", "physics", "jeans", "sheep", "wifi", "టీ", ""])
def test_nouns_with_one_form(noun):
    assert singular(noun) == plural(noun) == noun


def test_mass_nouns():
    assert singular("ice creams") == "ice cream"
    assert all(map(is_mass_noun, ["tea", "homework", "biryani", "green tea", "music", "parking"]))
    assert not any(map(is_mass_noun, ["cat", "boss", "exam", "watch", "podcast", "blorp"]))


def test_base_forms():
    forms = ["running", "ran", "baked", "mice", "was", "bed", "evening", "news", "blorp"]
    bases = ["run", "run", "bake", "mouse", "be", "bed", "evening", "news", "blorp"]
    assert list(map(base_form, forms)) == bases


def test_known_words():
    assert all(map(is_word, ["tea", "the", "London", "dosas", "juggled", "happier", "green tea"]))
    assert not any(map(is_word, ["", "asdfgh", "cofee", "green cofee", "టీ"]))
    assert frequency("the") > frequency("tea") > frequency("teapot") > frequency("asdfgh") == 0


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("cofee", "coffee"),
        ("freind", "friend"),
        ("biriyani", "biryani"),
        ("ice craem", "ice cream"),
    ],
)
def test_the_likeliest_correction_is_first(typed, meant):
    assert suggest(typed)[0] == meant


@pytest.mark.parametrize("typed", ["asdfgh", "qwer", "xkcdq", "zzzz", "hitlre", "suicde", "", "టీ"])
def test_mash_and_unsafe_words_get_no_suggestion(typed):
    assert suggest(typed) == ()


@pytest.mark.parametrize(
    ("message", "topic"),
    [
        ("Who wants BIRYANI tonight?", "biryani"),
        ("I love ice cream so much", "ice cream"),
        ("the wifi is down again, see https://example.org/pizza", "wifi"),
        ("lol yeah ok", None),
        ("it is cancer", None),
        ("", None),
    ],
)
def test_topic_of_a_message(message, topic):
    assert topic_of(message) == topic


@settings(derandomize=True, max_examples=100, deadline=None, database=None)
@given(st.text(max_size=30) | st.text("aest -", max_size=8))
def test_any_text_is_answered(text):
    assert len(suggest(text)) <= 3
    assert frequency(text) >= 0
    assert bool(singular(text)) == bool(plural(text)) == bool(text)
    assert (topic := topic_of(text)) is None or is_word(topic) or named_exactly(topic)
