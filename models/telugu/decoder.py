"""Beam search through a joint n-gram model of Latin letters and the Telugu sounds they spell."""

import math
from bisect import bisect_left

import numpy as np

from models.languages.tables import END, Arrays
from models.telugu.foresight import Foresight, letter_numbers

Option = tuple[float, int]
"""What the foresight charges for a pair, in nats, and the pair's number."""

BEAM_SIZE, BEAM_NATS = 6, 8.0
FORESIGHT_WEIGHT = 0.5
UNFORESEEN_NATS = 6.0
"""A pair that the foresight finds this much less likely than the best is not tried."""
WORD_START = 1


class Decoder:
    """Proposes readings of a romanized word.

    A pair is one letter with the zero to two sounds that it spells. The n-grams of pairs form
    a trie whose nodes are the search's states, with each node's children side by side.
    """

    def __init__(self, arrays: Arrays) -> None:
        pairs: list[str] = arrays["pairs"].tolist()
        self._sounds = [pair[1:] for pair in pairs]
        self._end = pairs.index(END)
        self._pair = arrays["node_pair"].data
        self._cost = arrays["node_cost"].data
        self._backoff_cost = arrays["node_backoff_cost"].data
        self._shorter = arrays["node_shorter"].data
        self._children = arrays["node_children_starts"].data
        self._nats = float(arrays["nats_per_step"])
        self._foresight = Foresight(arrays)
        chunks = self._foresight.chunks
        self._pair_numbers = np.zeros((26, len(chunks)), np.int32)
        for number, pair in enumerate(pairs):
            if pair[0].isalpha():
                self._pair_numbers[ord(pair[0]) - ord("a"), chunks[pair[1:]]] = number
        self._impossible = np.where(self._pair_numbers, 0, -np.inf).astype(np.float32)

    def readings(self, word: str) -> dict[str, tuple[float, float]]:
        """The likeliest sounds for a word of the letters a to z, best first.

        Each has its cost, and the part of that which the foresight charged.
        """
        pair_of, children, shorter = self._pair, self._children, self._shorter
        cost_of, backoff_of, nats = self._cost, self._backoff_cost, self._nats
        beam = [(0.0, "", WORD_START, 0.0)]
        for options in self._options(word):
            extended = []
            limit = math.inf
            for cost, sounds, start, foreseen in beam:
                for charge, pair in options:
                    if cost + charge > limit:
                        break
                    state, steps = start, 0
                    while True:  # ends at the root, which has every pair
                        last = children[state + 1]
                        node = bisect_left(pair_of, pair, children[state], last)
                        if node < last and pair_of[node] == pair:
                            break
                        steps += backoff_of[state]
                        state = shorter[state]
                    total = cost + charge + (steps + cost_of[node]) * nats
                    if total <= limit:
                        spelt = sounds + self._sounds[pair]
                        extended.append((total, spelt, node, foreseen + charge))
                        if total + BEAM_NATS < limit:
                            limit = total + BEAM_NATS
            extended.sort()
            beam = extended[:BEAM_SIZE]
            while beam[-1][0] > limit:
                beam.pop()
        readings: dict[str, tuple[float, float]] = {}
        for cost, sounds, _, foreseen in beam:
            if sounds:
                readings.setdefault(sounds, (cost, foreseen))
        return readings

    def _options(self, word: str) -> list[list[Option]]:
        """The pairs worth trying for each letter, likeliest first, and then the word's end."""
        letters = letter_numbers(word)
        scores = self._foresight.scores(word) + self._impossible.take(letters, 0)
        costs = scores.max(axis=1, keepdims=True) - scores
        tried = (costs < UNFORESEEN_NATS).ravel().nonzero()[0]
        pairs = self._pair_numbers.take(letters, 0).take(tried).tolist()
        options: list[list[Option]] = [[] for _ in word]
        width = costs.shape[1]
        for cost, place, pair in sorted(
            zip(costs.take(tried).tolist(), tried.tolist(), pairs, strict=True)
        ):
            options[place // width].append((cost * FORESIGHT_WEIGHT, pair))
        return [*options, [(0.0, self._end)]]
