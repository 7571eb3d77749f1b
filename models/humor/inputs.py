"""What the reader sees of a message. Training and serving both go through here."""

import re

import emoji
import regex

from models.text.words import INVISIBLE, LINK, MENTION, without_accents

OUTPUTS = ("funny", "laughed", "sad", "grave", "hurtful", "laugh", "sympathy", "objection")
"""The reader's logits, in order. `laughed` is whether somebody would laugh in a real log."""
MAX_TOKENS = 96
NEAR_TURNS = 3
"""The latest turns of context are read one by one, and all of them as an average."""

CODE = re.compile(
    r"```|[{};]\s*\n|\{.{0,200}[:;=].{0,200}\}|\w\(\)|[=!]=|[a-z_]=\S|</\w+>|\s--[a-z]|\B/\w+/\w"
)
_CUSTOM_EMOJI = re.compile(r"<a?(:\w{1,40}:)\d+>")
_PLACEHOLDER = re.compile(r"<(?:url|email)>")
_EMOJI_CODE = re.compile(r":[a-z][a-z0-9_+-]{1,40}:")
_PART_OF_EMOJI = regex.compile(r"[\p{Extended_Pictographic}\p{Regional_Indicator}\u20e3]")
_REPEATED_EMOJI = re.compile(r"(:\w+:)(?: +\1)+")
_STRETCH = re.compile(r"(\D)\1{3,}")
_SYLLABLES = re.compile(r"([a-z]{2})\1{3,}")
_MARKDOWN = re.compile(r"\|\||~~|\*\*|(?<!\w)__|__(?!\w)")
_PLAIN = str.maketrans("’‘´“”–—", "'''\"\"--", "🏻🏼🏽🏾🏿")


def reader_text(text: str) -> str:
    """One spelling for what people type in many: lower case, emoji by name, no links or names."""
    text = _PLACEHOLDER.sub("url", LINK.sub("url", _CUSTOM_EMOJI.sub(r" \1 ", text)))
    text = without_accents(MENTION.sub("@", text).translate(_PLAIN))
    text = _EMOJI_CODE.sub(lambda code: f" {emoji.emojize(code[0], language='alias')} ", text)
    if not text.isascii():
        text = INVISIBLE.sub("", text).translate(_PLAIN)
        if _PART_OF_EMOJI.search(text):  # Telugu is not ASCII either, and naming is slow.
            text = emoji.demojize(text, (" :", ": "), language="alias")
    text = _STRETCH.sub(r"\1\1\1", _REPEATED_EMOJI.sub(r"\1", _MARKDOWN.sub("", text)))
    return " ".join(_SYLLABLES.sub(r"\1\1\1", text).split())


def both_ends(ids: list[int]) -> list[int]:
    """A long message's opening and ending, where its news and its punchline are."""
    half = MAX_TOKENS // 2
    return ids if len(ids) <= MAX_TOKENS else ids[:half] + ids[-half:]
