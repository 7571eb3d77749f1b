"""Puts a subject, a set-up and a bent phrase into one of several shapes of sentence."""

import random
import re
from typing import NamedTuple

from models.puns.topic_lexicon import TELLER, Angle
from models.text.inflection import base_form, frequency

_PRONOUNS = {
    "i": ("I", "my", "me"),
    "m": ("he", "his", "him"),
    "f": ("she", "her", "her"),
    "n": ("it", "its", "it"),
    "p": ("they", "their", "them"),
}
_FRIENDS = ("my friend/h", "my cousin/h", "my brother/m", "my sister/f", "a friend of mine/h")
_AUXILIARIES = frozenset({"was", "wasn't", "could", "couldn't", "wouldn't", "didn't"})
_ADVERBS = frozenset({"never", "always", "only", "finally", "still", "nearly", "ever"})
# Past tenses that are words in their own right, which `base_form` leaves as they are.
_PRESENT = {
    "left": "leave", "fell": "fall", "felt": "feel", "found": "find", "saw": "see", "won": "win",
    "lost": "lose", "broke": "break", "stole": "steal", "rose": "rise", "shot": "shoot",
    "spat": "spit", "bit": "bite", "thought": "think", "sat": "sit", "met": "meet", "lit": "light",
    "maxed": "max",
}  # fmt: skip
_PAST = {verb: form for form, verb in _PRESENT.items()} | {
    "be": "was", "have": "had", "get": "got", "go": "went", "take": "took", "make": "made",
    "keep": "kept", "give": "gave", "come": "came", "run": "ran", "hold": "held", "know": "knew",
    "catch": "caught", "throw": "threw", "draw": "drew", "blow": "blew", "stand": "stood",
    "bring": "brought", "pay": "paid", "say": "said", "tell": "told", "stick": "stuck",
}  # fmt: skip
_SAME_IN_THE_PAST = frozenset({"cut", "hit", "let", "put", "quit", "read", "set", "shut", "split"})

_UNSTOPPED_END = re.compile(r'(?<![!?"])(?="?$)')

_TOLD_OF_ONESELF = (
    "{who} {setup}.",
    "Last week {who} {setup}.",
    "True story: {who} {setup}.",
    "So {who} {setup}.",
    "The other day {who} {setup}.",
    "Years ago {who} {setup}.",
)
_STATEMENTS = ("{who} {setup}.", "Apparently {who} {setup}.")
_HEARSAY = ("Did you hear about {who} {that} {setup}?", "Heard about {who} {that} {setup}?")
_REASONS = (
    "Ever wonder why {who} {setup}?",
    "Know why {who} {setup}?",
    "No wonder {who} {setup}.",
    "Guess why {who} {setup}.",
)
_I_ASKED = re.compile(r"I asked ((?:the|my) [\w' -]+?) why (it|he|she|they) ([^.?!]+)\. (.+)")
_KEPT_AS_ASKED = 0.15
_RAREST_PAST = 2.5


class _Subject(NamedTuple):
    who: str
    person: str
    """A key of `_PRONOUNS`."""


def sentence(angle: Angle, name: str, rng: random.Random) -> str:
    """The angle in a shape that suits it. `name` is what the set-up calls its topic."""
    subject = _subject(angle.subject, rng)
    setup = _agreeing(angle.setup, subject)
    opening = _opening(subject, setup, angle.is_reason, rng)
    phrase = angle.phrase if angle.phrase[0].isupper() else f"^ {_agreeing(angle.phrase, subject)}"
    phrase = _UNSTOPPED_END.sub(".", phrase, count=1)
    marks = str.maketrans(dict(zip("^~%@", (*_PRONOUNS[subject.person], name), strict=True)))
    halves = (half.translate(marks) for half in (opening, phrase))
    return " ".join(half[0].upper() + half[1:] for half in halves)


def reshaped(text: str) -> str:
    """The generator's "I asked X why..." in another shape, mostly, and always the same one."""
    found, rng = _I_ASKED.fullmatch(text), random.Random(text)
    if not found or rng.random() < _KEPT_AS_ASKED:
        return text
    who, pronoun, setup, phrase = found.groups()
    person = next(key for key, forms in _PRONOUNS.items() if forms[0] == pronoun)
    opening = _opening(_Subject(who, person), setup, True, rng)
    return f"{opening[0].upper()}{opening[1:]} {phrase}"


def _opening(subject: _Subject, setup: str, is_reason: bool, rng: random.Random) -> str:
    shapes = list(_TOLD_OF_ONESELF if subject.person == "i" else _STATEMENTS)
    if subject.who.startswith("the "):
        shapes += _HEARSAY
    if is_reason and subject.person != "i":
        shapes += _REASONS
        if not re.search(" (?:and|but) ", setup) and (question := _question(setup)):
            shapes.append(question)
    that = "who" if subject.person in "mf" else "that"
    return rng.choice(shapes).format(who=subject.who, setup=setup, that=that)


def _subject(written: str, rng: random.Random) -> _Subject:
    if written == TELLER:
        if rng.random() < 0.6:
            return _Subject(TELLER, "i")
        written = rng.choice(_FRIENDS)
    noun, _, mark = written.partition("/")
    is_named = noun == "@" or (noun.split()[-1][0].isupper() and mark in ("m", "f", "n"))
    needs_article = not is_named and not noun.startswith(("my ", "a ", "the "))
    person = rng.choice("mf") if mark == "h" else mark or "n"
    return _Subject(f"the {noun}" if needs_article else noun, person)


def _agreeing(predicate: str, subject: _Subject) -> str:
    """Predicates are in the past tense, where only "was" changes with its subject."""
    return re.sub("^was", "were", predicate) if subject.person == "p" else predicate


def _question(setup: str) -> str:
    """Empty unless the set-up opens with a verb whose plain form is known."""
    first, *rest = setup.split()
    if first.replace("were", "was") in _AUXILIARIES:
        return " ".join(["Why", first, "{who}", *rest]) + "?"
    adverbs = []
    while first in _ADVERBS and rest:
        adverbs.append(first)
        first, *rest = rest
    is_past = present(first) != first or first in _SAME_IN_THE_PAST
    if not is_past or first.endswith("s") or present(first) == "be":
        return ""
    return " ".join(["Why did {who}", *adverbs, present(first), *rest]) + "?"


def present(verb: str) -> str:
    """The plain form of a verb in the past tense."""
    return _PRESENT.get(verb) or base_form(verb)


def past(predicate: str) -> str:
    """A plain predicate in the past tense; empty if its verb is irregular and not listed here."""
    verb, _, rest = predicate.partition(" ")
    if " and " in predicate:
        return ""
    if verb in _ADVERBS:
        return (inner := past(rest)) and f"{verb} {inner}"
    regular = (f"{verb.removesuffix('e')}ed", f"{verb}{verb[-1]}ed", f"{verb[:-1]}ied")
    usual = (form for form in regular if base_form(form) == verb and frequency(form) > _RAREST_PAST)
    form = verb if verb in _SAME_IN_THE_PAST else _PAST.get(verb) or next(usual, "")
    return form and f"{form} {rest}".strip()
