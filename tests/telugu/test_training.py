import string
from itertools import pairwise

import numpy as np
import pytest

from models.languages.tables import LetterModel, WordTable, code_points, load_arrays
from models.telugu.answers import Answers, bare, fitting
from models.telugu.context import GAP, Context
from models.telugu.decoder import Decoder
from models.telugu.foresight import REACH, SYMBOLS
from models.telugu.script import TELUGU_WORD, from_sounds, to_sounds
from models.telugu.skeletons import Skeletons, typed_skeletons
from training.telugu import lexicon
from training.telugu.answers import answer_table
from training.telugu.context import neighbour_table
from training.telugu.ngrams import kneser_ney, letter_model, save_arrays, word_table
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


def test_a_letter_model_adds_up_the_probability_of_each_letter():
    symbols = code_points("".join(f"^{word}$" for word in LATIN_WORDS)).astype(np.int64)
    letters, pairs = kneser_ney(symbols, ord("^"), (1, 1))
    columns = letters.symbol[pairs.context], pairs.symbol, pairs.log_probability
    exact = {(chr(a), chr(b)): nats for a, b, nats in zip(*columns, strict=True)}
    expected = [sum(exact[pair] for pair in pairwise(f"^{word}$")) for word in LATIN_WORDS]
    model = LetterModel(letter_model("letters", [LATIN_WORDS], (1, 1)), "letters")
    assert model.log_probabilities(LATIN_WORDS)[:, 0] == pytest.approx(expected, rel=0.08)


def test_a_saved_table_loads_whole(tmp_path):
    arrays = word_table("t", [dict.fromkeys(LATIN_WORDS, 1.0)])
    save_arrays(tmp_path / "table.npz", arrays)
    np.testing.assert_equal(load_arrays(tmp_path / "table.npz"), arrays)


def test_the_answer_table_gives_back_every_choice():
    answers = {
        latin: ((0.0, to_sounds(telugu)), (-1.5, to_sounds(telugu)[1:] + "ఆ"), (-3.875, "క"))
        for latin, telugu in lexicon.chat_words()
    }
    table = Answers(answer_table(answers))
    assert {latin: table.get(latin) for latin in answers} == answers
    assert table.get("unlisted") is None


def test_a_bare_spelling_answers_only_for_the_marks_that_it_explains():
    song, old = (0.0, to_sounds("పాటలు")), (-2.0, to_sounds("పాతలు"))
    assert bare("paatalu") == bare("pathalu") == "patalu"
    assert fitting("paatalu", (song, old)) == (song, old)
    assert fitting("pathalu", (song, old)) == ()
    assert fitting("paatalu", (song, (-0.5, old[1]))) == ()


def best_path(spoken, *words):
    clauses = [to_sounds(clause).split() for clause in spoken] * 20
    context = Context(neighbour_table([], clauses, []) | {"context_weight": np.array(1.0)})
    choices = [tuple((-0.5 * n, to_sounds(w)) for n, w in enumerate(x.split("|"))) for x in words]
    return from_sounds(" ".join(context.best_path(choices)))


def test_an_ending_that_closes_clauses_wins_only_at_the_end_of_one():
    spoken = ["వస్తున్న బండి", "నేను వస్తున్నా"]
    assert best_path(spoken, "ఇడ్లీ", "చేస్తున్న|చేస్తున్నా") == "ఇడ్లీ చేస్తున్నా"
    assert best_path(spoken, "చేస్తున్నా|చేస్తున్న", GAP) == f"చేస్తున్న {GAP}"


def test_a_joined_postposition_vouches_for_the_word_before_a_separate_one():
    assert best_path(["బడిలో ఉన్నా", "బండి ఉంది"], "బండి|బడి", "లో") == "బడి లో"


def test_a_small_model_reads_words_that_it_never_saw():
    unseen = {"nelatho": "నెలతో", "pillaki": "పిల్లకి"}
    assert not unseen.keys() & set(LATIN_WORDS)
    pairs = [*lexicon.chat_words(), (string.ascii_lowercase, "అ" * 26)]
    aligned = align((latin, to_sounds(telugu)) for latin, telugu in pairs)
    assert aligned["nuvvu", "నఉవవఉ"] == ["nన", "uఉ", "vవ", "vవ", "uఉ"]
    decoder = Decoder(pair_model(list(aligned.values())) | blind_foresight(aligned.values()))
    for latin, telugu in unseen.items():
        assert telugu in map(from_sounds, decoder.readings(latin))


@pytest.mark.parametrize(
    ("typed", "expected"),
    [("rpu", "రేపు"), ("tnnava", "తిన్నావా"), ("nnu", "నేను"), ("knchm", "కొంచెం"), ("vchi", "వచ్చి")],
)
def test_a_word_is_found_by_its_consonants(typed, expected):
    table = Skeletons(skeleton_table(to_sounds(telugu) for _, telugu in lexicon.chat_words()))
    assert to_sounds(expected) in table.closest(typed, typed_skeletons(typed))


def test_the_word_lists_are_well_formed():
    assert all(map(is_clean, [*lexicon.chat_words(), *lexicon.inflected_loanwords()]))
    assert all(TELUGU_WORD.fullmatch(word) for pair in lexicon.phrases() for word in pair)
    assert len({telugu for _, telugu in lexicon.chat_words()}) >= 2000
    assert {"చేస్తున్నావ్", "అనుకోలేదు", "తిన్నావా", "పోకు"} <= set(lexicon.verb_forms())
