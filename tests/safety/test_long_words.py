"""Anybody can send a "word" as long as a message. None may stay in memory."""

import gc
import random
import tracemalloc

import pytest

from core.reposts import sketch
from models import safety
from models.results import Utterance
from models.telugu.romanize import romanize
from models.text.phrases import mentions_any
from models.text.words import visible
from tests.platforms.world import running

LETTERS, WORDS = 4090, 40
SYLLABLES = {
    "telugu": [c + v for c in "కగచజటడతదనపబమయరలవస" for v in "ాిీుూెేొో"],
    "latin": [c + v for c in "kgcjtdnpbmyrlvs" for v in "aeiou"],
}


def long_word(kind, rng):
    if kind == "starred":  # Without its repeats it is as short as a listed word.
        stars = rng.randrange(1, LETTERS - 1)
        return "s" + "*" * stars + "x" * (LETTERS - 1 - stars)
    return "".join(rng.choices(SYLLABLES[kind], k=LETTERS // 2))


@pytest.mark.parametrize("kind", ["telugu", "latin", "starred"])
def test_long_words_leave_nothing_behind(real_models, kind):
    rng = random.Random(0)

    def send():
        word = long_word(kind, rng)
        real_models.read([Utterance(word)])
        real_models.language_of(word)
        real_models.topic_of(word)
        real_models.is_offensive(real_models.transliterate(word, everything=True))
        for check in (safety.has_grave_words, safety.is_unsafe_topic):
            check(word)
        romanize(word)
        sketch(word)
        mentions_any(word, ["exam", "పరీక్ష"])

    def bytes_kept():
        tracemalloc.start()
        try:
            for _ in range(WORDS):
                send()
            gc.collect()
            return tracemalloc.get_traced_memory()[0]
        finally:
            tracemalloc.stop()

    send()
    # A table may load or grow in one round. A leak shows in every one.
    assert any(bytes_kept() < WORDS * LETTERS / 2 for _ in range(3))


async def test_the_bot_keeps_no_long_word_from_a_group_or_from_funny(real_models, tmp_path):
    rng = random.Random(1)
    async with running("telegram", real_models, tmp_path) as world:
        await world.admin("/tagging on")
        before = await _kept_by(world, rng, 1)
        assert await _kept_by(world, rng, 10) - before < 10 * LETTERS


async def _kept_by(world, rng, count):
    """The bytes of text, and of whatever else the models made, that outlive some messages."""
    tracemalloc.start()
    try:
        for _ in range(count):
            await world.say(long_word("telugu", rng))
            assert await world.command(f"/funny {long_word('telugu', rng)}"[:4096])
        gc.collect()
        ours = [tracemalloc.Filter(True, f"*/{package}/*") for package in ("models", "core")]
        return sum(trace.size for trace in tracemalloc.take_snapshot().filter_traces(ours).traces)
    finally:
        tracemalloc.stop()


def test_a_pile_of_marks_is_cut_short_and_real_text_is_not():
    assert len(visible("క" + "\u0301\u200d\u0c4d" * 1300)) == 31
    real = "స్త్రీ సైకిల్\u200cపై 👨\u200d👩\u200d👧"
    assert visible(real) == real
