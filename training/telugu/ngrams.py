"""Kneser-Ney n-gram models, and the tables that they ship in."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from random import Random

import numpy as np

from models.languages.tables import (
    END,
    HASH_MULTIPLIER,
    RISING,
    START,
    STEPS_PER_NAT,
    UNSEEN_LETTER,
    code_points,
    slots_of,
    word_hash,
)

CUCKOO_LOAD = 0.85


@dataclass(frozen=True)
class Level:
    """The n-grams of one length, sorted by context and then by last symbol."""

    symbol: np.ndarray
    context: np.ndarray
    """The place, in the level below, of the n-gram without its last symbol."""
    shorter: np.ndarray
    """The place, in the level below, of the n-gram without its first symbol."""
    log_probability: np.ndarray
    log_backoff: np.ndarray


def kneser_ney(symbols: np.ndarray, start: int, min_counts: Sequence[int]) -> list[Level]:
    """Estimate an interpolated model from sequences laid end to end, each opening with `start`.

    `min_counts` has one entry for each order, never falling: rarer n-grams are pruned.
    """
    size = int(symbols.max()) + 1
    ending_here = np.zeros(len(symbols), np.int64)
    places = np.arange(len(symbols))
    found = []
    for order in range(len(min_counts)):
        if order:
            places = places[places < len(symbols) - 1] + 1
            places = places[symbols[places] != start]
        keys, first, numbers, counts = np.unique(
            ending_here[places - 1] * size + symbols[places],
            return_index=True,
            return_inverse=True,
            return_counts=True,
        )
        found.append((keys % size, keys // size, ending_here[places[first]], counts))
        ending_here[places] = numbers

    levels: list[Level] = []
    lower = np.array([1 / len(found[0][0])])
    kept_below = np.array([True])
    for order, (symbol, context, shorter, counts) in enumerate(found):
        kept = counts >= min_counts[order]
        if order + 1 < len(found):
            histories = np.bincount(found[order + 1][2], minlength=len(counts))
            counts = np.where(histories > 0, histories, counts)
        discounted = (counts - _discounts(counts)) * kept * (symbol != start)
        totals = np.bincount(context, counts * (symbol != start), len(lower)).clip(min=1)
        backoff = 1 - np.bincount(context, discounted, len(lower)) / totals
        lower = discounted / totals[context] + backoff[context] * lower[shorter]
        if levels:
            levels[-1].log_backoff[:] = np.log(backoff[kept_below])
        renumbered = kept_below.cumsum() - 1
        links = renumbered[context[kept]], renumbered[shorter[kept]]
        levels.append(Level(symbol[kept], *links, np.log(lower[kept]), np.zeros(kept.sum())))
        kept_below = kept
    return levels


def _discounts(counts: np.ndarray) -> np.ndarray:
    """Chen and Goodman's discounts for counts of one, two and more."""
    n = np.bincount(counts.clip(max=5), minlength=6) + 1
    ratio = n[1] / (n[1] + 2 * n[2])
    by_count = [np.clip(k - (k + 1) * ratio * n[k + 1] / n[k], 0.1, k - 0.05) for k in (1, 2, 3)]
    return np.array(by_count)[counts.clip(max=3) - 1]


def letter_model(
    name: str, vocabularies: Sequence[Iterable[str]], min_counts: Sequence[int]
) -> dict[str, np.ndarray]:
    """The arrays of a `LetterModel` with one column for each vocabulary."""
    columns = [_additive_terms(words, min_counts) for words in vocabularies]
    keys = np.unique(np.concatenate([hashes for hashes, _ in columns]))
    rows = np.zeros((len(keys), len(columns)), np.int8)
    for column, (hashes, terms) in enumerate(columns):
        rows[keys.searchsorted(hashes), column] = (terms * STEPS_PER_NAT).round().clip(-127, 127)
    tenants = _cuckoo_table(keys)
    return {
        f"{name}_hashes": np.pad(keys, (0, 1))[tenants],
        f"{name}_rows": np.pad(rows, ((0, 1), (0, 0)))[tenants],
        f"{name}_order": np.array(len(min_counts)),
    }


def _cuckoo_table(keys: np.ndarray) -> list[int]:
    """The number of the key in each slot, or -1. The first slot stays empty."""
    rng = Random(0)
    tenants = [-1] * (int(len(keys) / CUCKOO_LOAD) + 100 | 1)
    homes = [list(filter(None, each)) for each in slots_of(keys, len(tenants)).T.tolist()]
    for homeless in range(len(keys)):
        while homeless >= 0:
            empty = [slot for slot in homes[homeless] if tenants[slot] < 0]
            slot = rng.choice(empty or homes[homeless])
            homeless, tenants[slot] = tenants[slot], homeless
    return tenants


def _additive_terms(
    words: Iterable[str], min_counts: Sequence[int]
) -> tuple[np.ndarray, np.ndarray]:
    letters = code_points("".join(START + word + END for word in words)).astype(np.int64)
    levels = kneser_ney(letters, ord(START), min_counts)
    first = levels[0]
    hashes = [first.symbol.astype(np.uint32)]
    gain = np.where(first.symbol == ord(START), 0, first.log_probability - UNSEEN_LETTER)
    terms = [gain + first.log_backoff]
    for below, level in pairwise(levels):
        hashes.append(hashes[-1][level.context] * HASH_MULTIPLIER + level.symbol.astype(np.uint32))
        backed_off = below.log_probability[level.shorter] + below.log_backoff[level.context]
        terms.append(level.log_probability - backed_off + level.log_backoff)
    return np.concatenate(hashes), np.concatenate(terms)


def word_table(name: str, columns: Sequence[Mapping[str, float]]) -> dict[str, np.ndarray]:
    """The arrays of a `WordTable`, from each column's positive logarithms."""
    hashes = [np.fromiter(map(word_hash, column), np.uint32) for column in columns]
    keys = np.unique(np.concatenate(hashes))
    rows = np.zeros((len(keys), len(columns)), np.uint8)
    for place, column in enumerate(columns):
        steps = np.fromiter(column.values(), float) * STEPS_PER_NAT
        rows[keys.searchsorted(hashes[place]), place] = steps.round().clip(1, 255)
    return {f"{name}_keys": keys, f"{name}_rows": rows}


def starts_of(records: Iterable[bytes]) -> np.ndarray:
    """Where each record starts when they are laid end to end, and where the last one ends."""
    return np.cumsum([0, *map(len, records)], dtype=np.uint32)


def save_arrays(path: Path, arrays: Mapping[str, np.ndarray]) -> None:
    """Write the file that `load_arrays` reads."""
    stored = dict(arrays)
    for name, values in arrays.items():
        if name.endswith(RISING):
            gaps = np.diff(values, prepend=0).astype("<u4")
            stored[name] = gaps.view(np.uint8).reshape(-1, 4).T.copy()
    np.savez_compressed(path, allow_pickle=False, **stored)
