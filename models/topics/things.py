"""The lexicon of what members ask about: games, films, brands, places, slang, moods, emoji.

The files are in `models/english/things`, whose README gives their layout.
"""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from models.languages import DEFAULT, PACK_OF
from models.text.words import bare_emoji, without_accents

FOLDER = PACK_OF[DEFAULT].folder / "things"
_DROPPED = re.compile("['’.]")
_BETWEEN_WORDS = re.compile(r"[\s!-\"$-*,-/:-@\[-`{-~“”‘…–—]+")


class Thing(NamedTuple):
    form: str
    """As it follows "my"."""
    kind: str
    """The wider subject, itself a topic."""
    details: str
    """Empty where the line only gives other spellings of an everyday noun."""

    @property
    def topic(self) -> str:
        return self.form.lower()

    def attributes(self) -> list[tuple[str, list[str]]]:
        """What is particular to it, the best first, each with its comparisons."""
        parts = (part.partition(": ") for part in self.details.split(" | ") if part)
        return [(text, nouns.split(", ") if nouns else []) for text, _, nouns in parts]


def plain_words(text: str) -> list[str]:
    """The words by which a thing is filed. They keep the signs of "c++", and emoji."""
    plain = without_accents(text if text.isascii() else bare_emoji(text)).replace("&", " and ")
    return _BETWEEN_WORDS.sub(" ", _DROPPED.sub("", plain)).split()


def read_things() -> Iterator[tuple[Thing, list[str]]]:
    """Every thing with its spellings."""
    for path in sorted(FOLDER.glob("*.txt")):
        kind = ""
        for line in path.read_text(encoding="utf-8").splitlines():
            if line.startswith("["):
                kind = line.strip("[]")
            elif line and not line.startswith("#"):
                yield from _things_of(line, kind)


def _things_of(line: str, kind: str) -> Iterator[tuple[Thing, list[str]]]:
    names, *attributes = line.split(" | ")
    frame, is_list, names = names.rpartition(": ")
    for place, name in enumerate(names.split("; ")):
        spellings = name.split(", ")
        # The members of a list start at different attributes, so that they do not sound alike.
        start = place % len(attributes) if is_list else 0
        if is_list and frame != "{}":
            spellings.insert(0, frame.format(spellings[0]))
        details = " | ".join(attributes[start:] + attributes[:start])
        yield Thing(spellings[0], kind, details), spellings


@cache
def things() -> dict[str, Thing]:
    """By each spelling's plain words."""
    filed = {" ".join(plain_words(name)): thing for thing, names in read_things() for name in names}
    filed.pop("", None)  # "‼" is only punctuation once it is plain, and would match "???".
    return filed


@cache
def _closed_up() -> dict[str, Thing]:
    return {name.replace(" ", ""): thing for name, thing in things().items()}


def thing_named(text: str) -> Thing | None:
    """The thing that the whole text names, wherever it puts its spaces: "mine craft", "gta6"."""
    return named_exactly(text) or _closed_up().get("".join(plain_words(text)))


def named_exactly(text: str) -> Thing | None:
    """The thing that has this spelling."""
    return things().get(" ".join(plain_words(text)))


@cache
def favourites() -> list[str]:
    """The topics to choose from when a request names none."""
    lines = FOLDER.with_name("favourites.txt").read_text(encoding="utf-8").splitlines()
    return [topic for line in lines if not line.startswith("#") for topic in line.split(", ")]
