"""What Telugu groups talk about, and the traits and double meanings that each subject has."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

PARTS = Path(__file__).with_name("parts")
SLOT = "{}"


class Trait(NamedTuple):
    """Something that can be said of a subject, and the everyday things that it also fits."""

    wording: str
    foils: tuple[str, ...]


class Wordplay(NamedTuple):
    """A word with two senses. A set-up uses one, and a turn brings out the other."""

    word: str
    senses: tuple[str, str]
    setups: tuple[str, ...]
    turns: tuple[str, ...]


class Link(NamedTuple):
    """A side of a subject, such as "the neem in {}", with the trait or wordplay that fits it."""

    phrase: str
    part: str
    wording: str = ""
    """The subject's own way of putting the trait."""


@dataclass(frozen=True, eq=False)
class Kind:
    """Festivals, films, towns: its links fit every subject of the kind."""

    wider: str
    traits: tuple[Link, ...]
    wordplays: tuple[Link, ...]


@dataclass(frozen=True, eq=False)
class Subject:
    names: tuple[str, ...]
    """The first is the one that jokes use."""
    kind: Kind
    traits: tuple[Link, ...]
    wordplays: tuple[Link, ...]


@cache
def traits() -> dict[str, Trait]:
    """By name."""
    rows = _rows(PARTS / "traits.txt")
    return {name: Trait(wording, _list(foils, ",")) for name, wording, foils in rows}


@cache
def wordplays() -> dict[str, Wordplay]:
    """By name."""
    found = {}
    for name, meaning, setups, turns in _rows(PARTS / "wordplay.txt"):
        word, first, second = _list(meaning, "/")
        found[name] = Wordplay(word, (first, second), _list(setups, "/"), _list(turns, "/"))
    return found


@cache
def subjects() -> tuple[Subject, ...]:
    """Every subject, in the order of its files."""
    return tuple(each for path in sorted(PARTS.glob("topics/*.txt")) for each in _subjects(path))


def _subjects(path: Path) -> Iterator[Subject]:
    kind = Kind("", (), ())
    for names, trait_links, wordplay_links in _rows(path):
        links = _links(trait_links), _links(wordplay_links)
        if names.startswith("["):
            kind = Kind(names.strip("[]"), *links)
        else:
            yield from (Subject(_list(each, ","), kind, *links) for each in _list(names, "/"))


def _links(text: str) -> tuple[Link, ...]:
    links = []
    for entry in _list(text, ";"):
        phrase, _, target = entry.rpartition(">")
        part, _, wording = target.partition(":")
        links.append(Link(phrase.strip() or SLOT, part.strip(), wording.strip()))
    return tuple(links)


def _rows(path: Path) -> Iterator[list[str]]:
    for line in path.read_text(encoding="utf-8").splitlines():
        if line and not line.startswith("#"):
            yield [column.strip() for column in line.split("|")]


def _list(text: str, separator: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, text.split(separator))))
