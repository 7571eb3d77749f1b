"""Chooses the Telugu spelling of romanized words."""

from functools import lru_cache
from itertools import accumulate, chain

import numpy as np

from models.languages.tables import Arrays, WordTable
from models.telugu import endings
from models.telugu.answers import Answers, Choices, bare, fitting, plain_reading
from models.telugu.context import GAP, Context
from models.telugu.readings import Proposer, Readings

CHOICES_KEPT = 3
CLOSE_NATS = 3.5
SHORTEST_BARED = 6
WORDS_CACHED = 10_000


class Speller:
    """A table answers for the likeliest spellings. A small network ranks the readings of others."""

    def __init__(self, arrays: Arrays) -> None:
        self._answers = Answers(arrays)
        self._proposer = Proposer(arrays)
        self._counts = WordTable(arrays, "counts")
        self._ranker = {
            name.removeprefix("ranker_"): weights.astype(np.float32)
            for name, weights in arrays.items()
            if name.startswith("ranker_")
        }
        self.best_path = Context(arrays).best_path
        self.choices = lru_cache(WORDS_CACHED)(self._find_choices)
        self.write = lru_cache(WORDS_CACHED)(lambda sounds: endings.write(sounds, self.commonness))

    def commonness(self, sounds: str) -> float:
        """The logarithm of a word's highest count in any source, or zero if it is unknown."""
        return max(self._counts.get(sounds) or [0.0])

    def ranked(self, word: str) -> Choices:
        """The choices of a word in the letters a to z, worked out without the table."""
        readings = self._proposer.readings(word)
        if len(readings.sounds) < 2:
            return ((0.0, readings.sounds[0] if readings.sounds else plain_reading(word)),)
        ranked = sorted(zip(self._scores(readings), readings.sounds, strict=True), reverse=True)
        behind = [(score - ranked[0][0], sounds) for score, sounds in ranked[:CHOICES_KEPT]]
        return tuple(each for each in behind if each[0] > -CLOSE_NATS)

    def _find_choices(self, word: str) -> Choices:
        if word == GAP:
            return ((0.0, GAP),)
        return self._answers.get(word) or self._by_bare_spelling(word) or self.ranked(word)

    def _by_bare_spelling(self, word: str) -> Choices:
        """The table's answer for the word without its optional marks, if that is a known word."""
        choices = self._answers.get(bare(word)) if len(word) >= SHORTEST_BARED else None
        return fitting(word, choices) if choices and self.commonness(choices[0][1]) else ()

    def _scores(self, readings: Readings) -> list[float]:
        ranker = self._ranker
        starts = [0, *accumulate(map(len, readings.clues[:-1]))]
        clues = np.add.reduceat(ranker["clues"].take(list(chain(*readings.clues)), 0), starts)
        inputs = np.concatenate([readings.measures, clues], axis=1)
        first = np.maximum(inputs.dot(ranker["first"]) + ranker["first_bias"], 0)
        second = np.maximum(first.dot(ranker["second"]) + ranker["second_bias"], 0)
        scores: list[float] = second.dot(ranker["last"]).tolist()
        return scores
