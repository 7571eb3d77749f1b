"""Enough grammar to find the subject of a sentence, and to tell a title from a word."""

from typing import NamedTuple

from models.text.vocabulary import Trait, look_up
from models.topics.forms import is_small_word
from models.topics.precedence import everyday_words
from models.topics.things import things

RARE_FREQUENCY = 4.0
_UNMISTAKABLE_WORDS = 3
_ARTICLES = frozenset({"the", "a", "an"})
_DETERMINERS = _ARTICLES | {"my", "our", "your"}
_HELPING = """
is isnt are was were has had have does doesnt did didnt can cant will wont keeps keep got gets
always never just still so
"""
_HELPING_WORDS = frozenset(_HELPING.split())
# The dictionary has these as words in their own right.
_PAST_TENSES = frozenset({"bit", "broke", "fell", "found", "hit", "left", "saw", "stole"})
_BEFORE_TITLE = ("watch", "rewatch", "play", "bing", "stream", "using", "install")
_AFTER_TITLE = ("episode", "season", "finale", "movie", "show", "fan", "soundtrack", "update")


class SentenceSubject(NamedTuple):
    words: list[str]
    is_acting: bool
    """Whether it does something, where otherwise it is only described."""


def subject_of(words: list[str]) -> SentenceSubject | None:
    """What follows an opening "my" or "the", up to its verb."""
    start = next((at for at, word in enumerate(words) if not is_small_word(word)), 0)
    if not start or words[start - 1] not in _DETERMINERS:
        return None
    for end in range(start + 1, len(words)):
        if _is_verb(words[end]):
            return SentenceSubject(words[start:end], words[end] not in _HELPING_WORDS)
        if is_small_word(words[end]):
            break
    return None


def is_plain_use(words: list[str], start: int, end: int) -> bool:
    """Whether a span spells a title but is an ordinary word here: "we lost", "at the office"."""
    thing = things().get(" ".join(words[start:end]))
    own = [word for word in words[start:end] if not is_small_word(word)]
    entry = look_up(own[0]) if len(own) == 1 else None
    if not thing or thing.form.islower():
        return False
    before, after = words[start - 1] if start else "", words[end] if end < len(words) else ""
    if before.startswith(_BEFORE_TITLE) or after.startswith(_AFTER_TITLE):
        return False
    if thing.is_added and len(own) < _UNMISTAKABLE_WORDS and all(map(_is_ordinary, own)):
        return True
    if not entry or not entry.traits:
        return False
    if end - start > 1:
        return entry.frequency >= RARE_FREQUENCY and Trait.NAME not in entry.traits
    if entry.traits & (Trait.MOSTLY_NOUN | Trait.NAME):
        return before in _ARTICLES and entry.frequency >= RARE_FREQUENCY
    is_subject = before in ("", "when", "why", "my") and _is_verb(after)
    is_place = before in ("in", "on") and (not after or is_small_word(after))
    return not (is_subject or is_place)


def _is_ordinary(word: str) -> bool:
    entry = look_up(word)
    return word in everyday_words() or bool(
        entry and entry.traits and Trait.NAME not in entry.traits
    )


def _is_verb(word: str) -> bool:
    entry = look_up(word)
    if word in _HELPING_WORDS | _PAST_TENSES:
        return True
    if not entry:
        return False
    is_plural = Trait.MOSTLY_NOUN in entry.traits and entry.singular != word
    return Trait.VERB in entry.traits and entry.base != word and not is_plural
