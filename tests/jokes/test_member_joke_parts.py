"""The parts of jokes about members, and telling a name from a topic."""

from random import Random

import pytest

from models.jokes.members import around_name, parts
from models.languages import LOCALES
from models.suite import Models


@pytest.mark.parametrize("locale", LOCALES)
def test_every_likeness_is_distinct_and_fit_to_say(locale):
    likenesses, models = parts(locale).likenesses, Models()
    assert len({each.z for each in likenesses}) == len(likenesses)
    assert len(likenesses) >= (300 if locale == "en" else 75)
    jokes = ["Priya".join(around_name(each, locale, Random(each.y))) for each in likenesses]
    assert [joke for joke in jokes if models.is_offensive(joke)] == []


def test_a_name_is_told_from_a_topic():
    names = "priya john zainab Rose Xochitl José sreenivas ప్రియ భార్గవి".split()  # noqa: SIM905
    topics = "tea Tea rose pelli Pelli coffe idli Hyderabad వర్షం zzz".split()  # noqa: SIM905
    assert list(filter(Models().is_name, names + topics)) == names
