"""The lexicon of things, and the jokes that are made from it."""

import random
from collections import Counter

import pytest

from models.jokes.candidates import agreeing, sentence
from models.jokes.knowledge import Kind, noun_key
from models.jokes.maker import JokeMaker
from models.safety import is_offensive, is_unsafe_topic
from models.topics import is_barred_comparison, names_people
from models.topics.frames import liked, listed_frames
from models.topics.things import named_exactly, read_things
from training.jokes.lexicon import read_unflattering

THINGS = [thing for thing, _ in read_things()]


@pytest.fixture(scope="module")
def maker():
    return JokeMaker(runtime=None)


def test_each_spelling_is_safe_and_names_one_thing():
    for thing, spellings in read_things():
        for spelling in spellings:
            assert thing.is_added or named_exactly(spelling) == thing or thing.place is not None, (
                spelling
            )
            assert not is_unsafe_topic(spelling), spelling


def test_no_comparison_is_barred_and_no_joke_offensive():
    parts = [(t.form, y, z) for t in THINGS for z, ys in t.attributes() for y in ys]
    assert not list(filter(is_barred_comparison, {y for _, y, _ in parts}))
    assert not list(filter(is_offensive, (sentence(x, y, agreeing(z, x, y)) for x, y, z in parts)))


def test_every_kind_and_every_other_spelling_leads_to_a_listed_noun(maker):
    for topic in {t.kind.lower() for t in THINGS} | {t.topic for t in THINGS if not t.details}:
        assert maker.jokes(topic, 1, random.Random(0)).items, topic


def test_games_get_punchlines_of_their_own(maker):
    games = ["minecraft", "fortnite", "valorant", "roblox", "elden ring", "among us", "pokemon"]
    firsts = Counter(maker.jokes(game, 1, random.Random(0)).items[0].z for game in games)
    assert max(firsts.values()) == 1


def test_the_names_of_a_list_do_not_all_open_alike(maker):
    cities = ("lisbon", "porto", "madrid", "seville")
    assert len({maker.jokes(city, 1, random.Random(0)).items[0].z for city in cities}) == 4


def test_people_are_compared_to_nothing_unflattering(maker):
    knowledge, unflattering = maker.knowledge, set(map(noun_key, read_unflattering()))
    animals = {
        key for key, row in knowledge.rows.items() if knowledge.noun_kinds[row] == Kind.ANIMAL
    }
    for thing in THINGS:
        if thing.form.islower() and thing.kind != "moods" and names_people(thing.form):
            words = {noun_key(w) for _, ys in thing.attributes() for y in ys for w in y.split()}
            assert not words & (unflattering | animals), thing.form


def test_an_activity_takes_no_my_and_a_joke_one_full_stop():
    assert sentence("being late", "bus", "due at 9 a.m.") == (
        "I like being late like I like my bus: due at 9 a.m."
    )
    assert sentence("dating apps", "bus", "full").startswith("I like my dating apps")


def test_titles_slang_and_activities_read_well_after_i_like():
    assert set(listed_frames()) <= {thing.form for thing in THINGS}
    for thing in THINGS:
        assert not liked(thing.form).startswith(("my The ", "my A ", "my My ", "my not "))
    assert sentence("sus", "bus", "late").startswith("I like being sus like")
    assert liked("learning guitar") == "learning guitar"
    assert liked("learning curve") == "my learning curve"


def test_asking_again_changes_the_attribute_and_ends_on_the_kind(maker):
    had = []
    while not (answer := maker.jokes("gta 6", 1, random.Random(0), had.__contains__)).wider:
        had.append(answer.items[0].text)
    assert len({text.partition(": ")[2] for text in had[:3]}) == 3
    assert answer.wider == answer.items[0].x == "video games"
