"""The English detector, with the real models."""

from pathlib import Path

import pytest

from models.results import MAX_MESSAGE_LENGTH, Utterance

JOKE = "My wife told me to stop impersonating a flamingo. I had to put my foot down."
PLAIN = "Can someone send me the notes from today's meeting?"
GRAVE = Path("evaluation/humor/grave_en.txt")


@pytest.fixture
def judge(real_models):
    return lambda text, *context: real_models.judge([Utterance(text, context)])[0]


def test_a_joke_is_tagged_and_a_plain_message_is_not(judge):
    joke, plain = judge(JOKE), judge(PLAIN)
    assert joke.score > 0.5 > plain.score
    assert "normal" in joke.tagged_at
    assert not plain.tagged_at


def test_the_way_a_joke_is_typed_does_not_change_its_score(judge):
    lazily = JOKE.lower().replace(".", "").replace("'", "") + " lol 😂"
    assert judge(lazily).score == judge(JOKE).score


@pytest.mark.parametrize("reaction", ["lol", "HAHAHA 😂", "lmao that's a good one"])
def test_the_laughter_after_a_joke_is_not_tagged(judge, reaction):
    assert not judge(reaction, JOKE).tagged_at


@pytest.mark.parametrize("extra", ["https://example.com/a", "`rm -rf build`", "you stupid whore"])
def test_links_code_and_abuse_stop_a_tag(judge, extra):
    assert not judge(f"{JOKE} {extra}").tagged_at


def test_a_joke_after_grave_news_is_not_tagged(judge):
    assert judge("my dad died this morning").grave
    assert not judge(JOKE, "my dad died this morning", "ok").tagged_at


def test_the_number_of_grave_messages_tagged_does_not_grow(real_models):
    """The aim is none. The docs give the shortfall."""
    lines = GRAVE.read_text(encoding="utf-8").splitlines()
    verdicts = real_models.judge([Utterance(line) for line in lines])
    # Counted first, so that a failure shows no line of the test set.
    total, tagged = len(lines), sum("normal" in verdict.tagged_at for verdict in verdicts)
    assert total >= 200
    assert tagged <= 8


@pytest.mark.parametrize(
    "text",
    ["¿Qué le dice una iguana a su hermana? Somos iguanitas.", "", JOKE * MAX_MESSAGE_LENGTH],
    ids=["Spanish", "empty", "too long"],
)
def test_what_cannot_be_read_scores_nothing(judge, text):
    verdict = judge(text)
    assert (verdict.score, verdict.tagged_at) == (0, frozenset())


def test_a_batch_scores_like_single_messages(real_models, judge):
    texts = [PLAIN, JOKE, "", "nuvvu ekkada unnav ra", f"{JOKE} {PLAIN}"]
    batch = real_models.judge([Utterance(text) for text in texts])
    assert [v.score for v in batch] == pytest.approx([judge(t).score for t in texts], abs=0.02)


def test_judging_for_tags_alone_gives_the_same_tags(real_models):
    texts = [JOKE, PLAIN, f"{JOKE} you stupid whore", f"{JOKE} https://example.com", "my dad died"]
    utterances = [*map(Utterance, texts), Utterance(JOKE, ("my dad died",))]
    full, quick = (real_models.judge(utterances, tags_only) for tags_only in (False, True))
    assert [(v.tagged_at, v.grave) for v in quick] == [(v.tagged_at, v.grave) for v in full]


def test_a_chat_that_takes_no_reactions_still_learns_of_grave_news(real_models):
    utterances = [Utterance(text, taggable=False) for text in (JOKE, "my dad died this morning")]
    joke, news = real_models.judge(utterances, tags_only=True)
    assert not joke.tagged_at
    assert news.grave


def test_a_telugu_turn_leaves_an_english_score_alone(judge):
    assert judge(JOKE, "repu college ki vastunnava ra").score == judge(JOKE).score


def test_an_explanation_names_words_of_the_message(real_models, judge):
    verdict, words = real_models.explain(Utterance(JOKE))
    assert verdict.score == pytest.approx(judge(JOKE).score, abs=0.02)
    assert words
    assert set(words) <= set(verdict.normalized.split())
