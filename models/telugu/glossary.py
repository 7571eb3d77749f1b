"""Telugu nouns in English: in either script, freely spelt, with plural and case endings."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from models.results import Refusal, Refused
from models.safety import is_unsafe_topic
from models.telugu.romanize import phonetic_key, romanize
from models.telugu.script import TELUGU_WORD, USUAL_LETTERS, to_sounds
from models.text.vocabulary import Trait, look_up

GLOSSARY = Path(__file__).with_name("glossary.txt")

# In log10 uses per billion words. A name must be much commoner than a word to count as English.
_ORDINARY_WORD = 2.5
_ORDINARY_NAME = 3.25
# The English vocabulary counts these as ordinary, but whoever asks for them means the Telugu.
_TELUGU_FIRST = re.compile(
    "anna|avakaya|bajji|bonda|dasara|gongura|kappa|manta|noone|pappu|payasam|pesarattu|pulihora"
)

_LEAD_IN = re.compile("^(?:naa?|maa?|oka) ")
_ENGLISH_STEM = re.compile("(.{3,}?)(?:u?lu| ?(?:lo|ki|ku|tho|mee?da|kosam))")
_LONGEST_ENDING = 3
_LATIN = str.maketrans(USUAL_LETTERS)
_FREE_VARIANTS = str.maketrans("ళణఱషఖఘఛఝఠఢథధఫభఈఊఏఓ", "లనరశకగచజటడతదపబఇఉఎఒ")

# These match phonetic keys, in which no letter is doubled and no consonant is aspirated.
_CASE_ENDING = re.compile("(?<=..)(?:k[iu]|n[iu]|lo|to|mida|pai(?:na)?|nun[cd]i|kosam|vala)$")
_STEM_CHANGES = [
    (re.compile(f"(?<=..){ending}$"), base)
    for ending, base in (
        ("l[ua]", ""),  # pellillu
        ("l[ua]", "u"),  # kaarlu, paala(lo)
        ("l[ua]", "m"),  # pusthakaalu
        ("ul[ua]", "i"),  # pillulu
        ("l[ua]", "du"),  # snehithulu
        ("la", "lu"),  # neella(lo)
        ("ni?", "m"),  # jeetham(lo), jeethaani(ki)
        ("(?<=[^aeiou])", "u"),  # kaar(lo)
        ("(?<=[^aeiou])u", ""),  # phonu
        ("(?<=[aiu])", "lu"),  # vaartha, listed as vaarthalu
        ("ai", "aya"),  # vankai
        ("y", "i"),  # chapathy
    )
]


def english_topic(topic: str) -> str:
    """A cleaned topic, or "X vs Y", with each Telugu noun replaced by its English.

    Raises `Refused` for an unsafe meaning, and for Telugu script that the glossary lacks.
    """
    return " vs ".join(map(_in_english, topic.split(" vs ")))


def _in_english(topic: str) -> str:
    noun = telugu_noun(topic)
    if noun is None and TELUGU_WORD.search(topic):
        raise Refused(Refusal.UNKNOWN)
    last = topic.rpartition(" ")[2]
    # "Drum solo" does not end in the Telugu "lo", though "office lo" does.
    stem = (
        None if len(last) > _LONGEST_ENDING and is_ordinary_english(last) else english_stem(topic)
    )
    english = meanings()[noun][0] if noun else stem or topic
    if english != topic and is_unsafe_topic(english):
        raise Refused(Refusal.UNSAFE)
    return english


def telugu_noun(topic: str) -> str | None:
    """The glossary's spelling of the noun that a cleaned topic names. English names none."""
    if is_ordinary_english(topic) or topic in _english_words():
        return None
    typed = _LEAD_IN.sub("", topic)
    if typed in meanings():
        return typed
    # A rare English word gives way only to a Telugu noun that is spelt just like it.
    exactly, key = look_up(typed) is not None, key_of(typed)
    # "oo" and "ee" mostly spell ఊ and ఈ, but some people mean ఓ and ఏ.
    long_vowel_key = key_of(typed.replace("oo", "o").replace("ee", "e"))
    for stem in [key] if exactly else [*stems(key), *stems(long_vowel_key)]:
        nouns = [noun for noun in _nouns_by_key().get(stem, ()) if could_be(typed, noun, exactly)]
        if nouns:
            return _nearest(typed, nouns)
    return None


