"""Affectionate jokes about a person, put together from a pack's `likenesses.txt`.

The choice never depends on the name, or on anything else about its owner.
"""

from dataclasses import dataclass
from functools import cache
from random import Random

from models.languages import LOCALES, PACK_OF, PACKS
from models.results import Answer, Joke, Refusal, Skip

_NAME = "{name}"


@dataclass(frozen=True)
class Parts:
    frames: tuple[str, ...]
    likenesses: tuple[Joke, ...]
    """`y` is the thing, and `z` what it shares with the person. The `text` has no frame."""


@cache
def parts(locale: str) -> Parts:
    paths = (pack.folder / "likenesses.txt" for pack in (PACK_OF[locale], PACKS[0]))
    text = next(path for path in paths if path.exists()).read_text(encoding="utf-8")
    frames, likenesses = text.partition("[frames]\n")[2].split("\n[likenesses]\n")
    pairs = ((line, *line.split(" | ")) for line in likenesses.splitlines())
    jokes = tuple(Joke(line, "", thing, trait, 1) for line, thing, trait in pairs)
    return Parts(tuple(frames.splitlines()), jokes)


def likenesses(locale: str, count: int, rng: Random, skip: Skip) -> Answer[Joke]:
    left = [each for each in parts(locale).likenesses if not skip(each.text)]
    chosen = tuple(rng.sample(left, min(count, len(left))))
    return Answer("", chosen, None if chosen else Refusal.NOTHING_GOOD)


def around_name(likeness: Joke, locale: str, rng: Random) -> tuple[str, str]:
    """What comes before the name and after it, so that the name keeps its own spelling."""
    trait, write = likeness.z, LOCALES[locale].write
    values = {"thing": likeness.y, "trait": trait, "Trait": trait[0].upper() + trait[1:]}
    before, after = rng.choice(parts(locale).frames).split(_NAME)
    return write(before.format(**values)), write(after.format(**values))
