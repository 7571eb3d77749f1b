"""Counts which words stand side by side, and which endings close a clause."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from itertools import chain, pairwise

import numpy as np

from models.languages.tables import END
from models.telugu.context import AFFINITY_FLOOR, ENDING_SIZES, GAP, ending_of
from models.telugu.script import to_sounds
from training.telugu import lexicon
from training.telugu.ngrams import word_table

RAREST_NEIGHBOURS = 2
RAREST_ENDING = 5
FAINTEST_NATS = 0.7
PRIOR_CLAUSES = 4
PHRASE_NATS = 6.0
POSTPOSITIONS = [to_sounds(each) for each in ("లో", "కి", "తో", "లోనే", "లోకి")]
"""Those that are typed like no other word, and so tell against a word that seldom takes them."""
_JOINED = re.compile(f"(.{{3,}}?)({'|'.join(POSTPOSITIONS)}|నఇ)")

Clause = list[str]


def neighbour_table(
    prose: Sequence[Clause], spoken: Sequence[Clause], read: Sequence[Clause]
) -> dict[str, np.ndarray]:
    """The arrays of a `Context`. `read` is a speller's output, whose endings are not trusted."""
    pairs = Counter(pair for clause in chain(prose, spoken, read) for pair in pairwise(clause))
    # Chat types apart the postpositions that print joins.
    pairs.update(
        (parts[1], parts[2])
        for word in chain(*prose, *spoken)
        if (parts := _JOINED.fullmatch(word))
    )
    affinities = {
        pair: nats
        for pair, nats in _affinities(pairs).items()
        if (nats > 0 and pairs[pair] >= RAREST_NEIGHBOURS and GAP not in pair)
        or (nats < -FAINTEST_NATS and pair[1] in POSTPOSITIONS)
    }
    by_ending = Counter(
        (ending_of(before), after)
        for clause in chain(prose, spoken)
        for before, after in pairwise(clause)
    )
    affinities |= {
        pair: nats
        for pair, nats in _affinities(by_ending).items()
        if by_ending[pair] >= RAREST_ENDING and nats > FAINTEST_NATS
    }
    affinities |= _closings(spoken)
    affinities |= {(to_sounds(a), to_sounds(b)): PHRASE_NATS for a, b in lexicon.phrases()}
    heights = {" ".join(pair): nats - AFFINITY_FLOOR for pair, nats in affinities.items()}
    return word_table("neighbours", [heights])


def _affinities(pairs: Counter[tuple[str, str]]) -> dict[tuple[str, str], float]:
    """How much more often than chance each pair stands, and each word before a postposition."""
    firsts, seconds, total = Counter[str](), Counter[str](), pairs.total()
    for (before, after), count in pairs.items():
        firsts[before] += count
        seconds[after] += count
    common = (word for word, count in firsts.items() if count >= 4 * RAREST_ENDING)
    unseen = [(word, after) for word in common for after in POSTPOSITIONS]
    return {
        (a, b): math.log((pairs[a, b] + 0.5) / (firsts[a] * seconds[b] / total + 0.5))
        for a, b in chain(pairs, unseen)
    }


def _closings(clauses: Sequence[Clause]) -> dict[tuple[str, str], float]:
    """How much likelier than others each ending is to close a clause, and to leave it open."""
    seen = Counter(word for clause in clauses for word in clause)
    closed = Counter(clause[-1] for clause in clauses)
    usual = closed.total() / seen.total()
    shares = dict.fromkeys(seen, usual)
    affinities = {}
    for size in sorted(ENDING_SIZES):  # each ending's share is the prior of the longer ones
        times, closings = Counter[str](), Counter[str]()
        for word, count in seen.items():
            times[ending_of(word, size)] += count
            closings[ending_of(word, size)] += closed[word]
        for word, prior in shares.items():
            ending = ending_of(word, size)
            share = (closings[ending] + PRIOR_CLAUSES * prior) / (times[ending] + PRIOR_CLAUSES)
            shares[word] = share
            if times[ending] >= RAREST_ENDING:
                affinities[ending, END] = math.log(share / usual)
                affinities[ending, GAP] = math.log((1 - share) / (1 - usual))
    return affinities
