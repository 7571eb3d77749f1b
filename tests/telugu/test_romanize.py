from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from models.languages.identify import identify
from models.telugu.romanize import phonetic_key, romanize
from models.telugu.script import from_sounds, to_sounds
from models.telugu.transliterate import transliterate
from training.telugu.noise import noisy_romanize

quick = settings(derandomize=True, max_examples=100, deadline=None)
SENTENCE = "నిన్న రాత్రి మా తమ్ముడు చాలా సంతోషంగా ఇంటికి వచ్చాడు"
syllables = st.builds(
    str.__add__, st.sampled_from("కగచజటడతదనపబమయరలవశసహళ"), st.sampled_from(["", *"ాిీుూెేైొోౌం"])
)
telugu_words = st.lists(syllables, min_size=1, max_size=6).map("".join)


@pytest.mark.parametrize(
    ("telugu", "expected"),
    [
        ("నువ్వు ఎక్కడ ఉన్నావు?", "nuvvu ekkada unnaavu?"),
        ("చాలా బాగుంది 😂 @ravi", "chaala baagundi 😂 @ravi"),
        ("కొత్త జ్ఞానం", "kottha gnaanam"),
        ("టీచర్ ఫోన్\u200cలో", "teacher phone lo"),
        ("మూడు సార్లు కాలు", "moodu saarlu kaalu"),
        ("café {name}", "café {name}"),
    ],
)
def test_romanize_writes_as_people_chat(telugu, expected):
    assert romanize(telugu) == expected


@pytest.mark.parametrize(
    "spellings",
    [
        "పెళ్లి పెళ్ళి pelli Pellii",
        "బాగుంది bagundi baagundhi bhagundi",
        "డబ్బు dabbu dabbuuu",
        "టీ tee ti",
        "ఎందుకు enduku yendhuku",
        "సంతోషం santosham santhosam samtoshamu",
        "అమ్మాయి ammayi ammai",
        "కూర koora kura kuura",
        "ఉంది undi vundhi",
    ],
)
def test_one_word_has_one_key(spellings):
    assert len(set(map(phonetic_key, spellings.split()))) == 1


def test_different_words_have_different_keys():
    words = ["పెళ్లి", "పిల్లి", "పల్లి", "బల్లి", "తల్లి", "కోడి", "కుడి"]
    assert len(set(map(phonetic_key, words))) == len(words)


def test_noisy_spellings_vary_and_read_back():
    typed = [noisy_romanize(SENTENCE, Random(seed)) for seed in range(20)]
    assert typed[0] == noisy_romanize(SENTENCE, Random(0))
    assert len(set(typed)) > 15
    assert {identify(text) for text in typed} == {"te-Latn"}
    read_back = [word for text in typed for word in transliterate(text).split()]
    assert sum(word in SENTENCE for word in read_back) / len(read_back) > 0.9


@quick
@given(telugu_words)
def test_sounds_keep_the_whole_word(word):
    assert from_sounds(to_sounds(word)) == word


@quick
@given(telugu_words, st.randoms(use_true_random=False))
def test_romanizations_are_plain_letters(word, rng):
    for latin in (romanize(word), noisy_romanize(word, rng)):
        assert latin.isascii()
        assert latin.replace(" ", "").isalpha()
