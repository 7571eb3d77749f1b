"""The parts of the pun pipeline that need no model."""

import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from models.puns.checks import is_near_copy, is_servable, uses_of
from models.puns.lexicon import Angle, Sense, derived_lexicon, written_lexicon
from models.puns.planner import SENSE_VECTORS
from models.puns.plans import keyword_plans, phrase_plans
from models.puns.reserve import RESERVE, read_puns
from training.puns.examples import read_examples
from training.puns.reserve import CANDIDATES

ANIMAL = Sense("mole", "an animal", ("gardener", "badger"), (Angle("dug", "dig like a mole"),))
SPY = Sense("mole", "a spy", ("agent",), (Angle("joined the police", "find the mole"),))


def test_a_plan_joins_a_subject_and_a_phrase_from_different_senses():
    plans = phrase_plans([ANIMAL, SPY], 100, random.Random(0))
    assert {plan.cues for plan in plans} == {
        ("gardener", "find the mole"),
        ("badger", "find the mole"),
        ("agent", "dig like a mole"),
    }
    assert len(set(plans)) == len(plans)


@pytest.mark.parametrize(("position", "index"), [("first", 0), ("middle", 2), ("last", 4)])
def test_ambipun_prompts_have_two_words_a_sense_and_the_pun_word_in_place(position, index):
    contexts = [["soil", "lawn"], ["secret", "agency"]]
    [plan] = keyword_plans([ANIMAL, SPY], contexts, 1, random.Random(0), position)
    keywords = plan.prompt.partition(": ")[2].split(", ")
    assert keywords.pop(index) == "mole"
    assert [set(keywords[:2]), set(keywords[2:])] == [set(words) for words in contexts]


@pytest.mark.parametrize(
    ("word", "text", "count"),
    [
        ("sweep", "She swept the awards.", 1),
        ("bat", "The battery died.", 0),
        ("run", "Run, runner!", 2),
    ],
)
def test_inflections_count_as_the_word(word, text, count):
    assert uses_of(word, text) == count


@pytest.mark.parametrize(
    "text",
    [
        "The otter opened a savings account at the",
        "The otter opened a savings account downtown.",
        "The bank otter opened an account at the bank.",
        "The otter saved shells and the otter saved shells at the bank.",
        "The damn slut opened a savings account at the bank.",
        "The otter says visit evil.example for a new bank.",
        "The otter told @everyone about the new bank.",
    ],
)
def test_unfinished_looping_unsafe_and_linking_sentences_are_not_served(text):
    assert is_servable("The otter opened a savings account at the bank.", "bank")
    assert not is_servable(text, "bank")


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.sampled_from(read_examples("*.txt")), st.sampled_from([str.lower, str.upper, str]))
def test_training_sentences_are_recognised_however_they_are_cased(example, case):
    assert is_near_copy(case(example.sentence.replace("The ", "My ").replace(".", "!")))


def test_every_lexicon_word_can_be_planned_and_has_its_vectors():
    written = written_lexicon()
    assert len(written.words) >= 1500
    assert len(np.load(SENSE_VECTORS)) == len(written)
    assert all(phrase_plans(written.senses(word), 1, random.Random(0)) for word in written.words)
    assert all(len(derived_lexicon().senses(word)) == 2 for word in derived_lexicon().words)


def test_the_reserve_holds_only_servable_pipeline_output():
    reserve, generated = read_puns(RESERVE), read_puns(CANDIDATES)
    assert len(reserve) >= 1000
    for topic, puns in reserve.items():
        assert set(puns) <= set(generated[topic])
        assert all(is_servable(pun.text, pun.word) for pun in puns)
