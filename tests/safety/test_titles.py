"""Harmless names that hold a listed term."""

import pytest

from models.safety import is_offensive, is_unsafe_topic
from models.safety.checks import is_unfit_to_repeat
from models.safety.titles import titles


@pytest.mark.parametrize("title", titles())
def test_a_title_gets_a_joke_of_its_own_and_a_pun(real_models, title):
    joke = real_models.joke(title.lower(), seed=0)
    assert real_models.lists(title.lower()) and not joke.wider
    assert title.lower() in joke.items[0].x.lower()
    assert real_models.ready_pun(title.lower()).items


@pytest.mark.parametrize("typed", ["feeding stray kids", "stevie wonder driving", "kids", "trans"])
def test_a_title_excuses_no_other_request(typed):
    assert is_unsafe_topic(typed)


def test_a_title_excuses_no_other_words():
    assert is_offensive("I like stray kids")
    assert is_offensive("I like Stray Kids and other kids")
    assert is_unfit_to_repeat("Kill Bill")


@pytest.mark.parametrize("typed", ["kill bill fc", "red dwarf united", "kill bill simulator"])
def test_capitals_do_not_turn_a_request_into_a_title(real_models, typed):
    for answer in filter(None, (real_models.joke(typed), real_models.ready_pun(typed))):
        assert not any(typed in item.text.lower() for item in answer.items)
