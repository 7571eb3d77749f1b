"""The sorts of thing that an unlisted request may be, and the three ways to tell which it is."""

import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from zlib import crc32

import numpy as np

from models.languages import DEFAULT, PACK_OF
from models.text.inflection import singular
from models.text.vocabulary import look_up

FOLDER = PACK_OF[DEFAULT].folder / "unlisted"
TABLES = Path(__file__).with_name("sorts.npz")
_SHORTEST_STEM = 3


@dataclass(frozen=True)
class Sort:
    """`models/english/unlisted/README.md` explains the fields."""

    name: str
    is_title: bool = False
    takes_my: bool = False
    quote: str = "{}"
    first: Sequence[str] = ()
    last: Sequence[str] = ()
    endings: Sequence[str] = ()
    kinds: Sequence[str] = ()
    wordnet: Sequence[str] = ()


@cache
def sorts() -> dict[str, Sort]:
    found = tomllib.loads((FOLDER / "sorts.toml").read_text(encoding="utf-8"))
    for fields in found.values():
        fields |= {k: v.split(", ") for k, v in fields.items() if getattr(Sort, k) == ()}
    return {name: Sort(name, **fields) for name, fields in found.items()}


@cache
def stock(form: str) -> dict[str, list[str]]:
    """The lines of `jokes.txt` or `puns.txt`, by sort."""
    lines: dict[str, list[str]] = {}
    names: list[str] = []
    for line in (FOLDER / f"{form}.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            names = line.strip("[]").split()
        elif line and not line.startswith("#"):
            for name in names:
                lines.setdefault(name, []).append(line)
    return lines


def by_cue(words: Sequence[str]) -> Sort | None:
    """From a phrase's first or last words: "learning finnish", "goat simulator"."""
    if len(words) < 2:
        return None
    tails = (" ".join(words[-2:]), words[-1]) if len(words) > 2 else (words[-1],)
    cued = (
        *(sort for sort in sorts().values() if words[0] in sort.first),
        *(sort for tail in tails for sort in sorts().values() if tail in sort.last),
    )
    return next(iter(cued), None)


def by_ending(word: str) -> Sort | None:
    """From the ending of a word that no dictionary has: "dungeoncraft", "oneirology"."""
    return None if look_up(word) else max(_ending_sorts(word), default=(0, "", None))[2]


def _ending_sorts(word: str) -> Iterator[tuple[int, str, Sort | None]]:
    for sort in sorts().values():
        for ending in sort.endings:
            if word.endswith(ending) and len(word) - len(ending) >= _SHORTEST_STEM:
                yield len(ending), sort.name, sort


def noun_hash(noun: str) -> int:
    return crc32(noun.replace("-", " ").encode())


def in_dictionary(noun: str) -> Sort | None:
    """From WordNet's hypernyms of the noun's usual meaning, or from the model-written examples."""
    tables = _tables()
    for key in map(noun_hash, (noun, singular(noun))):
        row = int(tables["nouns"].searchsorted(np.uint32(key)))
        if row < len(tables["nouns"]) and tables["nouns"][row] == key:
            return sorts()[tables["names"][tables["noun_sorts"][row]]]
    return None


def likelihoods(vector: np.ndarray) -> dict[str, float]:
    """Each sort's probability, from the sentence vector of a name."""
    tables = _tables()
    odds = np.exp(vector @ tables["weights"] + tables["biases"])
    return dict(zip(tables["classes"].tolist(), (odds / odds.sum()).tolist(), strict=True))


@cache
def _tables() -> dict[str, np.ndarray]:
    with np.load(TABLES) as file:
        return dict(file)
