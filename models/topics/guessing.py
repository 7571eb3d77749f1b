"""Works out what sort of thing an unlisted topic is, so that a joke or a pun can name it."""

import re
from collections.abc import Callable
from typing import NamedTuple

from models.languages import DEFAULT, OTHER
from models.languages.identify import identify
from models.results import Refusal, Refused
from models.runtime import Runtime
from models.safety import has_grave_words
from models.safety.checks import is_near_offence
from models.safety.insults import is_given_name, is_namesake
from models.safety.titles import without_titles
from models.text.vocabulary import Trait, look_up
from models.topics.naming import (
    as_title,
    is_activity,
    is_ordinary,
    may_be_name,
    reads_as_name,
    with_capitals,
)
from models.topics.parts import endings, telling_part
from models.topics.sorts import Sort, by_cue, by_ending, in_dictionary, likelihoods, sorts
from models.topics.spelling import likely_meant
from models.topics.things import named_exactly

SURE = 0.6
"""The least probability at which the sentence vector decides: nine in ten are then right."""
LIKELY = 0.5
"""Enough for a sort of common noun, where all the words are ordinary."""
MAYBE_JARGON = 0.4
OVERRULES_A_HEAD = 0.75
MAYBE_SOMEONE = 0.1
_GRAMMAR = 4.5
_NUMBERED = re.compile(r"(.+) (?:[2-9]|ii|iii|iv)")
_SEASON = re.compile(r".+ (?:season|episode|part) \d+")
_ROAD = re.compile(r"(?:[am]|i|nh)[ -]?\d{1,3}")
_BEFORE_MISHAP = ("a", "an", "the", "my", "on", "over", "to")
_JARGON = ("software", "subject", "office")
_GRIM = Trait.ILLNESS | Trait.VIOLENCE


class Guess(NamedTuple):
    name: str
    """As a sentence has it."""
    sort: Sort
    head: str = ""
    """The known noun whose jokes suit it: "brownies" for salted caramel brownies."""
    is_unknown: bool = False
    part: str = ""
    """The known noun that a pun may turn on: the kettle in descaling the kettle."""

    @property
    def takes_my(self) -> bool:
        return self.sort.takes_my or self._is_counted

    @property
    def mention(self) -> str:
        """As a pun has it, where the sort's own lines give it no article."""
        if self.sort.name == "everyday" and "'s " in self.name:
            return f"my {self.name}"
        needs_the = self._is_counted and (self.sort.name == "everyday" or not self.sort.takes_my)
        return f"the {self.name}" if needs_the else self.name.replace(" my ", " the ")

    @property
    def _is_counted(self) -> bool:
        """Whether it is one of something, and so cannot stand bare: "memory leak"."""
        if self.sort.name not in ("everyday", "term", "software") or " " not in self.name:
            return False
        head = (endings(self.name) or [self.name])[-1].split()[-1]
        entry = look_up(head)
        is_one = entry and Trait.NOUN in entry.traits and entry.singular == head != entry.plural
        return bool(is_one and not head.endswith("ing") and not self.name.startswith("the "))


def guess(topic: str, knows: Callable[[str], bool], runtime: Runtime) -> Guess | None:
    """None unless the topic reads as a name. Raises `Refused` if it is grave, or a misspelling."""
    if is_given_name(topic) or not reads_as_name(topic):
        return None
    bare = topic.removeprefix("the ")
    words = bare.split()
    unknown = [word for word in words if not look_up(word)]
    if any(map(is_near_offence, unknown)):
        raise Refused(Refusal.UNSAFE)
    sort = _by_pattern(bare) or in_dictionary(bare) or by_cue(words) or by_ending(words[-1])
    if sort is sorts()["mishap"] and words[1] not in _BEFORE_MISHAP:
        sort = None  # "Breaking news" is none.
    if _is_title_misused(topic):
        raise Refused(Refusal.UNSAFE)
    if sort is sorts()["barred"]:
        raise Refused(Refusal.UNSAFE)
    if _is_grave(bare, sort):
        raise Refused(Refusal.TOO_SERIOUS)
    if unknown and not sort and (meant := likely_meant(bare)):
        raise Refused(Refusal.UNKNOWN, meant)
    head = _head(bare, sort, knows, runtime)
    if _is_full_name(words) and not (sort and sort.is_title):
        sort, head = sorts()["someone"], ""
    elif "'s " in bare and is_ordinary(words[0]) and not in_dictionary(bare):
        sort = sorts()["everyday"]
    elif not sort:
        sort = _by_meaning(bare, head, runtime)
    if sort.name == "term" and bare != topic:
        sort = sorts()["everyday" if len(words) > 1 else "name"]
    is_plain = sort.name == "software" and len(words) > 1 and all(map(is_ordinary, words))
    part = "" if sort.is_title and not is_plain else head
    if not _may_borrow(sort, head):
        head = ""
    is_unknown = sort.name == "name"
    if is_unknown and len(unknown) > 1 and identify(bare) not in (DEFAULT, OTHER):
        return None  # It may be a remark that only its own language could parse.
    entry = look_up(bare) if sort.name == "term" and len(words) == 1 else None
    if entry and Trait.MASS not in entry.traits:
        bare = entry.plural
    is_title = sort.is_title and not is_plain
    name = as_title(topic) if is_title else sort.quote.format(with_capitals(bare))
    return Guess(name, sort, head, is_unknown, part)


