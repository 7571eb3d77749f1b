"""What a request is about, as members type it."""

import pytest

from models.results import Refusal
from models.topics.things import favourites


@pytest.mark.parametrize(
    ("typed", "x"),
    [
        ("gta 6", "GTA 6"),
        ("GTA6!", "GTA 6"),
        ("D&D", "Dungeons and Dragons"),
        ("tell me a joke about The Office", "The Office"),
        ("office", "office"),
        ("smile", "smile"),
        ("lidl", "Lidl"),
        ("pizza on a monday", "pizza"),
        ("minecraft villagers", "Minecraft"),
        ("my car making weird noises", "car"),
        ("c++", "C++"),
        ("67", "6-7"),
        ("minecarft", "Minecraft"),
        ("Dick Van Dyke", "Dick Van Dyke routines"),
        ("blinds", "blinds"),
        ("🍕", "pizza"),
        ("🦒🦒", "giraffes"),
        ("👍🏽", "thumbs-up"),
        ("<:minecraft:123456>", "Minecraft"),
        ("lazy", "laziness"),
        ("polite", "politeness"),
        ("juggle", "juggling"),
        ("cat jokes", "cat"),
        ("when the wifi dies mid game", "wifi"),
        ("about my cat being fat", "cat"),
        ("about ravi always being late", "being late"),
        ("getting destroyed in elden ring again", "Elden Ring"),
        ("pistachio ice cream", "pistachio ice cream"),
    ],
)
def test_the_joke_is_on_the_topic_of_the_request(real_models, typed, x):
    answer = real_models.joke(typed, seed=0)
    assert (answer.items[0].x, answer.wider) == (x, "")


@pytest.mark.parametrize("typed", ["", "tell me a joke", "Something funny!", "make me laugh pls"])
def test_a_request_without_a_topic_gets_a_favourite(real_models, typed):
    assert real_models.joke(typed, seed=1).topic == real_models.joke("", seed=1).topic
    assert real_models.ready_pun(typed, seed=1).items


def test_every_favourite_gets_a_joke_of_its_own(real_models):
    for topic in favourites():
        answer = real_models.joke(topic)
        assert answer.items, topic
        assert not answer.wider, topic


def test_a_word_that_cannot_follow_my_gets_a_wider_subject_and_says_so(real_models):
    answer = real_models.joke("sluggishly")
    assert answer.wider == answer.items[0].x != "sluggishly"


def test_what_does_not_parse_is_not_pasted_in(real_models):
    assert real_models.joke("why though not really").refused is Refusal.UNKNOWN


@pytest.mark.parametrize("typed", ["minecraft sex", "my boss is an idiot at excel", "🍆💦"])
def test_a_listed_thing_does_not_excuse_the_rest_of_a_request(real_models, typed):
    assert real_models.joke(typed).refused is Refusal.UNSAFE


def test_puns_find_the_same_topic(real_models):
    assert real_models.ready_pun("when the bank closes early again").topic == "bank"


def test_a_title_is_not_taken_for_a_first_name(real_models):
    assert not real_models.is_name("Skibidi")
    assert real_models.is_name("Priya")


def test_a_quoted_message_gives_a_title_whole(real_models):
    assert real_models.topic_of("I played Elden Ring all night") == "elden ring"
    assert real_models.topic_of("leg day") == "leg day"
