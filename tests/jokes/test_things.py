"""The lexicon of things, and the jokes that are made from it."""

import random
from collections import Counter

import pytest

from models.jokes.candidates import agreeing, sentence
from models.jokes.maker import JokeMaker
from models.safety import is_offensive, is_unsafe_topic
from models.topics import is_barred_comparison
from models.topics.things import named_exactly, read_things

THINGS = [thing for thing, _ in read_things()]


@pytest.fixture(scope="module")
def maker():
    return JokeMaker(runtime=None)


def test_each_spelling_is_safe_and_names_one_thing():
    for thing, spellings in read_things():
        for spelling in spellings:
            assert named_exactly(spelling) == thing, spelling
            assert not is_unsafe_topic(spelling), spelling


def test_no_comparison_is_barred_and_no_joke_offensive():
    parts = [(t.form, y, z) for t in THINGS for z, ys in t.attributes() for y in ys]
    assert not list(filter(is_barred_comparison, {y for _, y, _ in parts}))
    assert not list(filter(is_offensive, (sentence(x, y, agreeing(z, x, y)) for x, y, z in parts)))


def test_every_kind_and_every_other_spelling_leads_to_a_listed_noun(maker):
    for topic in {t.kind.lower() for t in THINGS} | {t.topic for t in THINGS if not t.details}:
        assert maker.jokes(topic, 1, random.Random(0)).items, topic


def test_things_of_one_kind_get_punchlines_of_their_own(maker):
    games = [thing.topic for thing in THINGS if thing.kind == "video games"]
    firsts = Counter(maker.jokes(game, 1, random.Random(0)).items[0].z for game in games)
    assert len(games) > 100
    assert max(firsts.values()) == 1


def test_asking_again_changes_the_attribute_and_ends_on_the_kind(maker):
    had = []
    while not (answer := maker.jokes("gta 6", 1, random.Random(0), had.__contains__)).wider:
        had.append(answer.items[0].text)
    assert len({text.partition(": ")[2] for text in had[:3]}) == 3
    assert answer.wider == answer.items[0].x == "video games"