@cache
def meanings() -> dict[str, list[str]]:
    """Each Telugu noun with its English words, the usual one first."""
    lines = GLOSSARY.read_text(encoding="utf-8").splitlines()
    entries = (line.split(": ") for line in lines if line and not line.startswith("#"))
    return {noun: english.split(", ") for english, nouns in entries for noun in nouns.split(", ")}


@cache
def headings() -> dict[str, str]:
    """Each English word with the wider subject of its section, or "" if that names none."""
    found: dict[str, str] = {}
    for section in GLOSSARY.read_text(encoding="utf-8").split("\n\n")[1:]:
        heading, *lines = section.splitlines()
        for line in lines:
            words = line.partition(": ")[0].split(", ")
            found |= dict.fromkeys(words, heading.partition("[")[2].rstrip("]"))
    return found


@cache
def _english_words() -> frozenset[str]:
    return frozenset(word for words in meanings().values() for word in words)


@cache
def _nouns_by_key() -> dict[str, list[str]]:
    nouns = defaultdict(list)
    for noun in meanings():
        nouns[key_of(noun)].append(noun)
    return dict(nouns)


def is_ordinary_english(topic: str) -> bool:
    for word in re.split("[ -]", topic):
        entry = look_up(word)
        if entry is None or _TELUGU_FIRST.fullmatch(word):
            return False
        is_name = not entry.traits or Trait.NAME in entry.traits
        if entry.frequency < (_ORDINARY_NAME if is_name else _ORDINARY_WORD):
            return False
    return True


def english_stem(typed: str) -> str | None:
    """The English word before a Telugu ending: "officelo", "laptop ki"."""
    found = _ENGLISH_STEM.fullmatch(typed)
    return found[1] if found and not look_up(typed) and is_ordinary_english(found[1]) else None


def key_of(word: str) -> str:
    # Letter by letter is close enough for a key, and many times quicker than `romanize`.
    return phonetic_key(to_sounds(word).replace("జఞ", "gn").translate(_LATIN))


def stems(key: str) -> Iterator[str]:
    """The keys that a word may have in the glossary, the least changed first."""
    forms = dict.fromkeys([key, _CASE_ENDING.sub("", key)])
    yield from forms
    for ending, base in _STEM_CHANGES:
        yield from (ending.sub(base, form) for form in forms if ending.search(form))


def could_be(typed: str, noun: str, exactly: bool) -> bool:
    """Keys merge sounds that Telugu script tells apart: పాత (old) is not పాట (song)."""
    if not TELUGU_WORD.search(typed):
        return not exactly or _is_spelt_like(typed, romanize(noun))
    stem = re.sub("(?<=..)(?:[లడ]ఉ|అం|.)$", "", _plain_sounds(noun))
    return _plain_sounds(typed).startswith(stem)


def _is_spelt_like(typed: str, latin: str) -> bool:
    return bool(re.fullmatch(latin.replace("aa", "aa?").replace("th", "th?"), typed))


def _plain_sounds(word: str) -> str:
    return to_sounds(word).translate(_FREE_VARIANTS).replace(" ", "")


def _nearest(typed: str, nouns: list[str]) -> str:
    if len(nouns) == 1:
        return nouns[0]
    # Imported late: few words share a key.
    from rapidfuzz.distance import Levenshtein

    spell = to_sounds if TELUGU_WORD.search(typed) else romanize
    return min(nouns, key=lambda noun: Levenshtein.distance(spell(typed), spell(noun)))
