"""Small rules about people's text."""

import re
import unicodedata
from collections.abc import Iterable

# Controls, direction marks and zero-width spaces. Joiners stay: Telugu and emoji need them.
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069"
    "\ud800-\udfff\ufeff]"
)
# `\w` alone would split Telugu words at their vowel signs.
_WORD = re.compile(r"(?:[^\W_]|[\u0300-\u036f\u0900-\u0963\u0966-\u0d7f])+")
_JOINERS = re.compile("[\u200c\u200d]")
_BOT_COMMAND = re.compile(r"[/!$?.][A-Za-z]")


def visible(text: str) -> str:
    """The text without characters that hide, or that turn the rest of a reply around."""
    return _INVISIBLE.sub("", text).strip()


def is_bot_command(text: str) -> bool:
    """Whether a message is meant for some bot, going by the usual prefixes."""
    return _BOT_COMMAND.match(text) is not None


def plain_words(text: str) -> str:
    """The words alone, in lower case, with single spaces between them."""
    folded = unicodedata.normalize("NFKC", _JOINERS.sub("", visible(text))).casefold()
    return " ".join(_WORD.findall(folded))


def mentions_any(text: str, phrases: Iterable[str]) -> bool:
    """Whether the text has one of the phrases (given as `plain_words`), singular or plural."""
    patterns = [_inflections(phrase) for phrase in phrases]
    if not patterns:
        return False
    return re.search(f" (?:{'|'.join(patterns)}) ", f" {plain_words(text)} ") is not None


def _inflections(phrase: str) -> str:
    if not phrase.isascii():
        return re.escape(phrase) + r"\S*"  # Telugu joins its endings to the word.
    if len(phrase) > 3 and (stem := re.fullmatch(r"(.*[^aeiou])(?:y|ies)", phrase)):
        return re.escape(stem[1]) + "(?:y|ie|ies)"
    if len(phrase) > 3 and not phrase.endswith("ss"):
        phrase = re.sub(r"(?:(?<=ss|sh|ch)es|s)$", "", phrase)
    return re.escape(phrase) + "(?:e?s)?"


def bare_emoji(emoji: str) -> str:
    """An emoji without the selector that some keyboards add to it."""
    return emoji.replace("\ufe0f", "")
