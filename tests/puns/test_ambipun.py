"""AmbiPun's stages: related words, context words, keywords and their own generator."""

import random
from collections import Counter
from itertools import combinations

import pytest

from models.options import ModelOptions
from models.puns.associations import Associations, distinct_words
from models.puns.checks import uses_of
from models.puns.context import ContextMethod, context_words
from models.puns.live import LivePuns
from models.puns.plans import draw_keywords
from models.puns.writers import GENERATOR, KEYWORD_GENERATOR, LocalWriter
from models.runtime import Runtime
from training.puns.published.pipeline import AmbiPun, int8_sampler

PAPER_METHODS = [method for method in ContextMethod if method is not ContextMethod.PHRASE]


@pytest.fixture(scope="module")
def runtime():
    return Runtime(ModelOptions())


def test_forms_of_one_word_count_once_and_the_pun_word_not_at_all():
    words = ["banker", "grow", "growth", "grew", "baking", "baker", "riverbank", "tree"]
    assert distinct_words(words, "bank", 5) == ["grow", "baking", "tree"]


@pytest.mark.parametrize("definition", ["rapid growth", "to cook in an oven", "to teach"])
def test_the_reverse_dictionary_gives_five_different_words(runtime, definition):
    related = Associations().related(runtime.embedder().embed([definition])[0], "boom")
    assert len(related) == 5
    assert all(first[:5] != second[:5] for first, second in combinations(related, 2))


@pytest.mark.parametrize("method", PAPER_METHODS)
def test_context_words_belong_to_their_own_sense(runtime, method):
    embed = runtime.embedder().embed
    definitions = embed(["a loud noise", "rapid growth"])
    contexts = context_words("boom", definitions, method, Associations(), LocalWriter(runtime))
    for own, context in enumerate(contexts):
        cosines = embed(context[:4]) @ definitions.T
        assert list(cosines.argmax(axis=1)) == [own] * 4
        assert cosines[:, own].min() > 0.25


def test_the_best_context_words_are_drawn_most_often():
    rng, context = random.Random(0), list("abcdefghij")
    draws = [draw_keywords(context, rng) for _ in range(500)]
    counts = Counter(word for draw in draws for word in draw)
    assert all(len(set(draw)) == 2 for draw in draws)
    assert counts["a"] > 4 * counts["j"] > 0


@pytest.mark.parametrize(
    ("method", "generator"),
    [(ContextMethod.PHRASE, GENERATOR), (ContextMethod.GENERATIVE, KEYWORD_GENERATOR)],
)
def test_a_request_loads_only_its_own_generator(runtime, monkeypatch, method, generator):
    asked, load = set(), runtime.seq2seq
    monkeypatch.setattr(runtime, "seq2seq", lambda recipe: asked.add(recipe) or load(recipe))
    assert LivePuns(runtime).generate("pitch", random.Random(0), method=method, budget=6)
    assert asked == {generator}


def test_the_baseline_writes_a_sentence_with_the_word(runtime):
    text = AmbiPun(runtime, int8_sampler(runtime)).pun("pitch", random.Random(0), candidates=6)
    assert uses_of("pitch", text)
