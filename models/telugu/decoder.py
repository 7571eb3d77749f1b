"""Beam search through a joint n-gram model of Latin letters and the Telugu sounds they spell."""

import math
from bisect import bisect_left
from functools import lru_cache

from models.languages.tables import END, Arrays
from models.telugu.foresight import Foresight

Arc = tuple[float, str, int]
"""A cost in nats, the sounds spelt, and the state that follows."""

ARCS_KEPT = 12
FORESIGHT_WEIGHT = 0.5
ROOT, WORD_START = 0, 1


class Decoder:
    """Proposes readings of a romanized word.

    A pair is one letter with the zero to two sounds that it spells. The n-grams of pairs form
    a trie whose nodes are the search's states, with each node's children side by side.
    """

    def __init__(self, arrays: Arrays) -> None:
        pairs: list[str] = arrays["pairs"].tolist()
        self._sounds = [pair[1:] for pair in pairs]
        self._pairs_of: dict[str, tuple[int, int]] = {}
        for number, pair in enumerate(pairs):
            first, _ = self._pairs_of.get(pair[0], (number, number))
            self._pairs_of[pair[0]] = (first, number + 1)
        self._pair = arrays["node_pair"].data
        self._cost = arrays["node_cost"].data
        self._backoff_cost = arrays["node_backoff_cost"].data
        self._shorter = arrays["node_shorter"].data
        self._children = arrays["node_children"].cumsum(dtype="int32").data
        self._nats = float(arrays["nats_per_step"])
        self._foresight = Foresight(arrays)
        self._arcs = lru_cache(maxsize=30_000)(self._find_arcs)

    def readings(self, word: str, beam_size: int, beam_nats: float) -> dict[str, float]:
        """The likeliest sounds for a word of the letters a to z, with their costs, best first."""
        beam: list[Arc] = [(0.0, "", WORD_START)]
        chunks = self._foresight.chunks
        for letter, row in zip(word, self._foresight.costs(word) * FORESIGHT_WEIGHT, strict=True):
            foreseen = row.data
            extended: list[Arc] = []
            limit = math.inf
            for cost, sounds, state in beam:
                if cost > limit:
                    break
                backoff, arcs = self._arcs(state, letter)
                cost += backoff
                for step, more, following in arcs:
                    if cost + step > limit:
                        break
                    total = cost + step + foreseen[chunks[more]]
                    if total <= limit:
                        extended.append((total, sounds + more, following))
                        if total + beam_nats < limit:
                            limit = total + beam_nats
            extended.sort()
            beam = [entry for entry in extended[:beam_size] if entry[0] <= limit]
        ended = []
        for cost, sounds, state in beam:
            backoff, arcs = self._arcs(state, END)
            ended.append((cost + backoff + arcs[0][0], sounds))
        readings: dict[str, float] = {}
        for cost, sounds in sorted(ended):
            if sounds:
                readings.setdefault(sounds, cost)
        return readings

    def _find_arcs(self, state: int, letter: str) -> tuple[float, tuple[Arc, ...]]:
        """The ways to read a letter in a state, cheapest first, and a cost that they all share."""
        backoff = 0.0
        inherited: tuple[Arc, ...] = ()
        if state != ROOT:
            backoff, inherited = self._arcs(self._shorter[state], letter)
            backoff += self._backoff_cost[state] * self._nats
        first_pair, last_pair = self._pairs_of[letter]
        last = self._children[state + 1]
        first = bisect_left(self._pair, first_pair, self._children[state], last)
        if first == last or self._pair[first] >= last_pair:
            return backoff, inherited
        own = {
            self._sounds[self._pair[node]]: node
            for node in range(first, bisect_left(self._pair, last_pair, first, last))
        }
        # Own costs are stored less the back-off, so that inherited arcs need no copying.
        arcs = [arc for arc in inherited if arc[1] not in own]
        for sounds, node in own.items():
            arcs.append((self._cost[node] * self._nats - backoff, sounds, self._state_after(node)))
        arcs.sort()
        # The garbage collector need not walk a cache of tuples.
        return backoff, tuple(arcs[:ARCS_KEPT])

    def _state_after(self, node: int) -> int:
        """The longest end of an n-gram that anything follows."""
        while node != ROOT and self._children[node] == self._children[node + 1]:
            node = self._shorter[node]
        return node
