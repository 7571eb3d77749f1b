"""Chooses the Telugu spelling of romanized words."""

import re
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from rapidfuzz.distance.Levenshtein import distance

from models.languages.tables import END, Arrays, LetterModel, WordTable
from models.telugu.decoder import Decoder
from models.telugu.script import USUAL_LETTERS, from_sounds

Choices = tuple[tuple[float, str], ...]
"""A word's best readings as (score, sounds), best first."""

COUNT_COLUMNS = ("wikipedia", "news", "spoken", "listed")
BEAMS = ((8, 7.0), (24, 11.0))
"""Size and depth in nats. The wide search runs only when the narrow one finds no known word."""
CHOICES_KEPT = 3
CLOSE_NATS = 4.0
LATER_ENTRY_NATS = 1.5

_CAREFUL_LETTERS = str.maketrans(USUAL_LETTERS | {"ఆ": "aa", "ఈ": "ii", "ఊ": "uu"})
_REPEAT = re.compile(r"(.)(?=\1)")


class Speller:
    """The chat lexicon answers first. Other words are decoded and their readings rescored."""

    def __init__(self, arrays: Arrays) -> None:
        self._decoder = Decoder(arrays)
        self._counts = WordTable(arrays, "counts")
        self._neighbours = WordTable(arrays, "neighbours")
        self._letters = LetterModel(arrays, "letters")
        self._weights = arrays["weights"]
        self._context_weight = float(arrays["context_weight"])
        entries = arrays["lexicon"].tobytes().decode().splitlines()
        self._lexicon = dict(entry.split(" ", 1) for entry in entries)
        self.choices = lru_cache(maxsize=20_000)(self._find_choices)

    def spell(self, words: Sequence[str]) -> list[str]:
        """Telugu script for the words of a sentence, in the letters a to z."""
        return self.best_path([self.choices(word) for word in words], self._context_weight)

    def best_path(self, sentence: Sequence[Choices], context_weight: float) -> list[str]:
        """Pick one reading of each word, favouring those that are often seen side by side."""
        sentence = [*sentence, ((0.0, END),)]
        scores, previous = [0.0], [""]
        back_pointers = []
        for choices in sentence:
            best = [
                max(
                    (so_far + score + context_weight * self._affinity(before, sounds), place)
                    for place, (so_far, before) in enumerate(zip(scores, previous, strict=True))
                )
                for score, sounds in choices
            ]
            scores, previous = [total for total, _ in best], [sounds for _, sounds in choices]
            back_pointers.append([place for _, place in best])
        place, path = 0, []
        for choices, pointers in zip(sentence[::-1], back_pointers[::-1], strict=True):
            path.append(from_sounds(choices[place][1]))
            place = pointers[place]
        return path[:0:-1]

    def features(self, word: str) -> tuple[list[str], np.ndarray]:
        """The word's readings, and for each a row of the evidence that the weights combine."""
        for beam in BEAMS:
            readings = self._decoder.readings(word, *beam)
            counted = [self._counts.get(sounds) for sounds in readings]
            if any(counted):
                break
        if not readings:
            return [], np.empty((0, len(self._weights)))
        letter_scores = self._letters.log_probabilities(list(readings))[:, 0].tolist()
        typed = _regular(word)
        typed_outline = _outline(typed)
        rows = []
        for (sounds, cost), letter_score, counts in zip(
            readings.items(), letter_scores, counted, strict=True
        ):
            careful = _regular(sounds.translate(_CAREFUL_LETTERS))
            edits = distance(typed, careful), distance(typed_outline, _outline(careful))
            counts = counts or [0.0] * len(COUNT_COLUMNS)
            known = [count > 0 for count in counts]
            rows.append([-cost, letter_score, len(sounds), *edits, any(known), *known, *counts])
        return list(readings), np.array(rows)

    def _find_choices(self, word: str) -> Choices:
        if word in self._lexicon:
            entries = enumerate(self._lexicon[word].split())
            return tuple((-LATER_ENTRY_NATS * rank, sounds) for rank, sounds in entries)
        readings, features = self.features(word)
        ranked = sorted(zip((features @ self._weights).tolist(), readings, strict=True))[::-1]
        close = [choice for choice in ranked if choice[0] > ranked[0][0] - CLOSE_NATS]
        return tuple(close[:CHOICES_KEPT]) or ((0.0, word),)

    def _affinity(self, before: str, after: str) -> float:
        row = self._neighbours.get(f"{before} {after}")
        return row[0] if row else 0.0


def _regular(letters: str) -> str:
    return letters.replace("ee", "ii").replace("oo", "uu").replace("w", "v").replace("m", "n")


def _outline(letters: str) -> str:
    """What is left without the things that people type at will: h, and doubled letters."""
    return _REPEAT.sub("", letters.replace("h", ""))
