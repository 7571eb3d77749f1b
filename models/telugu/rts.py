"""Reads the Rice Transliteration Scheme, whose capitals mark long and retroflex sounds: pATa."""

import re
from functools import lru_cache

from indic_transliteration import sanscript

from models.telugu.script import TELUGU_WORD, to_sounds

_INNER_CAPITAL = re.compile("[A-Za-z]+[ADEILMNORSTU]")
_BARE_C = re.compile("[cC][aeiou]")
_ANY_MARK = re.compile("[ADEILMNORSTU](?<=[A-Za-z].)|[cC][aeiou]")
# indic-transliteration has no RTS, but Baraha's scheme differs from it only in these.
_TO_BARAHA = [
    (re.compile(pattern), spelling)
    for pattern, spelling in (
        ("^[BFGHJKMPVWYZ]|^R(?=[aeiouAEIOU])", lambda found: found[0].lower()),
        ("sh", "Sh"),
        ("Ru?", "Ru"),
        ("f", "ph"),
        ("z", "j"),
        ("x", "kSh"),
        ("ea|ae", "E"),
        ("oa|oe", "O"),
        ("ow", "au"),
        ("j[nN]", "j~j"),
        ("(?<=[aeiouAEIOU])(?:[nN](?=[kgcCjTDtd])|m(?=[pbsSvh]|$))", "M"),
    )
]


def may_be_in(text: str) -> bool:
    """A quick test that most text fails, and that any word with a mark of RTS passes."""
    return bool(_ANY_MARK.search(text))


def has_capitals(word: str) -> bool:
    """Whether a word has a capital of RTS that neither shouting nor a sentence's start explains."""
    return not word.isupper() and bool(_INNER_CAPITAL.match(word))


def has_bare_c(word: str) -> bool:
    """Whether a word has the c of RTS, where others type ch: vaccindi."""
    return bool(_BARE_C.search(word))


@lru_cache(maxsize=2000)
def read(word: str) -> str:
    """The sounds that a word spells in RTS, or nothing if it is not RTS."""
    for pattern, spelling in _TO_BARAHA:
        word = pattern.sub(spelling, word)
    telugu = sanscript.transliterate(word, "baraha", sanscript.TELUGU)
    return to_sounds(telugu) if TELUGU_WORD.fullmatch(telugu) else ""
