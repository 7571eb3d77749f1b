"""The lexicon of what members ask about: games, films, brands, places, slang, moods, emoji.

The files are in `models/english/things`, whose README gives their layout.
"""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from models.languages import DEFAULT, PACK_OF
from models.text.inflection import singular
from models.text.vocabulary import Trait, look_up
from models.text.words import bare_emoji, without_accents
from models.topics.precedence import everyday_words, in_order, with_cues

FOLDER = PACK_OF[DEFAULT].folder / "things"
CORE_FILES = (
    *("curiosities", "further", "games", "kinds", "life", "more_media", "online", "screen"),
    *("situations", "world"),
)
"""Only these may give an everyday word to a title, as "steam" is given."""
SAID_OF_ANYTHING = ("slang", "moods")
"""Kinds whose words seldom are the topic of a longer request: "ate", "salty"."""
_PLAIN = re.compile("[A-Za-z0-9]+(?: [A-Za-z0-9]+)*")
_DROPPED = re.compile("['’.]")
_BETWEEN_WORDS = re.compile(r"[\s!-\"$-*,-/:-@\[-`{-~“”‘…–—]+")


class Thing(NamedTuple):
    form: str
    """As it follows "my"."""
    kind: str
    """The wider subject, itself a topic."""
    details: str
    """Empty where the line only gives other spellings of an everyday noun."""
    place: int | None = None
    """Its place in a list of names that have only the attributes of their kind."""
    is_added: bool = False
    """It is not from a core file."""
    key: str = ""
    """The spelling that leads to it, where its form leads elsewhere: "up movie"."""

    @property
    def topic(self) -> str:
        return self.key or self.form.lower()

    def attributes(self) -> list[tuple[str, list[str]]]:
        """What is particular to it, the best first, each with its comparisons."""
        parts = [part.partition(": ") for part in self.details.split(" | ") if part]
        # The members of a list start at different attributes, so that they do not sound alike.
        start = self.place % len(parts) if self.place else 0
        turned = parts[start:] + parts[:start]
        return [(text, nouns.split(", ") if nouns else []) for text, _, nouns in turned]


def plain_words(text: str) -> list[str]:
    """The words by which a thing is filed. They keep the signs of "c++", and emoji."""
    plain = without_accents(text if text.isascii() else bare_emoji(text)).replace("&", " and ")
    return _BETWEEN_WORDS.sub(" ", _DROPPED.sub("", plain)).split()


def _plain(text: str) -> str:
    return text.lower() if _PLAIN.fullmatch(text) else " ".join(plain_words(text))


def read_things() -> Iterator[tuple[Thing, list[str]]]:
    """Every thing with its spellings, those of the core files first."""
    for path, is_added in in_order(FOLDER, CORE_FILES):
        kind = ""
        for line in path.read_text(encoding="utf-8").splitlines():
            if line.startswith("["):
                kind = line.strip("[]")
            elif line and not line.startswith("#"):
                yield from _things_of(line, kind, is_added)


def _things_of(line: str, kind: str, is_added: bool) -> Iterator[tuple[Thing, list[str]]]:
    names, _, details = line.partition(" | ")
    frame, is_list, names = names.rpartition(": ")
    for place, name in enumerate(names.split("; ")):
        spellings = name.split(", ")
        if is_list and frame != "{}":
            spellings.insert(0, frame.format(spellings[0]))
        yield Thing(spellings[0], kind, details, place if is_list else None, is_added), spellings


def _keys(spelling: str, thing: Thing, filed: dict[str, Thing]) -> list[str]:
    """An addition takes over no other kind of thing, and no everyday noun but its own."""
    if not thing.is_added:
        return [spelling]
    is_everyday = spelling in everyday_words()
    if not thing.form.islower():
        is_taken = spelling in filed and filed[spelling].kind != thing.kind
        return with_cues(spelling, thing.kind) if is_everyday or is_taken else [spelling]
    entry = look_up(spelling) if is_everyday else None
    is_noun = is_everyday and (entry is None or Trait.MOSTLY_NOUN in entry.traits)
    return [] if is_noun and singular(spelling) != singular(_plain(thing.form)) else [spelling]


@cache
def things() -> dict[str, Thing]:
    """By each spelling's plain words. The first line wins, unless it is only a list of names."""
    filed: dict[str, Thing] = {}
    for thing, spellings in read_things():
        plain = [_plain(spelling) for spelling in spellings]
        keys = [key for spelling in plain for key in _keys(spelling, thing, filed)]
        owner = thing if keys[0] == plain[0] else thing._replace(key=keys[0])
        if keys[0] in filed and not _outranks(thing, filed[keys[0]]):
            owner = filed[keys[0]]  # A repeated line only adds its other spellings.
        for key in keys:
            if key not in filed or _outranks(owner, filed[key]):
                filed[key] = owner
    filed.pop("", None)  # "‼" is only punctuation once it is plain, and would match "???".
    return filed


def _outranks(later: Thing, earlier: Thing) -> bool:
    is_particular = later.place is None and bool(later.details)
    return is_particular and earlier.place is not None and later.kind == earlier.kind


@cache
def _closed_up() -> dict[str, Thing]:
    return {name.replace(" ", ""): thing for name, thing in reversed(things().items())}


def thing_named(text: str) -> Thing | None:
    """The thing that the whole text names, wherever it puts its spaces: "mine craft", "gta6"."""
    return named_exactly(text) or _closed_up().get("".join(plain_words(text)))


def named_exactly(text: str) -> Thing | None:
    """The thing that has this spelling."""
    return things().get(_plain(text))


@cache
def favourites() -> list[str]:
    """The topics to choose from when a request names none."""
    lines = FOLDER.with_name("favourites.txt").read_text(encoding="utf-8").splitlines()
    return [topic for line in lines if not line.startswith("#") for topic in line.split(", ")]
