"""English words inside jokes: in Telugu script for one locale, and as English for the other."""

import re
from functools import cache
from pathlib import Path

from models.telugu.romanize import romanize
from models.telugu.script import TELUGU_WORD, VIRAMA

SPELLINGS = Path(__file__).with_name("parts") / "spellings.txt"
ENGLISH_WORD = re.compile("(?<![A-Za-z‘])[A-Za-z]+(?![A-Za-z’])")
"""A word in ‘single quotes’ is a sound-alike, which keeps its letters in both scripts."""

_NON_JOINER = "\u200c"
_ENDINGS = "లోకి|లోనే|లోని|లోనూ|లో|కి|కే|కీ|ని|తో|లు"
_LOOSE_ENDING = re.compile(f"(?<=[ఁ-ౣ]) ({_ENDINGS})(?![ఁ-ౣ])")
_WITH_ENDING = re.compile(f"(.{{3,}}?|..(?=లో$))(?<!{VIRAMA})({_ENDINGS})")
"""A loan keeps its last letter apart, and is seldom short: నోట్లో is no note, and కాకి no "ka"."""
_SENTENCE_START = re.compile(r"(?:^|(?<=[.?!] )|(?<=[.?!:] “)|(?<=^“))[a-z](?![A-Z])", re.M)


def in_script(text: str) -> str:
    """A line of the parts in Telugu script, with each ending joined to its noun."""
    telugu = _telugu_by_english()
    text = re.sub("ం (?=క[ిేీ](?![ఁ-ౣ]))", "ాని", text)
    text = re.sub("ం ని(?![ఁ-ౣ])", "ాన్ని", text)
    text = re.sub(
        f"(?:(?<=[ాిుూక-హ]ల)|(?<=[టడరన]్ల|ళ్ళ))ు(?= (?:{_ENDINGS}|మీద|కోసం|దెబ్బకి)(?![ఁ-ౣ]))", "", text
    )
    text = ENGLISH_WORD.sub(lambda found: telugu.get(found[0].lower(), found[0]), text)
    return _LOOSE_ENDING.sub(
        lambda found: _NON_JOINER * (text[found.start() - 1] == VIRAMA) + found[1], text
    )


def in_tenglish(text: str) -> str:
    """A joke in Latin letters, in which English words keep their spelling."""
    latin = TELUGU_WORD.sub(lambda found: _as_typed(found[0]), text)
    is_sentence = latin != text and text[-1] in ".?!”"
    return _SENTENCE_START.sub(lambda found: found[0].upper(), latin) if is_sentence else latin


def _as_typed(word: str) -> str:
    english = _english_by_telugu()
    if whole := english.get(word.replace(_NON_JOINER, "")):
        return whole
    parts = _WITH_ENDING.fullmatch(word)
    if parts and (stem := english.get(parts[1].replace(_NON_JOINER, ""))):
        return f"{stem} {romanize(parts[2])}"
    return romanize(word)


@cache
def _rows() -> list[list[str]]:
    lines = SPELLINGS.read_text(encoding="utf-8").splitlines()
    return [line.split() for line in lines if not line.startswith("#")]


@cache
def _telugu_by_english() -> dict[str, str]:
    return {english.lower(): usual for english, usual, *_ in _rows()}


@cache
def _english_by_telugu() -> dict[str, str]:
    pairs = ((telugu, english) for english, *forms in reversed(_rows()) for telugu in forms)
    return {telugu.replace(_NON_JOINER, ""): english for telugu, english in pairs}
