"""A file that is added to a lexicon takes nothing from everyday words or from earlier lines."""

import shutil

import pytest

from models.options import ModelOptions
from models.puns import topic_lexicon
from models.suite import Models
from models.topics import things
from models.topics.precedence import everyday_words
from training.topics.listed_nouns import listed_nouns

THINGS = """[movies]
Hammock | left hanging: plans
Gremlins, gizmo | wet: weekends
Lisbon | slow: post
[music]
{} songs: Tool; Wet Sandwich | loud: alarm
[video games]
Tetris, blocks game | worse than the first line: sequels
Spelunky | full of holes: alibi
[food]
zapiekanka, kettle | long: queues
"""
PUNS = """[music]
Giraffe|fan/h|played @ to a fish >> It was a {reel=real} hit
[cities]
Geneva|tourist/h|was late for @ > lost ~ {watch:guard}
[drinks]
coffees|coffee|was late > was {later:added} still
"""


@pytest.fixture(scope="module")
def models(tmp_path_factory):
    caches = (
        *(things.things, things._closed_up, topic_lexicon.all_topics, topic_lexicon._by_term),
        *(topic_lexicon._by_spelling, topic_lexicon._spellings_of_things),
    )
    with pytest.MonkeyPatch.context() as patch:
        for module, lines in ((things, THINGS), (topic_lexicon, PUNS)):
            folder = tmp_path_factory.mktemp("lexicon")
            for name in module.CORE_FILES:
                shutil.copy(module.FOLDER / f"{name}.txt", folder)
            (folder / "added.txt").write_text(lines, encoding="utf-8")
            patch.setattr(module, "FOLDER", folder)
        for cached in caches:
            cached.cache_clear()
        yield Models(ModelOptions(live_puns=False))
    for cached in caches:
        cached.cache_clear()


@pytest.mark.parametrize(
    ("typed", "x"),
    [
        ("hammock", "hammock"),
        ("hammocks", "hammock"),
        ("hammock movie", "Hammock"),
        ("gizmo", "gizmos"),
        ("tool", "tools"),
        ("tool band", "Tool songs"),
        ("kettle", "kettle"),
        ("wet sandwich", "Wet Sandwich songs"),
        ("found a wet sandwich again", "sandwich"),
        ("playing wet sandwich again", "Wet Sandwich songs"),
    ],
)
def test_a_title_needs_a_cue_to_take_an_everyday_word(models, typed, x):
    assert models.joke(typed, seed=0).items[0].x in (x, f"{x}s", f"{x}es")


def test_the_first_line_wins_unless_it_only_lists_names(models):
    assert "worse" not in models.joke("tetris").items[0].z
    assert models.joke("blocks game").items[0].x == "Tetris"
    assert [models.joke(t).items[0].z == "slow" for t in ("lisbon", "lisbon film")] == [False, True]
    assert models.joke("spelunky").items[0].z == "full of holes"


def test_puns_keep_their_words_and_their_lead(models):
    assert "reel" not in {pun.word for pun in models.pun("giraffe", 20).items}
    assert models.pun("geneva").items[0].word == "watch"
    assert models.pun("giraffe band").items[0].word == "reel"
    assert all(models.pun("coffees", seed=seed).items[0].word != "later" for seed in range(5))


def test_every_noun_that_the_tables_list_is_protected():
    assert set(listed_nouns()) <= everyday_words()
