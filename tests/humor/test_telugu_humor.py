"""The Telugu reader with its real weights, its training, and the comparison's input."""

import json
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from models.humor.cascade import Turn
from models.humor.telugu import CUTS, LONGEST_TAGGED, TeluguReader
from models.humor.telugu_features import bags_of, keys_of
from models.humor.text import words_of
from models.results import Utterance
from models.suite import Models
from training.humor.messages import thread_messages

QUESTION = "nee vayasulo Nehru garu classlo first vachevaru telusa?"
PUNCHLINE = "mee vayasulo aayana pradhana mantri ayyaru nanna"
IN_SCRIPT = (
    "నీ వయసులో నెహ్రూ గారు క్లాసులో ఫస్ట్ వచ్చేవారు తెలుసా?",
    "మీ వయసులో ఆయన ప్రధాన మంత్రి అయ్యారు నాన్నా",
)
MODELS = Models()


def judge(text, *context):
    return MODELS.judge([Utterance(text, context)])[0]


def test_a_punchline_is_tagged_in_either_script_in_turns_or_whole():
    for question, punchline in ((QUESTION, PUNCHLINE), IN_SCRIPT):
        assert "normal" in judge(punchline, question).tagged_at
        assert "normal" in judge(f"{question} {punchline}").tagged_at


@pytest.mark.parametrize(
    "text",
    ["ekkada unnav ra", "repu college ki vastunnava", "భోజనం చేశావా", "రేపు పరీక్ష ఎన్ని గంటలకు"],
)
def test_plain_chat_is_not_tagged(text):
    verdict = judge(text)
    assert verdict.score < 0.5
    assert not verdict.tagged_at


@pytest.mark.parametrize("reaction", ["సరే", "avunu kada", "chala bagundi ra haha"])
def test_what_follows_a_joke_is_not_tagged(reaction):
    assert not judge(reaction, *IN_SCRIPT).tagged_at


def test_the_way_a_joke_is_typed_does_not_change_its_score():
    shouted = judge(f"{PUNCHLINE.capitalize()}!!! 😂 haha", QUESTION.rstrip("?"))
    assert shouted.score == judge(PUNCHLINE, QUESTION).score


def test_speakers_names_do_not_change_a_dialogues_score():
    question, punchline = IN_SCRIPT
    named = judge(f"తండ్రి: {question}\nరెండో కొడుకు : {punchline}")
    assert named.score == judge(f"{question} {punchline}").score


def test_grave_news_before_a_colon_is_not_dropped_as_a_name():
    assert not judge(f"ఆసుపత్రి: {' '.join(IN_SCRIPT)}").tagged_at


def test_a_word_that_english_shares_does_not_make_its_writer_telugu():
    assert [MODELS.language_of(word) for word in ("idli", "sambar!")] == ["other", "other"]
    assert MODELS.language_of("pelli") == "te-Latn"


def test_spelling_script_and_titles_leave_the_keys_alone():
    spellings = ["ఫోన్లో పెళ్లి", "phonelo pelli", "phone lo pellii sir", "టీచర్ ఫోన్ లో పెళ్ళి"]
    assert len({tuple(keys_of(words_of(text))) for text in spellings}) == 1


def test_a_joke_after_grave_news_is_not_tagged():
    news = "maa nanna ninna ratri chanipoyaru"
    assert judge(news).grave
    assert not judge(PUNCHLINE, news, QUESTION).tagged_at


@pytest.mark.parametrize("word", ["reports", "appulu", "అప్పులు", "okkadine"])
def test_a_sombre_word_stops_a_tag_without_starting_a_quiet_spell(word):
    verdict = judge(f"{word} {PUNCHLINE}", QUESTION)
    assert verdict.score >= json.loads(CUTS.read_bytes())["normal"]
    assert not verdict.tagged_at
    assert not verdict.grave


def test_a_speech_is_scored_but_not_tagged():
    verdict = judge(" ".join([QUESTION, PUNCHLINE] * (LONGEST_TAGGED // 10)))
    assert verdict.score > 0.5
    assert not verdict.tagged_at


def test_the_number_of_grave_messages_tagged_does_not_grow():
    """The aim is none, and two are. The docs give the shortfall."""
    lines = Path("evaluation/humor/grave_te.txt").read_text(encoding="utf-8").splitlines()
    # Counted first, so that a failure shows no line of the test set.
    total, tagged = len(lines), sum(bool(judge(line).tagged_at) for line in lines)
    assert total >= 100
    assert tagged <= 2


def test_most_unseen_hurtful_jokes_are_not_tagged():
    hurtful = [m for m in thread_messages("te", "test") if m.hurtful]
    tagged = ["normal" in judge(m.text, *m.context).tagged_at for m in hurtful]
    assert np.mean(tagged) < 0.35


TURNS = st.lists(st.text("aeiklmnu 1కమలాి్ంé😂", max_size=40).map(words_of), min_size=1, max_size=4)
READER = TeluguReader()


@given(TURNS)
@settings(derandomize=True, max_examples=60, deadline=None)
def test_any_dialogue_gets_a_probability_and_the_same_features_when_joined(turns):
    *context, words = turns
    assert 0 <= READER.read([Turn(words, context.copy)])[0].score <= 1
    joined = [word for turn in turns for word in turn]
    assert bags_of(words, context)[:3] == bags_of(joined, [])[:3]


def test_the_comparison_reads_a_users_conversations_and_names_a_bad_line(tmp_path):
    pytest.importorskip("sklearn")
    from training.humor.published.split import own_split

    rows = [
        {"text": f"maata {number}", "context": ["enti"], "funny": number % 2, "group": number // 4}
        for number in range(80)
    ]
    path = tmp_path / "own.jsonl"
    path.write_text("\n".join(map(json.dumps, rows)), encoding="utf-8-sig")
    split = own_split(path)
    assert split.labels.sum() == 40
    assert all(len(set(group)) == 1 for group in split.training.reshape(-1, 4))

    path.write_text('{"text": "sare", "funny": true}\n{"text": "sare"}', encoding="utf-8")
    with pytest.raises(ValueError, match="line 2"):
        own_split(path)
