import random

import pytest
from typer.testing import CliRunner

from evaluation.jokes.telugu import app
from evaluation.judging import write_table
from models.results import Refusal
from models.safety import is_offensive
from models.suite import Models
from models.telugu.jokes import TeluguJokeMaker, agree, compose, is_plural
from models.telugu.script import TELUGU_WORD
from models.topics import is_barred_comparison, names_people
from training.corpora import read_table


@pytest.fixture(scope="module")
def maker():
    return TeluguJokeMaker()


@pytest.fixture(scope="module")
def pairs(maker):
    return [pair for uses in maker.lexicon.uses for x in uses for pair in maker.pairs(x)]


@pytest.fixture(scope="module")
def joke():
    models = Models()
    return lambda topic, count=1, seed=0, skip=None: models.joke(topic, count, seed, skip, "te")


@pytest.mark.parametrize("topic", ["పెళ్లి", "pelli", "pellillu", "wedding", "Weddings!"])
def test_any_spelling_or_language_gets_a_telugu_joke_on_the_topic(joke, topic):
    (first,) = joke(topic).items
    assert first.x.endswith("పెళ్ళి")
    assert first.text.startswith(first.x)
    assert first.text.endswith(f": {first.z}.")


def test_the_word_asked_for_beats_its_synonyms(joke):
    assert joke("అన్నయ్య").items[0].x.endswith("అన్నయ్య")
    assert joke("తమ్ముడు").items[0].x.endswith("తమ్ముడు")


@pytest.mark.parametrize(
    ("topic", "reason"),
    [
        ("quasar", Refusal.NOTHING_GOOD),
        ("జిరాఫీ", Refusal.NOTHING_GOOD),
        ("పాత", Refusal.NOTHING_GOOD),
        ("కులం", Refusal.UNSAFE),
        ("baanisathvam", Refusal.UNSAFE),
    ],
)
def test_refusals(joke, topic, reason):
    assert (joke(topic).refused, joke(topic).items) == (reason, ())


def test_a_blank_topic_picks_a_telugu_one(joke):
    answers = [joke(" ", seed=seed) for seed in range(30)]
    assert all(answer.items and TELUGU_WORD.match(answer.topic) for answer in answers)
    assert len({answer.topic for answer in answers}) > 20


def test_a_seed_repeats_and_several_jokes_differ(joke):
    assert joke("టీ", 4) == joke("టీ", 4)
    assert len({item.z[:10] for item in joke("టీ", 4).items}) == 4


def test_skipped_jokes_stay_away_under_any_seed_until_none_is_left(joke):
    heard = {}
    while items := joke("జిలేబీ", seed=len(heard), skip=heard.__contains__).items:
        heard[items[0].text] = (items[0].x, items[0].y, items[0].z[:5])
    assert len(set(heard.values())) == len(heard) > 3


@pytest.mark.parametrize(
    ("attribute", "things", "people"),
    [
        ("కరిగిపోతుంది~", "కరిగిపోతాయి", "కరిగిపోతారు"),
        ("షాక్ కొడుతుంది~", "షాక్ కొడతాయి", "షాక్ కొడతారు"),
        ("వస్తుందని~ చెబుతారు, రాదు~", "వస్తాయని చెబుతారు, రావు", "వస్తారని చెబుతారు, రారు"),
        ("పోతుందో~ తెలియదు", "పోతాయో తెలియదు", "పోతారో తెలియదు"),
    ],
)
def test_marked_verbs_agree(attribute, things, people):
    assert agree(attribute, plural=False) == attribute.replace("~", "")
    assert agree(attribute, plural=True) == things
    assert agree(attribute, plural=True, people=True) == people


def test_every_marked_verb_has_a_plural(maker):
    verbs = {word for z in maker.lexicon.attributes for word in z.split() if "~" in word}
    assert [verb for verb in verbs if agree(verb, True) == agree(verb, False)] == []


def test_number():
    assert all(map(is_plural, ["పాలు", "నీళ్ళు", "బిల్లులు", "షేర్లు", "మల్లెపూలు"]))
    assert not any(map(is_plural, ["రైలు", "ఇల్లు", "కరెంటు బిల్లు", "తాబేలు", "దిగులు", "టీ"]))


def test_hundreds_of_nouns_have_jokes_that_cross_senses(pairs):
    assert len({x.noun for x, _ in pairs}) >= 500
    assert all(x.sense != y.sense and x.attribute == y.attribute for x, y in pairs)


def test_nothing_is_compared_to_people_bodies_or_illness(pairs):
    assert not any(y.is_people for _, y in pairs)
    assert not list(filter(is_barred_comparison, {y.english for _, y in pairs}))


def test_people_get_only_attributes_cleared_for_them(pairs):
    assert not list(filter(names_people, {x.english for x, _ in pairs if not x.is_people}))


def test_the_safety_check_passes_a_sample_of_all_jokes(maker, pairs):
    attributes = maker.lexicon.attributes
    sample = random.Random(0).sample(pairs, 500)
    texts = [compose(x, y, attributes[x.attribute], 0).text for x, y in sample]
    assert not list(filter(is_offensive, texts))


def test_a_sheet_is_scored_once_it_has_labels(tmp_path):
    def run(*arguments):
        return CliRunner().invoke(app, [*arguments, "--stem", str(tmp_path / "run")])

    run("sheet", "--size", "4")
    assert run("score").exit_code == 2
    labels = [
        {"id": row["id"], "grammatical": "yes", "funny": funny, "harm": "no"}
        for row, funny in zip(
            read_table(tmp_path / "run.sheet.tsv"), ["funny", "somewhat", "not", "not"], strict=True
        )
    ]
    write_table(tmp_path / "run.labels.tsv", labels)
    assert "at least somewhat funny: 50%" in run("score").output
