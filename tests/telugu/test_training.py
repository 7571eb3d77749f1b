import string

import numpy as np
import pytest

from models.languages.tables import LetterModel, WordTable, code_points
from models.telugu.decoder import Decoder
from models.telugu.foresight import REACH, SYMBOLS
from models.telugu.script import from_sounds, to_sounds
from models.telugu.skeletons import Skeletons, typed_skeletons
from training.telugu import lexicon
from training.telugu.ngrams import kneser_ney, letter_model, word_table
from training.telugu.pair_model import align, pair_model
from training.telugu.skeletons import skeleton_table
from training.telugu.sources import is_clean

LATIN_WORDS = [latin for latin, _ in lexicon.chat_words()]


def blind_foresight(words):
    """A network that favours no sound, since training a real one needs torch."""
    chunks = sorted({pair[1:] for word in words for pair in word})
    shapes = {
        "letters": ((2 * REACH + 1) * SYMBOLS, 1),
        "hidden": (1, 1),
        "hidden_bias": 1,
        "last": (1, len(chunks)),
        "last_bias": len(chunks),
    }
    arrays = {f"foresight_{name}": np.zeros(shape) for name, shape in shapes.items()}
    return arrays | {"foresight_chunks": np.array(chunks)}


@pytest.mark.parametrize("min_counts", [(1, 1, 1), (1, 2, 4)])
def test_each_context_shares_out_all_its_probability(min_counts):
    symbols = code_points("".join(f"^{word}$" for word in LATIN_WORDS)).astype(np.int64)
    _, pairs, triples = kneser_ney(symbols, ord("^"), min_counts)
    size = len(pairs.symbol)
    own = np.bincount(triples.context, np.exp(triples.log_probability), size)
    replaced = np.bincount(triples.context, np.exp(pairs.log_probability[triples.shorter]), size)
    assert own + np.exp(pairs.log_backoff) * (1 - replaced) == pytest.approx(np.ones(size))


def test_a_letter_model_scores_a_word_the_same_in_any_company():
    arrays = letter_model("letters", [LATIN_WORDS, ["strength", "through"]], (1, 1, 1, 1))
    model = LetterModel(arrays, "letters")
    together = model.log_probabilities(["chestunnam", "strength"])
    assert together[1] == pytest.approx(model.log_probabilities(["strength"])[0])
    assert together.argmax(axis=1).tolist() == [0, 1]


def test_a_word_table_returns_each_column():
    table = WordTable(word_table("t", [{"a": 1.0, "b": 2.5}, {"b": 4.0}]), "t")
    assert [table.get(word) for word in "abc"] == [[1.0, 0.0], [2.5, 4.0], None]


def test_a_small_model_reads_words_that_it_never_saw():
    unseen = {"nelalo": "నెలలో", "pillaki": "పిల్లకి"}
    assert not unseen.keys() & set(LATIN_WORDS)
    pairs = [*lexicon.chat_words(), (string.ascii_lowercase, "అ" * 26)]
    aligned = align((latin, to_sounds(telugu)) for latin, telugu in pairs)
    assert aligned["nuvvu", "నఉవవఉ"] == ["nన", "uఉ", "vవ", "vవ", "uఉ"]
    decoder = Decoder(pair_model(list(aligned.values())) | blind_foresight(aligned.values()))
    for latin, telugu in unseen.items():
        assert telugu in map(from_sounds, decoder.readings(latin, 8, 7.0))


@pytest.mark.parametrize(
    ("typed", "expected"),
    [("rpu", "రేపు"), ("tnnava", "తిన్నావా"), ("nnu", "నేను"), ("knchm", "కొంచెం"), ("vchi", "వచ్చి")],
)
def test_a_word_is_found_by_its_consonants(typed, expected):
    table = Skeletons(skeleton_table(to_sounds(telugu) for _, telugu in lexicon.chat_words()))
    assert any(to_sounds(expected) in words for words in table.words(typed_skeletons(typed)))


def test_the_word_lists_are_well_formed():
    assert all(map(is_clean, [*lexicon.chat_words(), *lexicon.inflected_loanwords()]))
    assert len({telugu for _, telugu in lexicon.chat_words()}) >= 2000
    assert {"చేస్తున్నావ్", "అనుకోలేదు", "తిన్నావా", "పోకు"} <= set(lexicon.verb_forms())
