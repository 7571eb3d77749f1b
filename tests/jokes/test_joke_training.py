from collections import Counter
from types import SimpleNamespace

import numpy as np
import pytest

from evaluation.jokes.judged import funniness
from models.jokes.factors import FEATURES
from models.jokes.knowledge import Kind, Knowledge
from training.jokes.counts import google_counts
from training.jokes.lexicon import read_descriptions, read_twists
from training.jokes.published import PublishedModel
from training.jokes.ranker import Examples, fit

COUNTS = Counter(
    {
        ("sweet", "tea"): 4,
        ("hot", "tea"): 3,
        ("sweet", "revenge"): 3,
        ("bitter", "revenge"): 4,
        ("hot", "soup"): 12,
    }
)


def published():
    sense = SimpleNamespace(synset=SimpleNamespace(pos="a"))
    return PublishedModel(
        COUNTS, SimpleNamespace(senses={"sweet": [sense] * 2, "hot": [sense] * 5})
    )


def test_the_published_formula_by_hand():
    revenge = 4 * 3 / (7 * 2 * 0.48)
    soup = 3 * 12 / (15 * 5 * 0.6)
    first, second = published().jokes("teas", 5)
    assert first.text == "I like my tea like I like my revenge: sweet."
    assert (first.score, second.score) == pytest.approx(
        np.array([revenge, soup]) / (revenge + soup)
    )
    assert published().jokes("wifi", 1) == []


def test_the_senses_factor_can_be_reversed():
    model = published()
    chances = model.distribution("tea", ambiguity=1)
    assert model.nouns[chances.row[chances.data.argmax()]] == "soup"


def test_google_files_of_each_layout_are_summed(tmp_path):
    path = tmp_path / "2grams"
    path.write_text(
        "hot tea\t1999\t5\t4\t3\nHot teas\t2000\t2\t1\nhot_ADJ tea_NOUN\t2000\t2\t1\n"
        "hot tea\t2018,10,3\t2019,20,4\nof tea\t2000\t9\t9\n"
    )
    assert google_counts([path], {"hot"}, {"tea"}) == {("hot", "tea"): 37}


def test_the_ranker_recovers_a_weight_and_an_offset():
    rng = np.random.default_rng(0)
    values = rng.normal(size=(400, len(FEATURES)))
    offsets = np.array([[f"z {i % 2}", "y", "y z", "x z"] for i in range(400)])
    labels = 0.5 * values[:, 0] + np.arange(400) % 2
    no_ratings = np.zeros((1, len(FEATURES))), np.zeros(1)
    ranker = fit(Examples(np.zeros(400), values, offsets, labels), no_ratings)
    assert ranker.weights[:2] == pytest.approx([0.5, 0], abs=0.01)
    assert ranker.offsets["z 1"] - ranker.offsets["z 0"] == pytest.approx(1, abs=0.02)


def test_the_lexicons_agree_with_each_other_and_with_the_shipped_tables():
    twists = {twist.text: twist for twist in read_twists()}
    knowledge = Knowledge.load()
    assert list(twists) == knowledge.attributes
    assert len(knowledge.noun_keys) >= 20_000
    assert all(twist.harmless for twist in twists.values() if twist.kind_to_anyone)
    for line in read_descriptions():
        assert all(twists[z].harmless or line.kind != Kind.PEOPLE for z in line.attributes)


def test_judged_rates_are_pooled_and_split_and_count_a_refusal_as_a_miss():
    shipped = {"system": "shipped", "sample": "rarer", "lexicon": "listed"}
    human = {"system": "human", "sample": "jokejudger", "id": "3"}
    report = funniness(
        [
            shipped | {"id": "1", "funny": "somewhat funny"},
            shipped | {"id": "", "lexicon": "unlisted"},
            human | {"funny": "funny", "people_funny": "0.5"},
            human | {"funny": "not", "people_funny": "0.1"},
        ]
    )
    together, listed, unlisted = report[1:4]
    assert together.startswith("shipped, rarer: funny 0% ")
    assert "at least somewhat 50% " in together
    assert listed.startswith("shipped, rarer and listed: ")
    assert "at least somewhat 100% " in listed
    assert "at least somewhat 0% " in unlisted
    assert "30% of people's ratings" in report[4]
