"""How a language is declared. Everything but its folder and one locale is optional."""

import pkgutil
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any, Protocol

from models.results import MAX_TOPIC_WORDS, Answer, Joke, Pun, Skip


def lazy(name: str) -> Callable[..., Any]:
    """The function or class "module:name", imported when it is first called."""
    return lambda *args: pkgutil.resolve_name(name)(*args)


class JokeMaker(Protocol):
    def random_topic(self, rng: Random) -> str: ...

    def jokes(self, topic: str, count: int, rng: Random, skip: Skip | None) -> Answer[Joke]:
        """Up to `count` jokes on a cleaned topic, the best first. Raises `Refused`."""

    def complete(self, prefix: str) -> list[str]:
        """Known topics that start so."""


class PunMaker(Protocol):
    """A language's own puns. It is quick: it runs while a member is still typing."""

    def random_topic(self, rng: Random) -> str: ...

    def puns(self, topic: str, count: int, rng: Random, skip: Skip | None) -> Answer[Pun]:
        """Up to `count` puns on a cleaned topic, the best first. Raises `Refused`."""


@dataclass(frozen=True)
class Locale:
    """One way of writing a language. Its phrases are in the pack's `wording/<code>.toml`."""

    code: str
    name: str
    """What its own writers call it."""
    letter: str
    """Stands for it in buttons, which outlive a release: never change it."""
    aliases: tuple[str, ...] = ()
    """Other names that /language takes."""
    script: str | None = None
    """A pattern for one word in its script, unless that is Latin."""
    latin_column: str | None = None
    """If it is in Latin letters, its name in `models.languages.evidence.RIVALS`."""
    loan_endings: str | None = None
    """A pattern for the endings that it adds to English words."""
    write: Callable[[str], str] = str
    """Rewrites a joke or a pun from the pack's first locale."""


@dataclass(frozen=True)
class Transliterator:
    """Writes a language that was typed in Latin letters in its own script."""

    command: str
    message_menu: str
    convert: Callable[[str, bool], str]
    """Takes the text, and whether to convert its English words too."""


@dataclass(frozen=True)
class Pack:
    """A language. Its folder may also hold word lists in `terms/`, and the reader's `cuts.json`."""

    folder: Path
    locales: tuple[Locale, ...]
    transliterator: Transliterator | None = None
    joke_maker: Callable[[Any], JokeMaker] | None = None
    """Takes the `Runtime`."""
    pun_maker: Callable[[], PunMaker] | None = None
    topic_words: int = MAX_TOPIC_WORDS
    """The longest topic that its makers take. More suits makers that never quote the topic."""
    english_topic: Callable[[str], str] = str
    """Puts a topic into English if it is in this language, for the English jokes and puns."""
    is_subject: Callable[[str], bool] | None = None
    """Whether its makers know this word as a film or a town, say, though it looks like a name."""
    topic_lead_ins: tuple[str, ...] = ()
    topic_sign_offs: tuple[str, ...] = ()
    """Words before and after a topic that are no part of it."""
    plural_ending: str = ""
    """Implied in its word lists, for the terms that are not in Latin letters."""
    sound_key: Callable[[str], str] | None = None
    """Gives every spelling of a word one key. With it, grave words are matched by sound."""

    @property
    def code(self) -> str:
        return self.locales[0].code

    def normalize(self, text: str) -> str:
        """A message as the reader should get it: in the language's own script."""
        return self.transliterator.convert(text, False) if self.transliterator else text