def _by_pattern(topic: str) -> Sort | None:
    patterns = (("screen", _SEASON), ("road", _ROAD), ("sequel", _NUMBERED))
    return next((sorts()[name] for name, pattern in patterns if pattern.fullmatch(topic)), None)


def _is_grave(topic: str, sort: Sort | None) -> bool:
    entry, grave = look_up(topic), sorts()["grave"]
    is_grim = bool(entry and entry.traits & _GRIM and entry.traits & Trait.MOSTLY_NOUN)
    has_ending = any(by_ending(word) is grave for word in topic.split())
    return sort is grave or is_grim or has_ending or has_grave_words(topic)


def _is_title_misused(topic: str) -> bool:
    """With capitals, "kill bill and dave" would pass as a film."""
    name = as_title(topic)
    return without_titles(name) != name and not named_exactly(topic)


def _is_full_name(words: list[str]) -> bool:
    """ "Tim Curry" is no dish."""
    if len(words) != 2:
        return False
    return is_given_name(words[0]) or (is_namesake(words[0]) and may_be_name(words[1]))


def _head(topic: str, sort: Sort | None, knows: Callable[[str], bool], runtime: Runtime) -> str:
    def is_of_its_sort(noun: str) -> bool:
        own = in_dictionary(noun)
        return own is not None and own is (sort or _likeliest(topic, runtime)[0])

    return telling_part(topic, knows, runtime, is_of_its_sort)


def _may_borrow(sort: Sort, head: str) -> bool:
    """Fluid mechanics are no mechanics, and what is true of a kettle is not of descaling it."""
    if sort.name in ("activity", "hobby", "sport"):
        return " " in head or head.endswith("ing") or named_exactly(head) is not None
    return sort.name == "term" or (sort.takes_my and sort.name != "office")


def _likeliest(topic: str, runtime: Runtime) -> tuple[Sort, dict[str, float]]:
    likely = likelihoods(runtime.embedder().embed([topic])[0])
    return sorts()[max(likely, key=likely.__getitem__)], likely


def _by_meaning(topic: str, head: str, runtime: Runtime) -> Sort:
    """From the sentence vector, or else from the form."""
    if is_activity(topic):
        return sorts()["activity"]
    entry, words = look_up(topic), topic.split()
    if entry and not entry.traits and entry.frequency > _GRAMMAR:
        return sorts()["word"]
    if entry and entry.traits:
        is_noun = entry.traits & (Trait.NAME | Trait.MOSTLY_NOUN) or entry.singular != topic
        if Trait.NAME not in entry.traits:
            return sorts()["term" if is_noun else "word"]
    best, likely = _likeliest(topic, runtime)
    is_plain = len(words) > 1 and all(map(is_ordinary, words))
    least = LIKELY if is_plain and not best.is_title else SURE
    is_safe = best.is_title or likely["someone"] < MAYBE_SOMEONE
    if is_safe and likely[best.name] >= (OVERRULES_A_HEAD if head and best.is_title else least):
        is_money = best.name == "office" and likely["office"] < SURE
        return sorts()["term"] if is_money else best
    if head:
        of_head = in_dictionary(head) if head in endings(topic) else None
        return of_head if of_head and of_head.takes_my else sorts()["everyday"]
    if is_plain and sum(likely[name] for name in _JARGON) >= MAYBE_JARGON:
        return sorts()["software" if best.name == "software" else "term"]
    if words[-1].endswith("ing") and (len(words) > 1 or look_up(topic) is None):
        return sorts()["hobby" if len(words) == 1 else "activity"]
    return sorts()["everyday" if is_plain else "name"]
