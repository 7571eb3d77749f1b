"""Beam search through a joint n-gram model of Latin letters and the Telugu sounds they spell."""

from bisect import bisect_left
from functools import lru_cache

from models.telugu.tables import END, Arrays

Arc = tuple[float, str, int]
"""A cost in nats, the sounds spelt, and the state that follows."""

BEAM_SIZE = 16
BEAM_NATS = 9.0
ROOT, WORD_START = 0, 1


class Decoder:
    """Proposes readings of a romanized word.

    A pair is one letter with the zero to three sounds that it spells. The n-grams of pairs form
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
        self._arcs = lru_cache(maxsize=20_000)(self._find_arcs)

    def readings(self, word: str) -> dict[str, float]:
        """The likeliest sounds for a word of the letters a to z, with their costs, best first."""
        beam: list[Arc] = [(0.0, "", WORD_START)]
        for letter in word:
            extended: list[Arc] = []
            limit = float("inf")
            for cost, sounds, state in beam:
                for step, more, following in self._arcs(state, letter):
                    total = cost + step
                    if total > limit:
                        break
                    if total + BEAM_NATS < limit:
                        limit = total + BEAM_NATS
                    extended.append((total, sounds + more, following))
            extended.sort()
            beam = [entry for entry in extended[:BEAM_SIZE] if entry[0] <= limit]
        ended = [(cost + self._arcs(state, END)[0][0], sounds) for cost, sounds, state in beam]
        readings: dict[str, float] = {}
        for cost, sounds in sorted(ended):
            if sounds:
                readings.setdefault(sounds, cost)
        return readings

    def _find_arcs(self, state: int, letter: str) -> list[Arc]:
        """The cheapest ways to read a letter in a state, cheapest first."""
        first_pair, last_pair = self._pairs_of[letter]
        last = self._children[state + 1]
        node = bisect_left(self._pair, first_pair, self._children[state], last)
        arcs: list[Arc] = []
        seen = set()
        while node < last and self._pair[node] < last_pair:
            sounds = self._sounds[self._pair[node]]
            seen.add(sounds)
            following = node
            while self._children[following] == self._children[following + 1] and following:
                following = self._shorter[following]
            arcs.append((self._cost[node] * self._nats, sounds, following))
            node += 1
        if state != ROOT:
            backoff = self._backoff_cost[state] * self._nats
            arcs += [
                (cost + backoff, sounds, following)
                for cost, sounds, following in self._arcs(self._shorter[state], letter)
                if sounds not in seen
            ]
        arcs.sort()
        limit = arcs[0][0] + BEAM_NATS
        return [arc for arc in arcs[:BEAM_SIZE] if arc[0] <= limit]
