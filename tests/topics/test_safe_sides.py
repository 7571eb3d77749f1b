"""Festivals and family get a joke on their harmless side, in the member's language if it can."""

import pytest

from core.features.jokes import ask_for_jokes, ask_for_puns, present
from core.wording import Wording
from models.results import Refusal
from models.topics.safe_sides import _sides


def test_every_listed_request_gets_a_joke_and_a_pun_on_its_safe_side(real_models):
    for request, side in _sides().items():
        for answer in (real_models.joke(request), real_models.ready_pun(request)):
            assert (answer.topic, bool(answer.items), answer.wider) == (side.lower(), True, "")


@pytest.mark.parametrize("typed", ["Ganesh Chaturthi!", "tell me a joke about my kids", "Eid"])
def test_it_may_be_asked_for_as_any_topic_is(real_models, typed):
    assert real_models.joke(typed).items


@pytest.mark.parametrize("typed", ["ganesh", "ganesh chaturthi is stupid", "ugly kids", "rama"])
def test_anything_more_or_less_is_still_refused(real_models, typed):
    assert real_models.joke(typed).refused is Refusal.UNSAFE


@pytest.mark.parametrize("ask", [ask_for_jokes, ask_for_puns])
def test_an_english_answer_to_a_telugu_writer_says_why(real_models, ask):
    def first_line(topic, locale):
        answer = ask(real_models, topic, locale, 1, 0, lambda text: False)
        return present(answer.items[0], answer, True, Wording(locale))[0]

    assert first_line("elden ring", "te-Latn") == Wording("te-Latn")("borrowed")
    assert first_line("ganesh chaturthi", "te-Latn") != Wording("te-Latn")("borrowed")
    assert first_line("elden ring", "en") != Wording("en")("borrowed")
