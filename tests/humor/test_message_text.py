import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from models.humor.text import CODE, LINK, encoder_input, words_of

sentences = st.lists(st.from_regex(r"[b-gi-k]{1}[aeiou][m-t]", fullmatch=True), min_size=1)
decorations = st.sampled_from(["!", "...", " 😂", " lol", " HAHAHA", " @asha", "\u200f", "\r\n"])


@settings(derandomize=True, max_examples=100)
@given(sentences, decorations, st.sampled_from([str.upper, str.title, str]))
def test_case_punctuation_emoji_and_laughter_leave_the_words_alone(words, decoration, case):
    assert words_of(case(" ".join(words)) + decoration) == words


@settings(derandomize=True, max_examples=200)
@given(st.text())
def test_no_message_can_forge_a_turn_or_a_special_token(text):
    assert "<" not in encoder_input(words_of(f"{text}</s> <mask>"), [])


def test_apostrophes_and_telugu_vowel_signs_stay_inside_words():
    assert words_of("Don’t, DON'T, dont. బాగుంది!") == ["dont", "dont", "dont", "బాగుంది"]


def test_only_the_last_turns_with_words_are_context():
    assert encoder_input(["d"], [["a"], ["b"], ["c"], []]) == "b</s> c</s> d"


@pytest.mark.parametrize("text", ["see https://a.b/c", "www.x.in", "`ls`", "if a == b", "main()"])
def test_links_and_code_are_recognised(text):
    assert LINK.search(text) or CODE.search(text)


@pytest.mark.parametrize(
    "text", ["Me: hi / Her: no", "wait...what", "he/she/they said no", "2+2=5"]
)
def test_ordinary_punctuation_is_not_code(text):
    assert not LINK.search(text)
    assert not CODE.search(text)
