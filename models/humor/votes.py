"""A linear second opinion from runs of letters, for a language that the network knows less well.

It errs on other messages than the network does, so a mix beats either.
"""

import zlib
from functools import cache
from pathlib import Path

import numpy as np

from models.humor.inputs import OUTPUTS
from models.languages import PACK_OF
from models.languages.tables import load_arrays
from models.text.caching import LONGEST_CACHED, short_words_cache

FILE_NAME = "votes.npz"
SHARES = {"funny": 0.4, "sad": 0.3, "grave": 0.4, "hurtful": 0.4}
"""The outputs that get a vote, and its share of each."""
BUCKETS = 1 << 17
RUN_LENGTHS = (3, 4, 5)
_COLUMNS = [OUTPUTS.index(name) for name in SHARES]
_SHARES = np.array(list(SHARES.values()))


def words_of(text: str) -> list[str]:
    """A message's different words."""
    return [word[:LONGEST_CACHED] for word in dict.fromkeys(text.split())]


def buckets_of(word: str) -> list[int]:
    padded = f" {word} "
    runs = (padded[at : at + size] for size in RUN_LENGTHS for at in range(len(padded) - size + 1))
    return [zlib.crc32(run.encode()) % BUCKETS for run in runs]


class Votes:
    """Each bucket has a weight for each output, and last the square of its rarity."""

    def __init__(self, path: Path) -> None:
        arrays = load_arrays(path)
        table, self._bias = arrays["table"].astype(np.float32), arrays["bias"]
        self._sum = short_words_cache(lambda word: table[buckets_of(word)].sum(axis=0))

    def mix_into(self, logits: np.ndarray, text: str) -> None:
        *sums, squares = np.sum([*map(self._sum, words_of(text))], axis=0)
        votes = np.array(sums) / max(squares, 1) ** 0.5 + self._bias
        logits[_COLUMNS] += _SHARES * (votes - logits[_COLUMNS])


@cache
def votes_of(locale: str) -> Votes | None:
    path = PACK_OF[locale].folder / FILE_NAME
    return Votes(path) if path.exists() else None
