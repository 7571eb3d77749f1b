import random
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from models.jokes.candidates import open_candidates, punchline
from models.jokes.knowledge import Kind
from models.jokes.maker import JokeMaker
from models.jokes.variety import JITTER
from models.options import ModelOptions
from models.results import Refusal, Refused
from models.runtime import Runtime
from models.safety import is_offensive
from models.topics import clean_topic, is_barred_comparison
from training.jokes.lexicon import read_sexes, read_twists


@pytest.fixture(scope="module")
def maker():
    return JokeMaker(Runtime(ModelOptions(threads=1)))


@pytest.fixture(scope="module")
def harmless():
    return {twist.text for twist in read_twists() if twist.harmless}


def jokes(maker, topic, count=1, seed=0, skip=None):
    return maker.jokes(topic, count, random.Random(seed), skip).items


def refusal(maker, topic):
    with pytest.raises(Refused) as caught:
        jokes(maker, topic)
    return caught.value


@pytest.mark.parametrize("topic", ["tea", "wifi", "biryani", "hostel", "ice cream", "boss"])
def test_ten_jokes_are_on_topic_and_unlike(maker, topic):
    found = jokes(maker, topic, 10)
    assert [joke.text for joke in found] == [
        f"I like my {topic} like I like my {joke.y}: {joke.z}." for joke in found
    ]
    assert len({joke.z for joke in found}) >= 8
    assert len({joke.y for joke in found}) >= 8


def test_a_known_topic_needs_no_transformer():
    assert jokes(JokeMaker(runtime=None), "coffee")


def test_a_seed_repeats_and_every_seed_starts_near_the_best(maker):
    assert jokes(maker, "tea", 5, seed=3) == jokes(maker, "tea", 5, seed=3)
    best = maker.ranker.scores(maker.knowledge, *maker.candidates("tea")).max()
    assert all(jokes(maker, "tea", seed=seed)[0].score > best - JITTER - 0.001 for seed in range(9))


@pytest.mark.parametrize(
    ("typed", "form"),
    [("egg", "eggs"), ("eggs", "eggs"), ("teas", "tea"), ("gazebo", "gazebos"), ("tar", "tar")],
)
def test_number_follows_the_noun_not_the_typing(maker, typed, form):
    assert jokes(maker, typed)[0].x == form


def test_glasses_are_not_glass(maker):
    assert [jokes(maker, topic)[0].x for topic in ("glass", "glasses")] == ["glass", "glasses"]


def test_pronouns_agree_with_the_nouns(maker):
    x, candidates = maker.candidates("desk")
    said = {(c.y, punchline(maker.knowledge, x.form, c)) for c in candidates}
    assert ("career", "on its last legs") in said
    assert "on their last legs" in {punchline(maker.knowledge, "desks", c) for c in candidates}


def test_two_attributes_must_both_fit_both_nouns(maker):
    x, candidates = maker.candidates("cookies")
    pairs = [candidate for candidate in candidates if candidate.opener]
    assert pairs
    for pair in pairs:
        assert {pair.opener.x_sense, pair.punch.x_sense} <= set(x.senses)
        assert pair.punch.y_sense != pair.punch.x_sense
        assert " and " in punchline(maker.knowledge, x.form, pair)


def test_asking_again_gives_new_attributes_until_nothing_is_left(maker):
    had = []
    for seed in range(6):
        had += jokes(maker, "pizza", seed=seed, skip={joke.text for joke in had}.__contains__)
    assert len({joke.z for joke in had}) == 6
    with pytest.raises(Refused, match="nothing_good"):
        jokes(maker, "pizza", skip=lambda text: True)


def test_versus_fixes_both_nouns(maker):
    found = jokes(maker, "tea vs revenge", 3)
    assert {(joke.x, joke.y) for joke in found} == {("tea", "revenge")}
    assert "sweet" in found[0].z


def test_versus_keeps_people_out_of_y(maker):
    assert jokes(maker, "coffee versus the boss")[0].x == "boss"
    for topic in ("women vs dogs", "wife vs dishwasher", "boss vs friends", "knees vs elbows"):
        assert refusal(maker, topic).reason == Refusal.UNSAFE


