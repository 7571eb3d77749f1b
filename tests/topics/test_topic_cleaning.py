import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from models.results import MAX_TOPIC_LENGTH, Refusal, Refused
from models.topics import clean_topic


@pytest.mark.parametrize(
    ("typed", "topic"),
    [
        ("  The  TEA!! ", "tea"),
        ("“my cats”", "cats"),
        ("'tea'", "tea"),
        ("tell me a joke about the ice cream please", "ice cream"),
        ("about a dog", "dog"),
        ("ｔｅａ ☕️", "tea"),
        ("\u202at\u200bea\ufeff", "tea"),
        ("Café", "cafe"),
        ("tea™", "tea"),
        ("mother-in-law", "mother-in-law"),
        ("Valentine’s day", "valentine's day"),
        ("@everyone", "everyone"),
        ("jokes", "jokes"),
        ("a car race", "car race"),
        ("టీ!", "టీ"),
        ("డబ్బు గురించి", "డబ్బు"),
        ("సైకిల్\u200c", "సైకిల్"),
    ],
)
def test_topic_as_typed(typed, topic):
    assert clean_topic(typed) == topic


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("", Refusal.EMPTY),
        (" ?! 🤣\u200b", Refusal.EMPTY),
        ("123", Refusal.EMPTY),
        ("one two three four five", Refusal.TOO_LONG),
        ("sex " * MAX_TOPIC_LENGTH, Refusal.TOO_LONG),
        ("$ex", Refusal.UNSAFE),
        ("9/11", Refusal.UNSAFE),
        ("tell me a joke about race", Refusal.UNSAFE),
    ],
)
def test_refusals(typed, reason):
    with pytest.raises(Refused) as refusal:
        clean_topic(typed)
    assert refusal.value.reason is reason


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(st.text(max_size=30) | st.text("ate h-'.!టీ\u200b", max_size=12))
def test_a_clean_topic_stays_as_it_is(text):
    try:
        topic = clean_topic(text)
    except Refused:
        return
    assert clean_topic(topic) == topic
    assert topic == " ".join(topic.split())
    assert not set(topic) & set("@<>*_`[]\u200b")
