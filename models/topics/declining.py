"""Requests that no joke should name, although each of their words may be harmless.

The lists are in each pack's `terms/declined/`. They judge requests only, and never a listed thing.
An `unsafe` or `grave` term counts anywhere, and an `alone` one as the whole request. A `title`
counts before any word, and a `rank` beside a name. An `origin` counts as a people, or before a
person, a `service` or anything `private`, which also counts beside a name. A `belittling` word
counts before a person, and an `intimate` one after a person's possessive. A `calamity` counts
after a proper noun.
"""

from collections.abc import Iterator
from functools import cache

from models.languages import PACKS
from models.results import Refusal
from models.safety.insults import is_given_name, is_namesake, points_at_someone
from models.safety.lexicon import Hit, Lexicon
from models.safety.spelling import readings
from models.text.vocabulary import Trait, look_up
from models.topics.forms import is_small_word
from models.topics.people import names_people
from models.topics.things import things

_LEAD_INS = frozenset({"a", "an", "the", "my", "our", "your", "about", "joke", "jokes"})
_PEOPLE_WITHOUT_A_PLURAL = ("sh", "ch", "ese", "ss")
_REACH = 2
_LONGEST_NAME = 5


@cache
def _terms() -> Lexicon:
    return Lexicon(p for pack in PACKS for p in sorted(pack.folder.glob("terms/declined/*.txt")))


def refusal_of_request(request: str) -> Refusal | None:
    """Why a request that is not itself a listed thing is declined, if it is."""
    for words in readings(request):
        hits = _terms().find(words)
        listed = list(_listed_spans(words)) if hits else []
        for hit in hits:
            if any(_excuses(span, hit) for span in listed):
                continue
            if "grave" in hit.labels or _is_named_calamity(hit, words):
                return Refusal.TOO_SERIOUS
            if _is_unsafe(hit, words, hits):
                return Refusal.UNSAFE
    return None


def _listed_spans(words: list[str]) -> Iterator[range]:
    for start in range(len(words)):
        for end in range(start + 2, min(len(words), start + _LONGEST_NAME) + 1):
            if " ".join(words[start:end]) in things():
                yield range(start, end)


def _excuses(span: range, hit: Hit) -> bool:
    """As "dr pepper" and "german shepherd" excuse their first words."""
    is_inside = hit.start in span and hit.end - 1 in span
    return is_inside and len(span) > hit.end - hit.start


def _is_named_calamity(hit: Hit, words: list[str]) -> bool:
    """ "Sichuan mudslide"."""
    if "calamity" not in hit.labels or not hit.start or is_small_word(words[hit.start - 1]):
        return False
    entry = look_up(words[hit.start - 1])
    return not (entry and entry.traits) or Trait.NAME in entry.traits


def _is_unsafe(hit: Hit, words: list[str], hits: list[Hit]) -> bool:
    before, after = words[: hit.start], words[hit.end :]
    checks = {
        "unsafe": lambda: True,
        "alone": lambda: _LEAD_INS.issuperset(before + after),
        "title": lambda: bool(after),
        "rank": lambda: _is_ranked(before, words[hit.start], after),
        "origin": lambda: _is_a_people(hit, words) or _describes_people(hit, words, hits),
        "private": lambda: any(map(_is_name, before[-_REACH:])),
        "intimate": lambda: any(map(_is_owner, before[-1:])),
        "belittling": lambda: any(map(_is_person, after[:_REACH])),
    }
    return any(checks[label]() for label in hit.labels & checks.keys())


def _is_ranked(before: list[str], rank: str, after: list[str]) -> bool:
    """ "Dr Brown", "coach Miller", "Sharma sir"."""
    if any(map(_is_name, before[-1:] + after[:1])):
        return True
    if before or not after or is_small_word(after[0]):
        return False
    if rank in ("ms", "dr", "sir", "prof", "miss"):
        return True
    return any(map(is_namesake, (after[0], after[0].removesuffix("s"))))


def _is_a_people(hit: Hit, words: list[str]) -> bool:
    """ "Greeks", "the Welsh and sheep"."""
    word, after = words[hit.end - 1], words[hit.end : hit.end + 1]
    if not word.endswith(_PEOPLE_WITHOUT_A_PLURAL):
        return word.endswith("s")
    is_noun = all(is_small_word(each) or each == "being" for each in after)
    return is_noun and words[: hit.start][-1:] == ["the"]


def _describes_people(hit: Hit, words: list[str], hits: list[Hit]) -> bool:
    near = range(hit.end, hit.end + _REACH)
    if any(other.start in near and other.labels & {"service", "private"} for other in hits):
        return True
    return any(map(_is_person, words[near.start : near.stop]))


def _is_person(word: str) -> bool:
    """Not a team or a band, and not a listed food that no dictionary has."""
    entry = look_up(word)
    is_one = entry and Trait.PERSON in entry.traits and Trait.NAME not in entry.traits
    return bool(is_one) and not is_small_word(word) and names_people(word)


def _is_owner(word: str) -> bool:
    return word.endswith("s") and names_people(word.removesuffix("s"))


def _is_name(word: str) -> bool:
    """Its possessive too, which has lost its apostrophe by now."""
    if is_small_word(word) or not word.isalpha():
        return False
    forms = (word, word.removesuffix("s"))
    if any(map(is_given_name, forms)):
        return True
    entries = [entry for entry in map(look_up, forms) if entry and entry.traits]
    if entries:
        return all(Trait.NAME in e.traits and Trait.PERSON in e.traits for e in entries)
    thing = things().get(word)
    is_common = thing and thing.form.islower()
    return not is_common and (not look_up(word) or any(map(points_at_someone, forms)))
