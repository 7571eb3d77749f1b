"""Finds the words of a chat message, and passes over everything that is not language."""

import re
import unicodedata

_LATIN = "A-Za-zÀ-ÖØ-öø-ɏḀ-ỿＡ-Ｚａ-ｚ\U0001d400-\U0001d6a3"
_LATIN_RUN = f"[{_LATIN}][{_LATIN}\u0300-\u036f]*"
_NOT_LANGUAGE = (
    r"```.*?```|`[^`\n]+`",
    r"(?i:https?://|www\.)\S+",
    r"<a?:\w+:\d+>|:[a-z][a-z0-9_+-]+:",  # Discord's emoji
    r"(?<![\w.+-])[\w.+-]+@\w[\w.-]*",
    r"(?<![\w.-])\w[\w.-]*\.(?i:com|org|net|edu|gov|io|gg|ly|tv)\b(?:/\S*)?",
    r"(?<![\w.-])\w[\w.-]*\.[a-z]{2}/\S*",
    r"[@#]\w+(?:\.\w+)*",
    r"(?<!\S)/\w+(?:@\w+)?",
    r"(?<!\w)(?:[:;=]-?[DPpOoSsvx]|[xX]D+)(?!\w)",
    r"(?<![A-Za-z])[A-Za-z]+\d[A-Za-z\d]*",  # mp3, b4
    r"(?<=\d)(?i:st|nd|rd|th|[ap]m|k[gm]?|[gm]b|cr|[a-z])\b",
)
_SURELY_A_WORD = r"(?<!\S)(?![xX]D)[A-Za-z]++(?!\S)"  # spares most words the trials above
TOKEN = re.compile(
    rf"(?=\S)(?:(?!{_SURELY_A_WORD})(?:{'|'.join(_NOT_LANGUAGE)})"
    f"|(?P<word>{_LATIN_RUN}(?:['’]{_LATIN_RUN})*))",
    re.DOTALL,
)
"""Matches a Latin-script word as the group `word`, or else something to leave alone."""

_SIMPLE_TEXT = re.compile(r"(?:[A-Za-z ,!?'\"()*-]|\.(?![A-Za-z]))*+")
_SIMPLE_WORD = re.compile(r"[A-Za-z]+(?:'[A-Za-z]+)*")
_STRETCH = re.compile(r"(.)(?:\1{2,}+$|(\1)\1+)")
_TRIPLE = re.compile(r"(.)\1\1")
LONGEST_WORD = 40


def latin_words(text: str) -> list[str]:
    """The words in Latin letters, as typed."""
    if _SIMPLE_TEXT.fullmatch(text):  # most messages; several times faster
        return _SIMPLE_WORD.findall(text)
    return [word for word in TOKEN.findall(text) if word]


def plain(word: str) -> str:
    """Lower the case and undo stretching: "Chaaaalaaa" becomes "chaala"."""
    lowered = unicodedata.normalize("NFKC", word).lower().replace("’", "'")
    return _STRETCH.sub(r"\1\2", lowered) if _TRIPLE.search(lowered) else lowered
