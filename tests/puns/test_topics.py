"""Puns assembled from the lexicon of topics."""

import random
from collections import Counter

import pytest

from models.options import ModelOptions
from models.puns.assembly import assemble
from models.puns.maker import PunMaker
from models.puns.reserve import RESERVE, read_puns
from models.puns.shapes import sentence
from models.puns.topic_lexicon import Angle, all_topics
from models.puns.unlisted import stock_angles
from models.results import Refusal
from models.safety import is_offensive
from models.suite import Models


@pytest.fixture(scope="module")
def models(tmp_path_factory):
    return Models(ModelOptions(tmp_path_factory.mktemp("cache"), live_puns=False))


def shapes(subject, setup, phrase, is_reason=True):
    angle = Angle(subject, setup, phrase, "term", "other", False, is_reason)
    return {sentence(angle, "Tetris", random.Random(seed)) for seed in range(200)}


@pytest.mark.parametrize(
    ("typed", "word"),
    [
        ("coffee", "coffee"),
        ("🍕", "pizza"),
        ("gta 6", "GTA 6"),
        ("dnd", "D&D"),
        ("when the wifi dies mid game", "wifi"),
        ("giraffe party", "giraffe"),
    ],
)
def test_a_pun_is_about_what_was_typed(models, typed, word):
    answer = models.ready_pun(typed, seed=0)
    assert word in answer.items[0].text
    assert answer.is_on_topic and not answer.wider


def test_a_title_with_no_terms_of_its_own_is_named_in_a_pun_on_its_kind(models):
    [pun] = models.pun("hearthstone", seed=0).items
    assert "Hearthstone" in pun.text
    assert pun.senses[0] in {"as in video games", *(first for _, first in stock_angles("game"))}


def test_titles_of_one_kind_do_not_all_get_the_same_pun(models):
    titles = ("hearthstone", "mass effect", "escape from tarkov", "ghost of tsushima", "ark")
    assert len({models.pun(title, seed=0).items[0].word for title in titles}) > 1


def test_a_sound_alike_says_what_it_sounds_like(models):
    senses = {pun.word: pun.senses for pun in models.pun("coffee", 10, seed=0).items}
    assert senses["latte"] == ("as in coffee", "sounds like “lot”")


def test_a_pun_that_was_told_does_not_return_in_another_shape(models):
    [first] = models.pun("coffee", seed=0).items
    for seed in range(1, 10):
        later = models.pun("coffee", 10, seed, skip=first.text.__eq__).items
        assert (first.word, first.senses) not in [(pun.word, pun.senses) for pun in later]


def test_an_insult_is_refused_though_it_holds_a_topic(models):
    assert models.pun("ravi is a stupid pig").refused in (Refusal.UNSAFE, Refusal.UNKNOWN)


def test_a_name_that_makes_a_sentence_fail_the_safety_check_is_left_out_of_it():
    puns = assemble("die hard", random.Random(0))
    assert puns and not any(is_offensive(pun.text) for pun in puns)


def test_shapes_agree_with_their_subject():
    assert "Why were the dice glad? They were on their way." in shapes(
        "dice/p", "was glad", "was on ~ way"
    )
    assert "Why did Elsa never leave? She stayed." in shapes("Elsa/f", "never left", "stayed")
    assert "I lost my Tetris. It beat me." in shapes("I", "lost ~ @", "It beat %")


def test_a_quotation_ends_with_one_stop():
    assert 'The cat left. It asked, "Why?"' in shapes("cat", "left", 'asked, "Why?"')
    assert 'The cat left. It said, "Bye."' in shapes("cat", "left", 'said, "Bye"')


def test_a_phrase_that_is_no_reason_is_never_the_answer_to_why():
    assert not any("why" in text.lower() for text in shapes("cat", "left", "wept", False))


def test_every_topic_gives_clean_and_finished_sentences():
    for topic in all_topics():
        puns = assemble(topic.key, random.Random(0))
        terms = {angle.term.lower() for angle in topic.angles()}
        assert terms <= {pun.word.lower() for pun in puns}, topic.name
        for pun in puns:
            assert not set(pun.text) & set("{}^~%@|>"), pun.text


def test_first_puns_vary_their_opening_and_a_quarter_are_sound_alikes():
    firsts = [assemble(topic.key, random.Random(0))[0] for topic in all_topics()]
    openings = Counter(" ".join(pun.text.split()[:2]) for pun in firsts)
    assert max(openings.values()) <= 0.15 * len(firsts)
    assert sum(pun.senses[1].startswith("sounds like") for pun in firsts) >= len(firsts) / 4


def test_no_opening_leads_the_reserve_as_it_is_served():
    maker, rng = PunMaker(runtime=None), random.Random(0)
    puns = [pun for word in read_puns(RESERVE) for pun in maker.stored(word, rng, None)]
    openings = Counter(" ".join(pun.text.split()[:2]) for pun in puns)
    assert max(openings.values()) <= 0.15 * len(puns)


def test_a_reserve_pun_that_a_chat_banned_in_its_stored_wording_stays_out():
    stored = {pun.text for pun in read_puns(RESERVE)["piano"]}
    assert not PunMaker(runtime=None).stored("piano", random.Random(0), stored.__contains__)
