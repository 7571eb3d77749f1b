"""English words that Telugu has borrowed, and that people spell as English when they type."""

import re
from functools import cache
from pathlib import Path

from models.telugu.script import from_sounds, to_sounds

_ENDING = re.compile("(.+?)(లఓ|కఇ|కఉ|నఇ|నఉ|తఓ|లఉ|గఆ)?")
_SHORTEST_WITH_U = 4
"""Speech adds -u to a loan (స్కూలు). On a shorter one that often makes another word (కాలు)."""


@cache
def loanwords() -> list[tuple[str, str]]:
    """(English, Telugu) pairs."""
    lines = Path(__file__).with_name("loanwords.txt").read_text(encoding="utf-8").splitlines()
    return [(english, telugu) for english, telugu in map(str.split, lines[1:])]


@cache
def _english_by_sounds() -> dict[str, str]:
    exact = {to_sounds(telugu): english for english, telugu in loanwords()}
    long = {sounds: word for sounds, word in exact.items() if len(sounds) >= _SHORTEST_WITH_U}
    return {sounds + "ఉ": english for sounds, english in long.items()} | exact


def split_loan(word: str) -> tuple[str, str] | None:
    """For a loan in Telugu script, its English spelling and any ending: ("phone", "లో")."""
    sounds, english = to_sounds(word), _english_by_sounds()
    if sounds in english:
        return english[sounds], ""
    parts = _ENDING.fullmatch(sounds)
    if parts and parts[1] in english:
        return english[parts[1]], from_sounds(parts[2])
    return None
