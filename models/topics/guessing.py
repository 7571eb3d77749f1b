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
from models.text.vocabulary import Trait, look_up
from models.topics.naming import as_title, may_be_name, reads_as_name, with_capitals
from models.topics.sorts import Sort, by_cue, by_ending, in_dictionary, likelihoods, sorts
from models.topics.spelling import likely_meant

SURE = 0.6
"""The least probability at which the sentence vector decides: nine in ten are then right."""
OVERRULES_A_HEAD = 0.75
MAYBE_SOMEONE = 0.1
_COMMON = 3.3
_GRAMMAR = 4.5
_NUMBERED = re.compile(r"(.+) (?:[2-9]|ii|iii|iv)")
_SEASON = re.compile(r".+ (?:season|episode|part) \d+")
_ROAD = re.compile(r"(?:[am]|i|nh)[ -]?\d{1,3}")
_LINK = re.compile(" (?:of|in|on|at|for|from|with) ")
_GRIM = Trait.ILLNESS | Trait.VIOLENCE


class Guess(NamedTuple):
    name: str
    """As a sentence has it."""
    sort: Sort
    head: str = ""
    """The known noun that it is one of: "brownies" for salted caramel brownies."""
    is_unknown: bool = False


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
    if sort is sorts()["barred"]:
        raise Refused(Refusal.UNSAFE)
    if _is_grave(bare, sort):
        raise Refused(Refusal.TOO_SERIOUS)
    if unknown and not sort and (meant := likely_meant(bare)):
        raise Refused(Refusal.UNKNOWN, meant)
    head = _head(bare, knows)
    if _is_full_name(words) and not (sort and sort.is_title):
        sort, head = sorts()["someone"], ""
    elif not sort:
        sort, head = _by_meaning(bare, head, runtime)
    if sort.name == "term" and bare != topic:
        sort = sorts()["name"]
    if not (sort.takes_my or sort.name == "term") or sort.name == "office":
        head = ""  # Fluid mechanics are no mechanics.
    is_unknown = sort.name == "name"
    if is_unknown and len(unknown) > 1 and identify(bare) not in (DEFAULT, OTHER):
        return None  # It may be a remark that only its own language could parse.
    if sort.name == "term" and (entry := look_up(bare)) and Trait.MASS not in entry.traits:
        bare = entry.plural
    name = as_title(topic) if sort.is_title else sort.quote.format(with_capitals(bare))
    return Guess(name, sort, head, is_unknown)


def _by_pattern(topic: str) -> Sort | None:
    patterns = (("screen", _SEASON), ("road", _ROAD), ("sequel", _NUMBERED))
    return next((sorts()[name] for name, pattern in patterns if pattern.fullmatch(topic)), None)


def _is_grave(topic: str, sort: Sort | None) -> bool:
    entry, grave = look_up(topic), sorts()["grave"]
    is_grim = bool(entry and entry.traits & _GRIM and entry.traits & Trait.MOSTLY_NOUN)
    has_ending = any(by_ending(word) is grave for word in topic.split())
    return sort is grave or is_grim or has_ending or has_grave_words(topic)


def _is_full_name(words: list[str]) -> bool:
    """ "Tim Curry" is no dish."""
    if len(words) != 2:
        return False
    return is_given_name(words[0]) or (is_namesake(words[0]) and may_be_name(words[1]))


def _head(topic: str, knows: Callable[[str], bool]) -> str:
    """The longest known ending: "ice cream" in "mango ice cream from goa"."""
    words = _LINK.split(topic)[0].split()
    if "and" in words or _is_activity(topic):
        return ""
    endings = (" ".join(words[start:]) for start in range(len(words)))
    return next((ending for ending in endings if ending != topic and knows(ending)), "")


def _is_activity(topic: str) -> bool:
    """As "untangling fairy lights" is, and "wedding favours" is not."""
    first, *rest = topic.split()
    if not first.endswith("ing"):
        return False
    if rest and rest[0] in ("a", "an", "the", "to"):
        return True
    entry = look_up(first)
    is_noun = entry and Trait.MOSTLY_NOUN in entry.traits and entry.frequency > _COMMON
    return not is_noun and _has_verb_stem(first)


def _has_verb_stem(gerund: str) -> bool:
    stem = gerund.removesuffix("ing")
    entries = map(look_up, (stem, f"{stem}e", stem[:-1]))
    return len(stem) > 2 and any(entry and Trait.VERB in entry.traits for entry in entries)


def _by_meaning(topic: str, head: str, runtime: Runtime) -> tuple[Sort, str]:
    """The sort and the head noun that is left, from the sentence vector or else from the form."""
    if _is_activity(topic):
        return sorts()["activity"], ""
    entry, words = look_up(topic), topic.split()
    if entry and not entry.traits and entry.frequency > _GRAMMAR:
        return sorts()["word"], ""
    is_plural = entry and entry.singular != topic
    if (
        entry
        and entry.traits
        and not (entry.traits & (Trait.NAME | Trait.MOSTLY_NOUN) or is_plural)
    ):
        return sorts()["word"], ""
    if entry and entry.traits and Trait.NAME not in entry.traits:
        return sorts()["term"], head
    likely = likelihoods(runtime.embedder().embed([topic])[0])
    best = sorts()[max(likely, key=likely.__getitem__)]
    is_safe = best.is_title or likely["someone"] < MAYBE_SOMEONE
    if is_safe and likely[best.name] >= (OVERRULES_A_HEAD if head and best.is_title else SURE):
        return best, head
    if head:
        of_head = in_dictionary(head)
        return of_head if of_head and of_head.takes_my else sorts()["term"], head
    if words[-1].endswith("ing") and (len(words) > 1 or look_up(topic) is None):
        return sorts()["hobby" if len(words) == 1 else "activity"], ""
    return sorts()["name"], ""
