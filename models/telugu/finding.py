"""Find the subjects in a request: in either script, freely spelt, and among other words."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from models.results import Refusal, Refused
from models.safety import is_unsafe_topic
from models.telugu import glossary
from models.telugu.script import TELUGU_WORD
from models.telugu.spellings import in_script
from models.telugu.subjects import Subject, subjects
from models.text.inflection import singular
from models.text.words import words
from models.topics.repeating import refusal_to_repeat

LONGEST_NAME = 5
"""In words."""
_SHORTEST_TYPO = 7
_FEWEST_CONSONANTS = 4
_FILLER = re.compile(
    "n?aa?|maa?|mee|oka|ra|bro|mama|lo|k[iu]|ni|th?o|ante|ani|adi|idi|inka|kada|vs|the|my|of|in|on"
    "|నా|మా|మీ|ఒక|రా|లో|కి|అంటే|అని|అది|ఇది|jokes?|puns?|జోక్|జోకు|cheppu|చెప్పు|mee?da|మీద"
)


class Mention(NamedTuple):
    """Some words of a request, with what the subjects and the glossary make of them."""

    subject: Subject | None
    english: str
    noun: str | None


def mentions(topic: str) -> list[Mention]:
    """What a cleaned topic speaks of, the most telling first. Raises `Refused` if it is unsafe."""
    if refusal_to_repeat(topic) is Refusal.UNSAFE and not _named(topic):
        raise Refused(Refusal.UNSAFE)
    typed, found = words(topic), []
    unused = set(range(len(typed)))
    for start, end in _spans(len(typed)):
        phrase = " ".join(typed[start:end])
        is_filler = len(typed) > 1 and _FILLER.fullmatch(phrase)
        if not is_filler and unused >= set(range(start, end)) and (mention := _read(phrase)):
            unused -= set(range(start, end))
            found.append(mention)
    if not any(each.subject for each in found):
        spans = (" ".join(typed[start:end]) for start, end in _spans(len(typed)))
        if guess := next(filter(None, map(_misspelt, spans)), None):
            found.append(Mention(guess, "", None))
    return sorted(found, key=lambda each: (not each.subject, each.subject in _wider_subjects()))


def is_subject(word: str) -> bool:
    """Whether one word names a subject as it stands, with no ending and no slip."""
    phrase = _squeezed(word)
    return bool(_named(phrase) or glossary.key_of(phrase) in _by_key())


def wider_subject(mention: Mention) -> Subject | None:
    """The subject that takes in this one: cinema for a film, food for a vegetable."""
    name = (
        mention.subject.kind.wider if mention.subject else glossary.headings().get(mention.english)
    )
    return _named(name) if name else None


def known_names() -> list[str]:
    """Every name of every subject, as the files have it and in Telugu script."""
    return sorted({each.lower() for s in subjects() for n in s.names for each in (n, in_script(n))})


def _spans(length: int) -> Iterator[tuple[int, int]]:
    for size in range(min(length, LONGEST_NAME), 0, -1):
        yield from ((start, start + size) for start in range(length - size + 1))


def _read(phrase: str) -> Mention | None:
    noun = glossary.telugu_noun(phrase)
    english = glossary.meanings()[noun][0] if noun else glossary.english_stem(phrase) or phrase
    subject = _named(phrase) or _named(singular(phrase))
    if not subject and english != phrase and is_unsafe_topic(english):
        raise Refused(Refusal.UNSAFE)
    subject = subject or _named(noun or "") or _by_sound(phrase, noun) or _named(english)
    if english not in glossary.headings():
        english = singular(english)
    return Mention(subject, english, noun) if subject or english in glossary.headings() else None


def _named(name: str) -> Subject | None:
    return _by_name().get(_squeezed(name))


def _by_sound(phrase: str, noun: str | None) -> Subject | None:
    """English gives way only to a Telugu name that is spelt just like it, as ugadi is."""
    if phrase in glossary.headings():
        return None
    key, is_english = glossary.key_of(phrase), glossary.is_ordinary_english(phrase)
    # A word in its own right is not another one with an ending.
    for stem in [key] if noun or is_english else glossary.stems(key):
        for name, subject in _by_key().get(stem, ()):
            is_telugu = TELUGU_WORD.match(name)
            if glossary.could_be(phrase, name, is_english) if is_telugu else not is_english:
                return subject
    return None


def _misspelt(phrase: str) -> Subject | None:
    """The subject with the same consonants, or with a name that is one slip away."""
    if glossary.is_ordinary_english(phrase) or glossary.telugu_noun(phrase):
        return None
    key = glossary.key_of(phrase)
    if subject := _by_consonants().get(_consonants(key)):
        return subject
    if len(key) < _SHORTEST_TYPO:
        return None
    near = process.extractOne(key, list(_by_key()), scorer=OSA.distance, score_cutoff=1)
    return _by_key()[near[0]][0][1] if near else None


def _squeezed(name: str) -> str:
    return "".join(words(name))


def _consonants(key: str) -> str:
    return re.sub("[aeiouy]", "", key).replace("c", "k")


@cache
def _by_name() -> dict[str, Subject]:
    listed = [(name, subject) for subject in subjects() for name in subject.names][::-1]
    in_telugu = {_squeezed(in_script(name)): subject for name, subject in listed}
    return in_telugu | {_squeezed(name): subject for name, subject in listed}


@cache
def _by_key() -> dict[str, list[tuple[str, Subject]]]:
    found: dict[str, list[tuple[str, Subject]]] = {}
    for name, subject in reversed(_by_name().items()):
        # A key has no digits, and a short English name sounds like too many Telugu words.
        if not re.search(r"\d|^[a-z]{,4}$", name):
            found.setdefault(glossary.key_of(name), []).append((name, subject))
    return found


@cache
def _by_consonants() -> dict[str, Subject]:
    found = {_consonants(key): named[0][1] for key, named in _by_key().items()}
    return {key: subject for key, subject in found.items() if len(key) >= _FEWEST_CONSONANTS}


@cache
def _wider_subjects() -> set[Subject | None]:
    return {_named(subject.kind.wider) for subject in subjects()}
