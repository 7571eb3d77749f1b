"""Chooses the Telugu spelling of romanized words."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, chain

import numpy as np

from models.languages.tables import END, Arrays, WordTable
from models.telugu.readings import Proposer, Readings

Choices = tuple[tuple[float, str], ...]
"""A word's best readings as (score, sounds), best first."""

CHOICES_KEPT = 4
CLOSE_NATS = 4.0
LATER_ENTRY_NATS = 1.5


class Speller:
    """The chat lexicon answers first. A small network ranks the readings of other words."""

    def __init__(self, arrays: Arrays) -> None:
        self._proposer = Proposer(arrays)
        self._counts = WordTable(arrays, "counts")
        self._neighbours = WordTable(arrays, "neighbours")
        self._ranker = {
            name.removeprefix("ranker_"): weights.astype(np.float32)
            for name, weights in arrays.items()
            if name.startswith("ranker_")
        }
        self._context_weight = float(arrays["context_weight"])
        entries = arrays["lexicon"].tobytes().decode().splitlines()
        self._lexicon = dict(entry.split(" ", 1) for entry in entries)
        self.choices = lru_cache(maxsize=20_000)(self._find_choices)

    def commonness(self, sounds: str) -> float:
        """The logarithm of a word's highest count in any source, or zero if it is unknown."""
        return max(self._counts.get(sounds) or [0.0])

    def best_path(
        self, sentence: Sequence[Choices], context_weight: float | None = None
    ) -> list[str]:
        """The sounds of one reading of each word, favouring those often seen side by side."""
        weight = self._context_weight if context_weight is None else context_weight
        sentence = [*sentence, ((0.0, END),)]
        scores, previous = [0.0], [""]
        back_pointers = []
        for choices in sentence:
            best = [
                max(
                    (so_far + score + weight * self._affinity(before, sounds), place)
                    for place, (so_far, before) in enumerate(zip(scores, previous, strict=True))
                )
                for score, sounds in choices
            ]
            scores, previous = [total for total, _ in best], [sounds for _, sounds in choices]
            back_pointers.append([place for _, place in best])
        place, path = 0, []
        for choices, pointers in zip(sentence[::-1], back_pointers[::-1], strict=True):
            path.append(choices[place][1])
            place = pointers[place]
        return path[:0:-1]

    def _find_choices(self, word: str) -> Choices:
        if word in self._lexicon:
            entries = enumerate(self._lexicon[word].split())
            return tuple((-LATER_ENTRY_NATS * rank, sounds) for rank, sounds in entries)
        readings = self._proposer.readings(word)
        if not readings.sounds:
            return ((0.0, word),)
        ranked = sorted(zip(self._scores(readings), readings.sounds, strict=True), reverse=True)
        return tuple(each for each in ranked[:CHOICES_KEPT] if each[0] > ranked[0][0] - CLOSE_NATS)

    def _scores(self, readings: Readings) -> list[float]:
        ranker = self._ranker
        starts = [0, *accumulate(map(len, readings.clues[:-1]))]
        clues = np.add.reduceat(ranker["clues"][list(chain(*readings.clues))], starts)
        first = np.hstack([readings.measures, clues]) @ ranker["first"] + ranker["first_bias"]
        second = np.maximum(first, 0) @ ranker["second"] + ranker["second_bias"]
        scores: list[float] = (np.maximum(second, 0) @ ranker["last"]).tolist()
        return scores

    def _affinity(self, before: str, after: str) -> float:
        row = self._neighbours.get(f"{before} {after}")
        return row[0] if row else 0.0
