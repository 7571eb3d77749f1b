import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from models.results import Refusal, Refused
from models.safety import is_unsafe_topic
from models.suite import Models
from models.telugu.glossary import GLOSSARY, english_topic, meanings
from models.telugu.romanize import romanize
from models.telugu.script import TELUGU_WORD
from models.topics import clean_topic


def english(typed):
    return english_topic(clean_topic(typed))


@pytest.mark.parametrize(
    ("meaning", "spellings"),
    [
        ("tea", "టీ, చాయ్, టీలో"),
        ("wedding", "పెళ్ళి, పెళ్లి, పెళ్లిళ్లు, పెళ్లికి, pelli, Pelliii!, pellillu, pelli ki, pendli"),
        ("money", "డబ్బు, డబ్బులు, dabbu, dabbulu, dabbutho, dabbu gurinchi"),
        ("salary", "jeetham, jitam, naa jeetham, jeethaniki, jeethamlo, జీతాలు, జీతాన్ని"),
        ("book", "పుస్తకాలు, పుస్తకాలలో, pusthakaalu"),
        ("cat", "pilli, pillulu, పిల్లులకి"),
        ("house", "illu, intlo, intiki, ఇళ్లు"),
        ("friend", "snehithulu, స్నేహితుడు"),
        ("car", "కారు, కార్, కార్లు, kaarlo"),
        ("news", "వార్తలు, వార్త"),
        ("eggplant", "vankaya, vankai"),
        ("laptop", "ల్యాప్‌టాప్, ల్యాప్టాప్, laptoplo, laptop ki"),
        ("matchmaking", "pelli choopulu, పెళ్లి చూపులు"),
        ("tea vs wedding", "టీ vs pelli"),
    ],
)
def test_scripts_spellings_and_endings(meaning, spellings):
    typed = spellings.split(", ")
    assert {word: english(word) for word in typed} == dict.fromkeys(typed, meaning)


def test_words_that_share_a_key_go_by_spelling():
    typed = ["aata", "atta", "కల", "కళ", "paalu", "pallu"]
    assert list(map(english, typed)) == ["game", "mother-in-law", "dream", "art", "milk", "fruit"]


@pytest.mark.parametrize(
    "word", ["pen", "mama", "ant", "dose", "panini", "thicket", "santa", "ice cream", "blorp"]
)
def test_english_stays_english(word):
    assert english(word) == word


@pytest.mark.parametrize(
    ("word", "meaning"),
    [("puli", "tiger"), ("akka", "sister"), ("nanna", "father"), ("pappu", "dal")],
)
def test_telugu_beats_obscure_english(word, meaning):
    assert english(word) == meaning


@pytest.mark.parametrize(
    ("word", "reason"),
    [("పాత", Refusal.UNKNOWN), ("baanisathvam", Refusal.UNSAFE), ("భూకంపాలు", Refusal.UNSAFE)],
)
def test_refusals(word, reason):
    with pytest.raises(Refused) as refusal:
        english_topic(word)
    assert refusal.value.reason is reason


def test_the_glossary_is_large_and_lists_each_noun_once():
    lines = [line for line in GLOSSARY.read_text(encoding="utf-8").splitlines() if ": " in line]
    assert len(lines) >= 1500
    assert sum(len(line.split(": ")[1].split(", ")) for line in lines) == len(meanings())


def test_nearly_every_noun_is_found_from_its_romanization():
    safe = {noun: words for noun, words in meanings().items() if not is_unsafe_topic(words[0])}
    found = [english_topic(romanize(noun)) in words for noun, words in safe.items()]
    assert sum(found) / len(found) > 0.95


def test_jokes_and_puns_read_telugu_topics():
    models = Models()
    telugu, english = models.joke("టీ", seed=1), models.joke("tea", seed=1)
    assert (telugu.items, telugu.refused) == (english.items, english.refused)
    assert models.ready_pun("baanisathvam").refused is Refusal.UNSAFE


def test_an_english_topic_loads_no_telugu_table():
    program = (
        "from models.telugu import glossary; glossary.english_topic('tea');"
        "assert glossary.meanings.cache_info().currsize == 0"
    )
    subprocess.run([sys.executable, "-c", program], check=True)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.text("aeiuklmnpt -టీపెళ్లిుంం", max_size=20))
def test_any_topic_becomes_english_or_is_refused(typed):
    try:
        assert not TELUGU_WORD.search(english(typed))
    except Refused as refusal:
        assert not refusal.suggestions
