"""Requests that no lexicon lists."""

import random
from collections import Counter

import pytest

from core.features.jokes import present
from core.wording import Wording
from models.puns.shapes import past, sentence
from models.puns.unlisted import stock_angles
from models.results import Refusal
from models.safety import is_offensive
from models.topics import is_barred_comparison
from models.topics.sorts import sorts, stock


def attributes(sort):
    return {line.partition(": ")[0] for line in stock("jokes")[sort]}


def is_of(sort, joke):
    """ "It/them" has been settled by now."""
    return any(each.split()[:3] == joke.z.split()[:3] for each in attributes(sort))


@pytest.mark.parametrize(
    ("typed", "x", "sort"),
    [
        ("lighthouse keeper simulator", "Lighthouse Keeper Simulator", "game"),
        ("accrington stanley fc", "Accrington Stanley FC", "team"),
        ("brindleford university", "Brindleford University", "college"),
        ("zorblax 2", "Zorblax 2", "sequel"),
        ("oneirography", "oneirography", "subject"),
        ("learning tagalog", "learning Tagalog", "learning"),
        ("the m62", "the M62", "road"),
        ("bandicoots", "bandicoots", "animal"),
        ("ljubljana", "Ljubljana", "town"),
        ("dave curry", "Dave Curry", "someone"),
        ("regrouting the conservatory", "regrouting the conservatory", "activity"),
    ],
)
def test_its_sort_is_worked_out_and_it_is_named(real_models, typed, x, sort):
    answer = real_models.joke(typed, seed=0)
    assert (answer.items[0].x, answer.is_unknown, answer.wider) == (x, False, "")
    assert is_of(sort, answer.items[0])
    assert x.lower() in real_models.ready_pun(typed).items[0].text.lower()


@pytest.mark.parametrize(
    ("typed", "x"),
    [
        ("my roommate's alarm", "roommate's alarm"),
        ("loud budgeting", "loud budgeting"),
        ("circle of fifths", "circle of fifths"),
        ("competitive yoyo", "competitive yoyo"),
        ("drum solo", "drum solo"),
        ("yield curve inversion", "yield curve inversion"),
        ("repainting the kettle", "repainting the kettle"),
        ("renewing my permit", "renewing my permit"),
        ("i missed my stop because i fell asleep", "missing my stop"),
    ],
)
def test_a_short_phrase_is_named_whole(real_models, typed, x):
    answer = real_models.joke(typed, seed=0)
    assert (answer.items[0].x, answer.is_unknown) == (x, False)


@pytest.mark.parametrize(
    ("typed", "word", "is_lent"),
    [
        ("tax loss harvesting", "harvesting", False),
        ("binary search tree", "tree", False),
        ("sentient toaster", "toaster", True),
    ],
)
def test_a_word_lends_its_jokes_only_where_it_keeps_its_sense(real_models, typed, word, is_lent):
    of_word = {joke.z for joke in real_models.joke(word, 60).items}
    assert (real_models.joke(typed, seed=0).items[0].z in of_word) == is_lent


def test_one_of_something_has_an_article(real_models):
    assert real_models.joke("spare quorum clause").items[0].text.startswith("I like my spare")
    assert "the spare quorum clause" in real_models.ready_pun("spare quorum clause").items[0].text


def test_a_stock_pun_gives_both_meanings(real_models):
    senses = {pun.word: pun.senses for pun in real_models.ready_pun("vexlorn", 60).items}
    assert senses["dawned"] == ("the sun rose", "became clear")


def test_the_sentence_vector_sorts_what_no_cue_does(real_models):
    assert is_of("game", real_models.joke("pixel dungeon brawl").items[0])


def test_an_unknown_name_gets_a_joke_that_owns_up_and_a_pun(real_models):
    joke, pun = real_models.joke("vexlorn"), real_models.ready_pun("vexlorn")
    assert present(joke.items[0], joke, True, Wording("en"))[0] == Wording("en")("bluffing")
    assert "Vexlorn" in joke.items[0].text
    assert "Vexlorn" in present(pun.items[0], pun, True, Wording("en"))[0]


def test_unknown_names_seldom_open_alike(real_models):
    names = [
        f"{start}{end}" for start in ("vex", "quor", "zel") for end in ("lorn", "vax", "thune")
    ]
    firsts = Counter(real_models.joke(name, seed=0).items[0].z for name in names)
    assert len(firsts) >= len(names) - 1


def test_a_word_inside_a_title_makes_a_pun_with_the_title_as_its_subject(real_models):
    puns = real_models.ready_pun("spirit harbour simulator", 40).items
    assert any(p.word == "spirit" and "Spirit Harbour Simulator" in p.text for p in puns)


@pytest.mark.parametrize(
    "typed",
    [
        *("asdfghjkl", "jdkslajd", "sksksksk", "qwpoeiru", "aaaaargle", "hjkhjk hjk"),
        *("vexlorn is awful", "vexlorn snores", "smelly vexlorn", "vexlorn the doorknob"),
        *("vexlorn-the-doorknob", "vexlorn's nostrils", "garbage vexlorn fc", "ravi cheats fc"),
        *("glioblastoma", "vexlorn syndrome", "vexlorn massacre", "of the and", "fagit"),
        *(
            *("kicking the dog", "drowning kittens", "burning the school", "puppy kicking"),
            *("dropping the cat", "my friend's nose", "my sister's weight", "my boss's wife"),
            *("my sister's underwear", "sniffing glue", "skipping meals"),
            "punch vexlorn",
            "http://vexlorn.example/a",
            "yahweh",
            "john from accounting",
            "ninna ekkadiki vellaru",
        ),
    ],
)
def test_mash_remarks_and_grave_things_are_never_repeated(real_models, typed):
    for answer in filter(None, (real_models.joke(typed), real_models.ready_pun(typed))):
        assert not any("vexlorn" in item.text.lower() for item in answer.items)
        assert not any(typed in item.text.lower() for item in answer.items)


def test_a_grave_thing_is_declined_as_serious(real_models):
    assert real_models.joke("vexlorn syndrome").refused is Refusal.TOO_SERIOUS


def test_a_rare_name_is_not_corrected_into_a_word(real_models):
    assert not real_models.joke("signalix").is_respelt
    assert real_models.joke("signalix").items[0].x == "Signalix"


def test_every_sort_has_a_clean_stock():
    for name in sorts().keys() - {"grave", "barred"}:
        pairs = [line.split(": ") for line in stock("jokes")[name]]
        assert not [z for z, _ in pairs if is_offensive(z)]
        assert not [y for _, ys in pairs for y in ys.split(", ") if is_barred_comparison(y)]
        for angle, meaning in stock_angles(name):
            text = sentence(angle, "Vexlorn", random.Random(0))
            assert meaning and meaning != angle.other, text
            assert "Vexlorn" in text and not is_offensive(text), text
    assert sum(len(attributes(name)) for name in ("name", "activity", "term", "someone")) >= 150


@pytest.mark.parametrize(
    ("plain", "told"),
    [("never get picked", "never got picked"), ("rock the look", "rocked the look"), ("swim", "")],
)
def test_a_phrase_goes_into_the_past_or_is_left_out(plain, told):
    assert past(plain) == told
