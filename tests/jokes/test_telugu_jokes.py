import random
import re
from collections import Counter

import pytest

from models.results import Refusal
from models.safety import is_offensive
from models.suite import Models
from models.telugu.frames import FRAMES, agree, compose, is_plural
from models.telugu.jokes import TeluguJokeMaker
from models.telugu.script import TELUGU_WORD
from models.topics import is_barred_comparison, names_people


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
    assert "పెళ్ళి" in first.x
    assert first.x in first.text


def test_the_word_asked_for_beats_its_synonyms(joke):
    assert "అన్నయ్య" in joke("అన్నయ్య").items[0].x
    assert "తమ్ముడు" in joke("తమ్ముడు").items[0].x


def test_first_jokes_vary_in_frame_and_punchline(joke):
    firsts = [joke(" ", seed=seed).items[0] for seed in range(100)]
    assert max(Counter(first.z for first in firsts).values()) <= 10
    for frame in FRAMES:
        wording = max(re.split("{.*?}", frame), key=len)
        assert any(wording in first.text for first in firsts), frame


def test_a_noun_with_no_joke_gets_one_on_its_wider_subject(joke):
    assert (joke("జిరాఫీ").wider, len(joke("జిరాఫీ").items)) == ("జంతువులు", 1)
    assert joke("biryani").wider == ""


@pytest.mark.parametrize(
    ("topic", "reason"),
    [
        ("quasar", Refusal.NOTHING_GOOD),
        ("పాత", Refusal.NOTHING_GOOD),
        ("కులం", Refusal.UNSAFE),
        ("baanisathvam", Refusal.UNSAFE),
    ],
)
def test_refusals(joke, topic, reason):
    assert (joke(topic).refused, joke(topic).items) == (reason, ())


def test_a_blank_topic_picks_a_telugu_one(joke):
    answers = [joke(" ", seed=seed) for seed in range(30)]
    assert all(TELUGU_WORD.search(answer.items[0].text) for answer in answers)
    assert len({answer.topic for answer in answers}) > 20


def test_a_seed_repeats_and_several_jokes_differ(joke):
    assert joke("టీ", 4) == joke("టీ", 4)
    assert len({item.z[:10] for item in joke("టీ", 4).items}) == 4


def test_skipped_jokes_stay_away_under_any_seed_until_none_is_left(joke):
    heard = {}
    while items := joke("జిలేబీ", seed=len(heard), skip=heard.__contains__).items:
        heard[items[0].text] = (items[0].x, items[0].y, items[0].z)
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
    texts = [compose(x.phrase, y.phrase, attributes[x.attribute], 0).text for x, y in sample]
    assert not list(filter(is_offensive, texts))
