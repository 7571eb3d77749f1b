"""What a request is about, as members type it."""

import pytest

from core.features.jokes import present
from core.wording import Wording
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
        ("minecraft shovels", "Minecraft"),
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
        ("my mother in law", "mother-in-law"),
        ("my father in law is visiting", "father-in-law"),
        ("we lost 5-0 last night", "sports"),
        ("stuck at the office all day", "office"),
        ("cleaning the windows again", "windows"),
        ("watching lost again", "Lost show"),
        ("excel crashed again", "Excel"),
        ("why is the train always late", "trains"),
        ("my cat knocked my coffee off the table", "cat"),
        ("my dog ate my sandwich", "dog"),
        ("the dog ate my sandwich", "dog"),
        ("my dog bit the postman", "dog"),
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


def test_a_word_that_cannot_follow_my_is_joked_about_as_a_word(real_models):
    assert real_models.joke("sluggishly").items[0].text.startswith("I like the word “sluggishly”")


def test_a_rare_thing_is_named_in_a_joke_of_its_narrow_kind(real_models):
    [joke] = real_models.joke("knackwurst").items
    assert joke.x == "knackwurst"
    assert joke.z in {each.z for each in real_models.joke("sausages", 40).items}


@pytest.mark.parametrize(
    ("typed", "topic"),
    [
        ("cofee", "coffee"),
        ("spagetti", "spaghetti"),
        ("choclate", "chocolate"),
        ("hary poter", "harry potter"),
        ("my cofee is cold", "coffee"),
    ],
)
def test_a_plain_misspelling_is_corrected_and_marked(real_models, typed, topic):
    for answer in (real_models.joke(typed), real_models.ready_pun(typed)):
        assert (answer.topic, answer.is_respelt, bool(answer.items)) == (topic, True, True)
    assert not real_models.joke(topic).is_respelt


def test_a_correction_is_announced(real_models):
    answer = real_models.joke("pengiun")
    assert present(answer.items[0], answer, True, Wording("en"))[0] == "I read that as “penguins”."


def test_a_first_name_gets_no_unrelated_pun(real_models):
    assert real_models.ready_pun("dave").refused is Refusal.UNKNOWN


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