def test_an_unknown_phrase_is_estimated_under_its_own_name(maker):
    joke = jokes(maker, "pistachio ice cream")[0]
    assert joke.x == "pistachio ice cream"
    assert joke.z in {known.z for known in jokes(maker, "ice cream", 40)}


def test_a_misspelling_gets_a_suggestion(maker):
    refused = refusal(maker, "cofee")
    assert (refused.reason, refused.suggestions[0]) == (Refusal.UNKNOWN, "coffee")
    assert refusal(maker, "tea vs cofee").reason == Refusal.UNKNOWN


@pytest.mark.parametrize("topic", ["black coffee", "cocktail", "sussex"])
def test_innocent_topics_work(maker, topic):
    assert jokes(maker, topic)[0].x.lower().startswith(topic)


def test_every_noun_for_people_has_only_harmless_attributes(maker, harmless):
    knowledge = maker.knowledge
    people = knowledge.noun_kinds == Kind.PEOPLE
    senses = np.unique(knowledge.noun_senses[people][knowledge.noun_fits[people] > 0])
    assert {knowledge.attributes[z] for z in knowledge.sense_attributes[senses]} <= harmless


@pytest.mark.parametrize("topic", ["women", "tall dutch plumber", "friends from college", "india"])
def test_people_get_harmless_attributes_and_flattering_company(maker, harmless, topic):
    x = maker.subjects.find(topic)
    candidates = open_candidates(maker.knowledge, x)
    assert x.kind == Kind.PEOPLE
    assert candidates
    assert {maker.knowledge.attributes[c.punch.attribute] for c in candidates} <= harmless
    assert not {c.y for c in candidates} & {"dogs", "cat", "mattresses", "toilets", "chocolate"}


def attributes_of(maker, topic):
    senses = maker.subjects.find(topic).senses
    return {maker.knowledge.attributes[z] for z in maker.knowledge.sense_attributes[senses]}


def test_sexes_and_partners_get_no_stereotype_or_innuendo(maker):
    kind = {twist.text for twist in read_twists() if twist.kind_to_anyone}
    assert not kind & {"always right", "good at pretending to listen", "in small doses", "stable"}
    topics = [*read_sexes(), "waitress", "tall women", "second wife"]
    assert {"women", "men", "wife", "husband", "mother-in-law"} <= set(topics)
    for topic in topics:
        assert attributes_of(maker, topic) <= kind, topic


@pytest.mark.parametrize("topic", ["actuary", "sheriff", "retired senator"])
def test_unlisted_people_get_the_attributes_of_people_in_general(maker, topic):
    assert len(attributes_of(maker, topic) & attributes_of(maker, "people")) >= 10


def test_no_comparison_is_barred_and_no_attribute_offensive(maker):
    assert not list(filter(is_barred_comparison, set(maker.knowledge.comparison_forms)))
    assert not list(filter(is_offensive, maker.knowledge.attributes))


def test_offered_topics_give_jokes(maker):
    rng = random.Random(0)
    offered = [maker.random_topic(rng) for _ in range(30)] + maker.complete("Bir")
    assert "biryani" in offered
    assert all(jokes(maker, clean_topic(topic)) for topic in offered)
    assert maker.complete("zzz") == []


def test_threads_share_a_maker(maker):
    topics = ["tea", "wifi", "boss", "pizza"] * 3
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(lambda topic: jokes(maker, topic, 3), topics))
    assert together == [jokes(maker, topic, 3) for topic in topics]


WORDS = st.sampled_from(["tea", "vs", "boss", "of", "cats", "knee", "x", "2", "టీ", "ice-cream"])


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(WORDS | st.text(max_size=6), max_size=4).map(" ".join))
def test_any_text_gets_a_joke_or_a_refusal(maker, text):
    try:
        [joke] = jokes(maker, clean_topic(text))
    except Refused as refused:
        assert refused.reason in Refusal
    else:
        assert joke.text.startswith((f"I like my {joke.x} like", f"I like {joke.x} like"))
        assert "/" not in joke.z
