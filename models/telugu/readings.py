"""Proposes the readings of a romanized word, and gathers the evidence for each."""

import math
import re
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance.Levenshtein import distance, editops

from models.languages.tables import Arrays, LetterModel, WordTable, word_hash
from models.telugu.decoder import Decoder
from models.telugu.script import USUAL_LETTERS
from models.telugu.skeletons import Skeletons, slips, typed_skeletons

COUNT_COLUMNS = ("wikipedia", "news", "spoken", "listed", "chat")
BEAM = (8, 10.0)
"""Size, and depth in nats."""
LOOKED_UP = 6
"""How many known words with the same consonants join the decoder's readings."""
EDIT_COSTS = (1, 3, 3)
"""To add, remove and change a letter of what was typed: people mostly leave letters out."""
SHORTEST_WITH_SLIP = 4
SHORTEST_STEM, LONGEST_ENDING = 5, 6
CLUE_KINDS = 8192

_BARE_LETTERS = str.maketrans(
    {
        sound: letters.replace("h", "").replace("m", "n").replace("f", "p")
        for sound, letters in USUAL_LETTERS.items()
    }
    | {"య": "i"}
)
_BARE_TYPING = str.maketrans("mfwzy", "npvji", "h")
# A capital stands for what a careful typist might add: length, breath or a curled tongue.
_CAREFUL_LETTERS = str.maketrans(
    USUAL_LETTERS
    | {"ఆ": "aA", "ఈ": "iI", "ఊ": "uU", "ఏ": "eE", "ఓ": "oO", "ం": "M", "ఋ": "rR", "ఫ": "ph"}
    | {"ట": "tT", "ఠ": "thT", "డ": "dD", "ఢ": "dhD", "ణ": "nN", "ళ": "lL", "శ": "sS", "ఛ": "chH"}
)
_REPEAT = re.compile(r"(.)(?=\1)")
_UNCOUNTED = [0.0] * len(COUNT_COLUMNS)


class Readings(NamedTuple):
    """The sounds that a word may spell, with a row of measures and some clues for each."""

    sounds: list[str]
    measures: np.ndarray
    clues: list[list[int]]
    """Hashes of the ways in which the reading differs from what was typed, and of its ending."""


class Proposer:
    """Takes readings from the decoder, and from the known words with the same consonants."""

    def __init__(self, arrays: Arrays) -> None:
        self._decoder = Decoder(arrays)
        self._skeletons = Skeletons(arrays)
        self._counts = WordTable(arrays, "counts")
        self._letters = LetterModel(arrays, "letters")

    def readings(self, word: str) -> Readings:
        """The readings of a word in the letters a to z."""
        costs = self._decoder.readings(word, *BEAM)
        outline = _typed_outline(word)
        skeletons = typed_skeletons(word)
        found = [*costs, *_closest(outline, self._skeletons.words(skeletons))]
        counted = {sounds: self._counts.get(sounds) for sounds in found}
        any_known = any(counted.values())
        if not any_known and len(skeletons[0]) >= SHORTEST_WITH_SLIP:
            for sounds in _closest(outline, self._skeletons.words(slips(skeletons[0]))):
                counted[sounds] = self._counts.get(sounds)
        if not counted:
            return Readings([], np.empty(0), [])

        letter_scores = self._letters.log_probabilities(list(counted))[:, 0].tolist()
        least, likeliest = min(costs.values(), default=0.0), max(letter_scores)
        decoded_known = any(counted[sounds] for sounds in costs)
        shared = [len(word), least / len(word), any_known, decoded_known]
        rows, clues = [], []
        for (sounds, counts), letter_score in zip(counted.items(), letter_scores, strict=True):
            own_outline = _outline(sounds)
            added = len(own_outline) - len(outline)
            edits = distance(outline, own_outline)
            decoding = [sounds in costs, costs.get(sounds, least) - least]
            spelling = [letter_score - likeliest, letter_score / len(sounds)]
            shape = [len(sounds) - len(word), added, edits, edits - added]
            stem = (0, 0.0) if counts else self._known_stem(sounds)
            rows.append([*shared, *decoding, *spelling, *shape, *stem, *(counts or _UNCOUNTED)])
            clues.append(_clues(word, sounds))
        measures = np.array(rows, np.float32)
        logarithms = measures[:, -len(COUNT_COLUMNS) :]
        highest = logarithms.max(axis=1, keepdims=True)
        measures = np.hstack([measures, logarithms > 0, highest > 0, highest - highest.max()])
        return Readings(list(counted), measures, clues)

    def _known_stem(self, sounds: str) -> tuple[int, float]:
        """How many sounds follow the longest known word that this starts with, and its count."""
        for ending in range(2, min(LONGEST_ENDING, len(sounds) - SHORTEST_STEM) + 1):
            if counts := self._counts.get(sounds[:-ending]):
                return ending, max(counts)
        return 0, 0.0


def _closest(outline: str, groups: Iterable[list[str]]) -> list[str]:
    """The words most like what was typed. Of two as near, the commoner."""
    ranked = sorted(
        (distance(outline, _outline(sounds), weights=EDIT_COSTS) + math.log(rank), sounds)
        for words in groups
        for rank, sounds in enumerate(words, 1)
    )
    return [sounds for _, sounds in ranked[:LOOKED_UP]]


def _outline(sounds: str) -> str:
    """The usual letters, without what people type at will: h, and doubled letters."""
    return _REPEAT.sub("", sounds.translate(_BARE_LETTERS))


def _typed_outline(word: str) -> str:
    return _REPEAT.sub("", word.replace("ee", "i").replace("oo", "u").translate(_BARE_TYPING))


def _clues(word: str, sounds: str) -> list[int]:
    careful = sounds.translate(_CAREFUL_LETTERS)
    clues = [f"{word[-2:]} {sounds[-2:]}", sounds[-4:], f"{word[:2]}^{sounds[:2]}"]
    for step in editops(word, careful):
        edit, typed, meant = step.tag, step.src_pos, step.dest_pos
        before = "" if edit == "insert" else word[typed]
        after = "" if edit == "delete" else careful[meant]
        change = f"{before}>{after}"
        clues += [change, f"{word[typed - 1 : typed]}{change}{word[typed : typed + 1]}"]
    return [word_hash(clue) % CLUE_KINDS for clue in clues]
