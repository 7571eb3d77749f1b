"""Which line of a lexicon gets a spelling that is also a word, or that another line has."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

from models.safety.insults import given_names
from models.text.vocabulary import FREQUENCY_STEPS, Trait, table

LISTED_NOUNS = Path(__file__).with_name("listed_nouns.txt")
_EVERYDAY_FREQUENCY = 2.9
_GRAMMAR_FREQUENCY = 4.5
_CUES = {
    "movies": ("movie", "film"),
    "tv shows": ("show", "series", "tv show"),
    "anime": ("anime", "manga"),
    "music": ("band", "songs", "music", "album"),
    "video games": ("game", "video game"),
    "board games": ("board game", "game"),
    "apps": ("app",),
    "programming": ("programming", "language"),
    "brands": ("brand",),
    "cities": ("city", "town"),
    "football": ("fc", "team"),
    "sports": ("team",),
}


def in_order(folder: Path, core: Sequence[str]) -> list[tuple[Path, bool]]:
    """The core files, then the additions, each with whether it is an addition."""
    paths = ((path, path.stem not in core) for path in sorted(folder.glob("*.txt")))
    return sorted(paths, key=lambda pair: pair[1])


@cache
def everyday_words() -> frozenset[str]:
    """Common words and compounds, the nouns that the tables of jokes list, and first names."""
    rows = table()
    is_plain = (rows.traits != 0) & (rows.traits & Trait.NAME == 0)
    is_common = rows.frequency >= _EVERYDAY_FREQUENCY * FREQUENCY_STEPS
    is_grammar = (rows.frequency >= _GRAMMAR_FREQUENCY * FREQUENCY_STEPS) & (rows.traits == 0)
    words = rows.words[(is_plain & is_common) | is_grammar].astype(str).tolist()
    listed = LISTED_NOUNS.read_text(encoding="utf-8").splitlines()
    return frozenset(words + listed + given_names())


def with_cues(spelling: str, kind: str) -> list[str]:
    """The spellings of a title whose own is taken: "up movie", "up film"."""
    return [f"{spelling} {cue}" for cue in _CUES.get(kind, (kind,))]
