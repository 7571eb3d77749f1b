"""Find the subjects in a request: in either script, freely spelt, and among other words."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import islice, pairwise
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from models.results import Refusal, Refused
from models.safety import is_unsafe_topic
from models.telugu import glossary
from models.telugu.frames import oblique
from models.telugu.script import TELUGU_WORD
from models.telugu.spellings import in_script
from models.telugu.subjects import Subject, subjects
from models.text.inflection import singular
from models.text.vocabulary import Trait, look_up
from models.text.words import words
from models.topics.repeating import refusal_to_repeat
from models.topics.things import named_exactly

LONGEST_NAME = 5
"""In words."""
_LETTERS_PER_SLIP = 7
_LONG_NAME = 11
_SLANG = "జీవితం"
_NEVER_COMPOUNDED = {"కుటుంబం", _SLANG}
"""Relatives and slang: put beside another name, they would need an ending."""
_FEWEST_CONSONANTS = 4
_FILLER = re.compile(
    "n?aa?|maa?|mee|oka|ra|bro|mama|anna|sir|lo|k[iu]|ni|th?o|ante|ani|adi|idi|inka|kada|vs|the|my|of|in|on"
    "|నా|మా|మీ|ఒక|రా|అన్నా|మామా|లో|కి|అంటే|అని|అది|ఇది|jokes?|puns?|జోక్|జోకు|cheppu|చెప్పు|mee?da|మీద"
)


class Mention(NamedTuple):
    """Some words of a request, with what the subjects and the glossary make of them."""

    subject: Subject | None
    english: str = ""
    noun: str | None = None
    qualifier: str = ""
    """The name before it in the request, as Hyderabad is in "hyderabad lo varsham"."""


def mentions(topic: str) -> list[Mention]:
    """What a cleaned topic speaks of, the most telling first. Raises `Refused` if it is unsafe."""
    if refusal_to_repeat(topic) is Refusal.UNSAFE and not _named(topic):
        raise Refused(Refusal.UNSAFE)
    typed = words(topic)
    spans = {span: " ".join(typed[span.start : span.stop]) for span in _spans(len(typed))}
    if len(typed) > 1 and (thing := named_exactly(topic)) and not thing.form.islower():
        # "Elden Ring" is not about rings.
        spans = {
            span: phrase
            for span, phrase in spans.items()
            if len(span) > 1 or not glossary.is_ordinary_english(phrase) or _is_proper(phrase)
        }
    found: dict[range, Mention] = {}
    for span, phrase in spans.items():
        is_filler = len(typed) > 1 and _FILLER.fullmatch(phrase)
        is_taken = any(set(span) & set(other) for other in found)
        if not (is_filler or is_taken) and (mention := _read(phrase)):
            found[span] = mention
    plain = list(found.values())
    if not any(each.subject for each in plain):
        plain += map(Mention, islice(filter(None, map(_misspelt, spans.values())), 1))
    plain.sort(key=_vagueness)
    return [*_compounds(typed, found), *plain]


def kinds_in(phrase: str) -> set[str]:
    """The wider subjects of the names in a line of the parts."""
    return {subject.kind.wider for subject in map(_named, phrase.split()) if subject}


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


def _is_proper(word: str) -> bool:
    entry, thing = look_up(word), named_exactly(word)
    return bool((entry and Trait.NAME in entry.traits) or (thing and not thing.form.islower()))


def _vagueness(mention: Mention) -> tuple[bool, ...]:
    """Slang mostly colours a request, and "cinema" mostly says what a title is."""
    subject = mention.subject
    return not subject, bool(subject and subject.kind.wider == _SLANG), subject in _wider_subjects()


def _spans(length: int) -> Iterator[range]:
    for size in range(min(length, LONGEST_NAME), 0, -1):
        yield from (range(start, start + size) for start in range(length - size + 1))


def _compounds(typed: list[str], found: dict[range, Mention]) -> Iterator[Mention]:
    """Of two names side by side, the second is what is meant, and the first says which."""
    for first, second in pairwise(sorted(found, key=lambda span: span.start)):
        which, what = found[first].subject, found[second].subject
        is_joined = typed[first.stop : second.start] in ([], ["lo"], ["లో"])
        if which and what and is_joined and which is not what and what not in _wider_subjects():
            kinds = {which.kind.wider, what.kind.wider}
            if not kinds & _NEVER_COMPOUNDED:
                yield found[second]._replace(english="", qualifier=oblique(which.names[0]))


def _read(phrase: str) -> Mention | None:
    noun = glossary.telugu_noun(phrase)
    english = glossary.meanings()[noun][0] if noun else glossary.english_stem(phrase) or phrase
    subject = _named(phrase) or _named(singular(phrase))
    if not subject and english != phrase and is_unsafe_topic(english):
        raise Refused(Refusal.UNSAFE)
    subject = subject or _named(noun or "") or _by_sound(phrase, noun) or _named(english)
    # Before its words are read apart, a title gets the benefit of one slip.
    if not subject and " " in phrase and len(key := glossary.key_of(phrase)) >= _LONG_NAME:
        subject = _nearest(key, 1)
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
    """The subject with the same consonants, or with a name that is a slip or two away."""
    if glossary.is_ordinary_english(phrase) or glossary.telugu_noun(phrase):
        return None
    key = glossary.key_of(phrase)
    if subject := _by_consonants().get(_consonants(key)):
        return subject
    return _nearest(key, len(key) // _LETTERS_PER_SLIP)


def _nearest(key: str, slips: int) -> Subject | None:
    near = slips and process.extractOne(
        key, _by_key().keys(), scorer=OSA.distance, score_cutoff=slips
    )
    return _by_key()[near[0]][0][1] if near else None


def _squeezed(name: str) -> str:
    return "".join(words(name))


def _consonants(key: str) -> str:
    return re.sub("[aeiouy]", "", key).replace("c", "k")


@cache
def _by_name() -> dict[str, Subject]:
    listed = [(name, subject) for subject in subjects() for name in subject.names][::-1]
    in_telugu = {_squeezed(in_script(name)): subject for name, subject in listed}
    translated = {
        _squeezed(word): in_telugu[_squeezed(noun)]
        for noun, english in reversed(glossary.meanings().items())
        if _squeezed(noun) in in_telugu
        for word in english
    }
    return translated | in_telugu | {_squeezed(name): subject for name, subject in listed}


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
