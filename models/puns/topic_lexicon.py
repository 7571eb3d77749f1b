"""The model-written lexicon of pun topics. `topics/README.md` gives the layout of its files."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from models.text.inflection import singular
from models.topics.precedence import everyday_words, in_order, with_cues
from models.topics.things import Thing, named_exactly, plain_words, things

FOLDER = Path(__file__).with_name("topics")
CORE_FILES = (
    *("animals", "food", "games", "life", "more", "online", "places", "screen", "situations"),
    *("things", "titles"),
)
TELLER = "I"
"""The subject of a set-up that is told of oneself, or of a friend."""

_TERM = re.compile(r"\{([^:=}]+)")
_ANGLE = re.compile(
    r"(?:(?P<subject>[^:>{]+): )?(?P<setup>[^>{]+) (?P<link>>>?) "
    r"(?P<before>[^{]*)\{(?P<term>[^:=}]+)(?P<kind>[:=])(?P<other>[^}]+)\}(?P<after>[^{]*)"
)


class Angle(NamedTuple):
    """One of a topic's terms, the phrase that it bends, and a set-up that motivates the phrase."""

    subject: str
    setup: str
    phrase: str
    term: str
    other: str
    """The term's second meaning, or the words that it sounds like."""
    is_sound_alike: bool
    is_reason: bool
    """Whether the phrase answers "why?", where otherwise it only follows on."""


class Topic(NamedTuple):
    spellings: list[str]
    wider: str
    subject: str
    pairs: str
    """Split only when they are asked for, so that loading is quick."""
    is_added: bool

    @property
    def parts(self) -> list[str]:
        return self.pairs.split("|") if self.pairs else []

    @property
    def name(self) -> str:
        return self.spellings[0]

    @property
    def key(self) -> str:
        """The spelling that leads to it: an added title may need a cue."""
        return next(_keys(self))

    def angles(self) -> list[Angle]:
        """The best first. A borrowed term is told of this topic's subject."""
        return [angle_of(_lent(p[1:]) if p[0] == "+" else p, self.subject) for p in self.parts]


@cache
def all_topics() -> list[Topic]:
    return [topic for file in in_order(FOLDER, CORE_FILES) for topic in _read(*file)]


def topics_named(text: str) -> list[Topic]:
    """The topics with this spelling in either number, or else with another name of that thing."""
    thing = named_exactly(text)
    others = (_spelt(spelling) for spelling in _spellings_of_things()[thing]) if thing else ()
    # "Matrix" is a spelling of linear algebra, but the film's puns are not its puns.
    alike = (found for found in others if found and _may_be(found[0], thing))
    return _spelt(text) or next(alike, [])


def _may_be(topic: Topic, thing: Thing | None) -> bool:
    return topic.name.islower() or not (thing and thing.form.islower())


def _spelt(spelling: str) -> list[Topic]:
    key = _key(spelling)
    return _by_spelling().get(key) or _by_spelling().get(singular(key), [])


def angles_on(term: str) -> Iterator[Angle]:
    """The pairs that turn on a term and would suit any subject."""
    for part in _parts_with(term):
        angle = angle_of(part.string, "")
        if not angle.subject and f"{angle.setup} {angle.phrase}".islower():
            yield angle


def _read(path: Path, is_added: bool) -> Iterator[Topic]:
    wider = ""
    for line in path.read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            wider = line.strip("[]")
        elif line and not line.startswith("#"):
            names, subject, pairs = f"{line}|".split("|", 2)
            yield Topic(names.split(", "), wider, subject, pairs[:-1], is_added)


def angle_of(part: str, subject: str) -> Angle:
    found = _ANGLE.fullmatch(part)
    if not found:
        raise ValueError(f"Not a set-up with a phrase and one term: {part}")
    return Angle(
        found["subject"] or (TELLER if "@" in found["setup"] else subject),
        found["setup"],
        found["before"] + found["term"] + found["after"],
        found["term"],
        found["other"],
        found["kind"] == "=",
        found["link"] == ">",
    )


def _key(spelling: str) -> str:
    return " ".join(plain_words(spelling)).removeprefix("my ")


@cache
def _by_spelling() -> dict[str, list[Topic]]:
    """Topics that have the very spelling come before those that have it in the plural."""
    exact: dict[str, list[Topic]] = defaultdict(list)
    loose: dict[str, list[Topic]] = defaultdict(list)
    for topic in all_topics():
        keys = set(_keys(topic))
        for key in keys:
            if topic.is_added and key not in exact and key in loose:
                exact[key] = list(loose[key])  # The earlier line keeps its lead.
            exact[key].append(topic)
        if topic.name.islower():
            for key in {singular(key.removeprefix("the ")) for key in keys}:
                loose[key].append(topic)
    return {**loose, **exact}


def _keys(topic: Topic) -> Iterator[str]:
    for key in map(_key, topic.spellings):
        needs_cue = topic.is_added and not topic.name.islower() and key in everyday_words()
        if needs_cue and (thing := things().get(key)) and not thing.form.islower():
            needs_cue = thing.kind != topic.wider  # A core line has given the word to this title.
        yield from with_cues(key, topic.wider) if needs_cue else [key]


@cache
def _spellings_of_things() -> dict[Thing, list[str]]:
    spellings = defaultdict(list)
    for spelling, thing in things().items():
        spellings[thing].append(spelling)
    return spellings


def _lent(term: str) -> str:
    """The term's first set-up and phrase, without a subject."""
    part = next(_parts_with(term), None)
    if not part:
        raise ValueError(f"No pair has the borrowed term: {term}")
    return part.string[part.start("setup") :]


def _parts_with(term: str) -> Iterator[re.Match[str]]:
    for topic in _by_term().get(term, ()):
        parts = map(_ANGLE.fullmatch, topic.parts)
        yield from (part for part in parts if part and part["term"] == term)


@cache
def _by_term() -> dict[str, list[Topic]]:
    topics = defaultdict(list)
    for topic in all_topics():
        for term in set(_TERM.findall(topic.pairs)):
            topics[term].append(topic)
    return topics
