"""Understands plain requests to the bot, by the patterns in each pack's `requests.toml`.

A pattern must account for the whole message. No model is involved.
"""

import tomllib
from collections.abc import Collection
from dataclasses import dataclass
from functools import cache

import regex

from models.languages import PACKS

LONGEST_REQUEST = 200

_FILES = [
    tomllib.loads(path.read_text(encoding="utf-8"))
    for pack in PACKS
    if (path := pack.folder / "requests.toml").exists()
]
_GAPS = regex.compile(
    r"(?:[\s,;:?.…\"“”\p{Extended_Pictographic}\p{Emoji_Modifier}\ufe0f]|(?<!@)!)+"
)


def any_of(key: str) -> str:
    """A pattern for whatever any pack lists under `key`."""
    return f"(?:{'|'.join(each for file in _FILES for each in file.get(key, ())) or '(?!)'})"


_OPENERS, _CLOSERS = f"(?:{any_of('openers')} )*", f"(?: {any_of('closers')})*"
_NAME = regex.compile(any_of("names"), regex.I)
_CALL = regex.compile(
    rf"{_OPENERS}@?{any_of('names')} (?!{any_of('not_a_name_before')} )(?P<rest>.+)"
    rf"|(?P<rest>.+) @?{any_of('names')}{_CLOSERS}",
    regex.I,
)
_REMARK = regex.compile(rf"(?<!\S){any_of('remarks')}(?!\S)", regex.I)


def _filled(pattern: str, parts: dict[str, str]) -> str:
    return regex.sub(r"\{([a-z_]+)\}", lambda part: parts[part[1]], pattern)


@cache
def _compiled(pattern: str) -> regex.Pattern[str]:
    """On first use, since a command needs few of them."""
    return regex.compile(f"{_OPENERS}(?:{pattern}){_CLOSERS}", regex.I)


_PATTERNS = [
    (kind, locale, _filled(pattern, file.get("parts", {})))
    for file in _FILES
    for locale, kinds in file.get("locales", {}).items()
    for kind, patterns in kinds.items()
    for pattern in patterns
]


@dataclass(frozen=True)
class Wish:
    kind: str
    locale: str
    topic: str = ""
    is_about_quoted: bool = False

    @property
    def is_remark(self) -> bool:
        """As in "joke about rain was bad"."""
        return bool(_REMARK.search(self.topic))


def wish_in(text: str, kinds: Collection[str]) -> Wish | None:
    if len(text) > LONGEST_REQUEST:
        return None
    text = _plain(text)
    for kind, locale, pattern in _PATTERNS:
        if kind in kinds and (found := _compiled(pattern).fullmatch(text)):
            named = found.groupdict()
            return Wish(kind, locale, named.get("topic") or "", bool(named.get("quoted")))
    return None


def after_name(text: str) -> str | None:
    """The rest of a message that opens or closes with the bot's name."""
    if len(text) > LONGEST_REQUEST or not _NAME.search(text):
        return None
    called = _CALL.fullmatch(_plain(text))
    return called["rest"] if called else None


def _plain(text: str) -> str:
    return _GAPS.sub(" ", text.replace("\u200c", "").replace("’", "'")).strip()
