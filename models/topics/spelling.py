"""Corrects a request's spelling where one correction is clearly the likeliest."""

from collections.abc import Callable
from functools import cache

from models.safety.insults import is_given_name
from models.text.vocabulary import look_up
from models.topics.choosing import suggest
from models.topics.forms import is_small_word
from models.topics.things import plain_words, thing_named, things

_SHORTEST_WORD = 5
_SHORTEST_TITLE = 9
_COMMONEST_SLIP = 2.3


def respelt(text: str, is_known: Callable[[str], bool]) -> str:
    """The plain words of a request with their slips corrected; empty if none clearly is."""
    words = plain_words(text)
    slips = [word for word in words if _is_slip(word) and not is_known(word)]
    if not slips or thing_named(text):
        return ""
    if len(words) > 1 and (title := _nearest_title(" ".join(words))):
        return title
    fixed = [_correction(word) if word in slips else word for word in words]
    return " ".join(fixed) if fixed != words else ""


def _is_slip(word: str) -> bool:
    """The commonest slips were counted with the words, but have no part of speech."""
    entry = look_up(word)
    if entry and (entry.traits or entry.frequency > _COMMONEST_SLIP):
        return False
    is_listed = is_small_word(word) or is_given_name(word) or word in _words_of_things()
    return word.isascii() and word.isalpha() and not is_listed


def _correction(word: str) -> str:
    found = suggest(word) if len(word) >= _SHORTEST_WORD else ()
    # Two edits that change the letters as well turn a rare name into an unrelated word.
    is_clear = len(found) == 1 and found[0][0] == word[0] and len(set(word) ^ set(found[0])) < 2
    return found[0] if is_clear else word


def _nearest_title(phrase: str) -> str:
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    if len(phrase) < _SHORTEST_TITLE:
        return ""
    near = process.extract(phrase, list(things()), scorer=OSA.distance, score_cutoff=2)
    return near[0][0] if len({things()[name] for name, _, _ in near}) == 1 else ""


@cache
def _words_of_things() -> frozenset[str]:
    return frozenset(word for name in things() for word in name.split())
