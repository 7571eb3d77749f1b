"""Harmless names that hold a listed term, from each pack's `titles.txt`: Stray Kids, Red Dwarf.

Unlike an `innocent` phrase, a title excuses nothing in a chat message or in a longer request.
"""

import re
from functools import cache

from models.languages import PACKS

_ASKED_FOR = re.compile(r"^(?:(?:an? )?(?:jokes?|puns?) )?(?:about )?(?:the )?")


@cache
def titles() -> list[str]:
    paths = (path for pack in PACKS for path in pack.folder.glob("titles.txt"))
    lines = (line for path in paths for line in path.read_text(encoding="utf-8").splitlines())
    return [line for line in lines if line and not line.startswith("#")]


def is_title(request: str) -> bool:
    """Whether a request is a title and nothing else."""
    return _key(request) in _keys()


def without_titles(sentence: str) -> str:
    """A sentence with a plain word for each title that has its capitals."""
    return _any_title().sub("it", sentence)


def _key(text: str) -> str:
    plain = re.sub("['’]", "", text.lower().replace("-", " ")).strip(" .!?")
    return _ASKED_FOR.sub("", plain)


@cache
def _keys() -> frozenset[str]:
    return frozenset(map(_key, titles()))


@cache
def _any_title() -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(map(re.escape, titles())) or '(?!)'})\b")
