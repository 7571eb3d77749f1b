"""Find insults that are made of clean words: a `slight` that is aimed at somebody.

The lists are in each pack's `terms/insults/`.
"""

from functools import cache
from pathlib import Path

from models.languages import PACKS
from models.safety.checks import sentence_readings, subjects
from models.safety.lexicon import Hit, Labels, Lexicon, read_terms
from models.text.vocabulary import Trait, look_up

# No dictionary has the small words of grammar either, but they are commoner than names.
_COMMONEST_UNLISTED_NAME = 4.0
_RAREST_PAST_TENSE = 4.0
_COMMONEST_PROPER_NOUN = 6.0  # The dictionary also lists "it" and "who" as names.


def _lists(pattern: str) -> list[Path]:
    return [path for pack in PACKS for path in sorted(pack.folder.glob(f"terms/insults/{pattern}"))]


@cache
def _slights() -> Lexicon:
    return Lexicon(_lists("slights.txt"))


@cache
def _names() -> dict[str, Labels]:
    """Apart from the slights, since "marks" is not the plural of a name."""
    return dict(term for path in _lists("names.txt") for term in read_terms(path))


def is_given_name(word: str) -> bool:
    """Whether a word is more often somebody's name than anything else."""
    return "name" in _names().get(word.removesuffix("'s"), ())


def is_namesake(word: str) -> bool:
    """Whether a word is a name too, though more often a thing: Rose, Mark."""
    return "namesake" in _names().get(word, ())


def given_names() -> list[str]:
    return list(filter(is_given_name, _names()))


def points_at_someone(word: str) -> bool:
    """Whether a word is a name, listed or not, or a pronoun for a person."""
    if is_given_name(word) or "someone" in _slights().labels_of(word):
        return True
    entry = look_up(word.removesuffix("'s"))
    return bool(entry and not entry.traits and entry.frequency < _COMMONEST_UNLISTED_NAME)


def may_be_someone(word: str) -> bool:
    """Also true of nouns for people, of any proper noun, and of names such as Rose."""
    entry = look_up(word)
    if entry and entry.frequency > _COMMONEST_PROPER_NOUN and entry.traits == Trait.NAME:
        return points_at_someone(word)
    # The dictionary has "ate" as a goddess, and "lost" as a group.
    if entry and entry.frequency > _RAREST_PAST_TENSE and entry.singular == word != entry.base:
        return points_at_someone(word) or word in _names() or "person" in subjects().labels_of(word)
    return (
        points_at_someone(word)
        or word.removesuffix("'s") in _names()
        or "person" in subjects().labels_of(word)
        or bool(entry and entry.traits & (Trait.PERSON | Trait.GROUP | Trait.NAME))
    )


def find_labelled(label: str, words: list[str]) -> list[Hit]:
    """The slights among some words, or the verbs with which a phrase `claims` something."""
    return [hit for hit in _slights().find(words) if label in hit.labels]


def is_put_down(text: str) -> bool:
    """Whether a sentence calls somebody something: "ravi is a pig", "you clown"."""
    return any(_calls_names(words) for words in sentence_readings(text, _slights()))


def _calls_names(words: list[str]) -> bool:
    subject, is_claim, reached = "", False, 0
    for hit in _slights().find(words):
        if hit.start > reached:
            subject, is_claim = words[hit.start - 1], False
        reached = hit.end
        if "slight" in hit.labels:
            if subject and _is_target(subject, is_claim):
                return True
            if hit.end < len(words) and is_given_name(words[hit.end]):
                return True
        if hit.labels & {"claims", "filler"}:
            is_claim = is_claim or "claims" in hit.labels
        else:
            subject, is_claim = words[hit.end - 1], False
    return False


def _is_target(subject: str, is_claim: bool) -> bool:
    if not is_claim:
        return points_at_someone(subject)
    return may_be_someone(subject) or look_up(subject) is None
