"""Corrects a request's spelling where one correction is clearly the likeliest."""

import re
from collections.abc import Callable
from functools import cache

from models.safety.insults import is_given_name
from models.text.inflection import frequency
from models.text.vocabulary import Trait, look_up
from models.topics.choosing import suggest
from models.topics.forms import is_small_word
from models.topics.things import plain_words, thing_named, things

_SHORTEST_WORD = 5
_SHORTEST_TITLE = 9
_COMMONEST_SLIP = 2.3
_RAREST_MEANT = 2.9
_ALIKE = str.maketrans("ckz", "sss")


def respelt(text: str, is_known: Callable[[str], bool]) -> str:
    """The plain words of a request with their slips corrected; empty if none clearly is."""
    words = plain_words(text)
    slips = [word for word in words if _is_slip(word) and not is_known(word)]
    if not slips or thing_named(text):
        return ""
    if len(words) > 1 and (title := _nearest_title(" ".join(words))):
        return title
    fixed = [_correction(word) if word in slips else word for word in words]
    is_whole = not any(word in slips for word in fixed)
    return " ".join(fixed) if fixed != words and is_whole else ""


def likely_meant(topic: str) -> tuple[str, ...]:
    """Suggestions, if the topic is more likely a misspelling of one than a name."""
    found = suggest(topic)
    return found if any(_is_usual_slip(topic, each) for each in found) else ()


def _is_usual_slip(typed: str, word: str) -> bool:
    """People drop, double and swap letters, and spell by ear. None makes "oauth" of "oath"."""
    from rapidfuzz.distance import OSA

    slips = (word[:at] + word[at + 1 :] for at in range(1, len(word)))
    is_swap = sorted(typed) == sorted(word) and OSA.distance(typed, word) == 1
    is_common = all(frequency(each) >= _RAREST_MEANT for each in word.split())
    entry = look_up(word)
    if entry and Trait.NAME in entry.traits and len(word) < _SHORTEST_WORD:
        return False
    return is_common and (is_swap or typed in slips or _by_ear(typed) == _by_ear(word))


def _by_ear(word: str) -> str:
    word = word.replace("ph", "f").replace("ght", "t").translate(_ALIKE)
    return word[0] + re.sub("[aeiouy]", "a", re.sub(r"(.)\1+", r"\1", word)[1:])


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
    return found[0] if is_clear and _is_usual_slip(word, found[0]) else word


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
