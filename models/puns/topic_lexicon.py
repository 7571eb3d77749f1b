"""The model-written lexicon of pun topics. `topics/README.md` gives the layout of its files."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from models.text.inflection import singular
from models.topics.things import Thing, named_exactly, plain_words, things

FOLDER = Path(__file__).with_name("topics")
TELLER = "I"
"""The subject of a set-up that is told of oneself, or of a friend."""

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
    parts: list[str]

    @property
    def name(self) -> str:
        return self.spellings[0]

    def angles(self) -> list[Angle]:
        """The best first. A borrowed term is told of this topic's subject."""
        return [_angle(_lent()[p[1:]] if p[0] == "+" else p, self.subject) for p in self.parts]


@cache
def all_topics() -> list[Topic]:
    return [topic for path in sorted(FOLDER.glob("*.txt")) for topic in _read(path)]


def topics_named(text: str) -> list[Topic]:
    """The topics with this spelling in either number, or else with another name of that thing."""
    thing = named_exactly(text)
    for spelling in (text, *(_spellings_of_things()[thing] if thing else ())):
        key = _key(spelling)
        if found := _by_spelling().get(key) or _by_spelling().get(singular(key)):
            return found
    return []


def _read(path: Path) -> Iterator[Topic]:
    wider = ""
    for line in path.read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            wider = line.strip("[]")
        else:
            names, subject, *parts = line.split("|")
            yield Topic(names.split(", "), wider, subject, parts)


def _angle(part: str, subject: str) -> Angle:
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
    exact, loose = defaultdict(list), defaultdict(list)
    for topic in all_topics():
        keys = set(map(_key, topic.spellings))
        for key in keys:
            exact[key].append(topic)
        if topic.name.islower():
            for key in {singular(key.removeprefix("the ")) for key in keys}:
                loose[key].append(topic)
    return {**loose, **exact}


@cache
def _spellings_of_things() -> dict[Thing, list[str]]:
    spellings = defaultdict(list)
    for spelling, thing in things().items():
        spellings[thing].append(spelling)
    return spellings


@cache
def _lent() -> dict[str, str]:
    """Each term's first set-up and phrase, without a subject."""
    found = (_ANGLE.fullmatch(part) for topic in reversed(all_topics()) for part in topic.parts)
    return {part["term"]: part.string[part.start("setup") :] for part in found if part}
