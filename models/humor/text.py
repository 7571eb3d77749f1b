"""Reduces a message to its words, so that the way it was typed cannot carry the label."""

import re
import unicodedata
from collections.abc import Sequence

LINK = re.compile(r"\b(?:https?://|www\.)\S+|\b[\w-]{1,63}\.(?:com|org|net|io|gg|me|ly)/\S*", re.I)
CODE = re.compile(
    r"`|[{};]\s*\n|\{.{0,200}[:;=].{0,200}\}|\w\(\)|[=!]=|[a-z_]=\S|</\w+>|\s--[a-z]|\B/\w+/\w"
)
# Mentions, hashtags, Discord's tags and :emoji: names.
_MARKUP = re.compile(r"<[@#a:][^<>\s]{1,60}>|(?<!\w)[@#]\w+|:[a-z_]{2,40}:")
# Apostrophes and invisible marks sit inside words: "don't" and "dont" must be one word.
_INSIDE_WORD = re.compile(r"['’‘´\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]")
_WORD = re.compile(r"(?:[^\W_]|[\u0c00-\u0c7f])+")
_STRETCH = re.compile(r"([^\W\d])\1{2,}")
_LAUGH = re.compile(r"l+o+l[olz]*|lmf?a+o+|rofl|a?(?:h+[ae]+){2,}h*|xd+|(?:హ[ాి]?){2,}")

MESSAGE_WORDS = 56
CONTEXT_TURNS = 2
CONTEXT_WORDS = 14


def words_of(text: str) -> list[str]:
    """Lower-case words, without links, mentions, emoji, punctuation or written laughter."""
    text = _INSIDE_WORD.sub("", unicodedata.normalize("NFKC", text).lower())
    text = _STRETCH.sub(r"\1\1", _MARKUP.sub(" ", LINK.sub(" ", text)))
    return [word for word in _WORD.findall(text) if not _LAUGH.fullmatch(word)]


def encoder_input(words: Sequence[str], context: Sequence[Sequence[str]]) -> str:
    """The transformer's input. Long turns keep their ends, where punchlines are."""
    turns = [" ".join(turn[-CONTEXT_WORDS:]) for turn in context if turn][-CONTEXT_TURNS:]
    return "</s> ".join([*turns, " ".join(words[-MESSAGE_WORDS:])])
