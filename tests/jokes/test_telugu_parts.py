"""The subjects, traits and wordplay, and how a request finds them."""

import json

import pytest
from typer.testing import CliRunner

from bots.cli import app
from models.results import Refusal
from models.safety import is_offensive
from models.suite import Models
from models.telugu.finding import Mention, mentions, wider_subject
from models.telugu.frames import agree
from models.telugu.glossary import headings
from models.telugu.jokes import TeluguJokeMaker
from models.telugu.puns import TeluguPunMaker
from models.telugu.spellings import ENGLISH_WORD, in_script, in_tenglish
from models.telugu.subjects import SLOT, subjects, traits, wordplays
from models.topics import clean_topic


@pytest.fixture(scope="module")
def everything():
    """By subject, every joke and pun that its parts make."""
    makers = TeluguJokeMaker(), TeluguPunMaker()
    return {
        each: [item for maker in makers for item, _ in maker.candidates(Mention(each))]
        for each in subjects()
    }


def first_subject(request):
    return mentions(clean_topic(request, 15))[0].subject


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("ugadi", "ఉగాది"),
        ("sankranti", "సంక్రాంతి"),
        ("office meeting", "meeting"),
        ("anna time ki biryani", "biryani"),
        ("bathukamma", "బతుకమ్మ"),
        ("బీటెక్", "BTech"),
        ("wfh", "work from home"),
        ("వర్క్ ఫ్రమ్ హోమ్", "work from home"),
        ("gunturlo", "గుంటూరు"),
        ("sankranthiki", "సంక్రాంతి"),
        ("bahubhali", "బాహుబలి"),
        ("pesarattuu", "పెసరట్టు"),
        ("pelli meeda oka joke cheppu", "పెళ్ళి"),
        ("ఉప్మా మీద ఒక మంచి జోక్ చెప్పు రా", "ఉప్మా"),
        ("maa vaadu malli ameerpet ki velladu ra", "Ameerpet"),
        ("pushpa cinema", "పుష్ప"),
    ],
)
def test_a_request_finds_its_subject(typed, name):
    assert first_subject(typed).names[0] == name


@pytest.mark.parametrize(
    ("typed", "name"), [("btech backlogs", "BTech backlog"), ("vizag lo varsham", "Vizag వాన")]
)
def test_two_names_side_by_side_make_one_subject(typed, name):
    assert in_script(name) in Models().joke(typed, seed=0, language="te").items[0].x


def test_a_request_without_a_topic_gets_any():
    answers = [Models().joke("oka joke cheppu", seed=seed, language="te") for seed in range(3)]
    assert len({answer.items[0].x for answer in answers}) == 3


def test_every_name_leads_to_its_own_subject():
    lost = [n for each in subjects() for n in each.names if first_subject(n) is not each]
    assert len(subjects()) > 600
    assert lost == []


def test_every_wider_subject_exists():
    nouns = [Mention(None, english) for english, wider in headings().items() if wider]
    assert all(map(wider_subject, [*nouns, *(Mention(each) for each in subjects())]))


def test_everything_is_whole_and_in_telugu_script(everything):
    assert all(len(items) > 1 for items in everything.values())
    texts = [item.text for items in everything.values() for item in items]
    assert [text for text in texts if SLOT in text or "~" in text] == []
    assert {w for text in texts for w in ENGLISH_WORD.findall(text) if not w.isupper()} == set()


def test_the_safety_check_passes_every_subjects_first_and_last(everything):
    texts = {item.text for items in everything.values() for item in (items[0], items[-1])}
    assert list(filter(is_offensive, texts)) == []


def test_every_part_is_used_and_its_marked_verbs_have_plurals():
    owners = [owner for each in subjects() for owner in (each, each.kind)]
    assert {link.part for owner in owners for link in owner.traits} == set(traits())
    assert {link.part for owner in owners for link in owner.wordplays} == set(wordplays())
    wordings = [part.wording for owner in owners for part in (*owner.traits, *traits().values())]
    verbs = {word for wording in wordings for word in wording.split() if "~" in word}
    assert [verb for verb in verbs if agree(verb, True) == agree(verb, False)] == []


def test_endings_join_their_nouns():
    assert in_script("phone లో జీతం కి బోనాలు కి") == "ఫోన్\u200cలో జీతానికి బోనాలకి"


def test_english_words_keep_their_spelling():
    assert in_tenglish(in_script("ATM లో balance లేదు.")) == "ATM lo balance ledu."
    assert in_tenglish("కాకి నోట్లో") == "kaaki notlo"
    assert in_tenglish("I like my tea hot. ok.") == "I like my tea hot. ok."


def test_puns_differ_and_refuse_what_jokes_refuse():
    def puns(word, count=1):
        return Models().own_pun(word, count, 0, None, "te")

    assert len({pun.word for pun in puns("biryani", 3).items}) == 3
    assert puns("కులం").refused is Refusal.UNSAFE
    assert puns("quasar").refused is Refusal.NOTHING_GOOD


@pytest.mark.parametrize(("language", "word"), [("te", "ఉగాది"), ("te-Latn", "ugadi")])
def test_the_command_line_puns_in_either_script(language, word):
    done = CliRunner().invoke(app, ["pun", "ugadi", "--language", language, "--json"])
    (pun,) = json.loads(done.output)["puns"]
    assert word in pun["text"].lower()
    assert (
        CliRunner().invoke(app, ["pun", "ugadi", "--language", language, "--live"]).exit_code == 2
    )
