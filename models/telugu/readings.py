"""Proposes the readings of a romanized word, and gathers the evidence for each."""

import re
from typing import NamedTuple, cast
from zlib import crc32

import numpy as np
from rapidfuzz.distance.Levenshtein import distance, editops

from models.languages.tables import Arrays, LetterModel, WordTable
from models.telugu.decoder import Decoder
from models.telugu.script import USUAL_LETTERS
from models.telugu.skeletons import Skeletons, slips, typed_skeletons

COUNT_COLUMNS = ("wikipedia", "news", "web", "spoken", "listed", "chat")
UNKNOWN_NATS = 4.0
"""How far behind the decoder's best a reading may be, unless it is a known word."""
SHORTEST_WITH_SLIP = 4
SHORTEST_STEM, LONGEST_ENDING = 5, 6
STEMS_TRIED = 3
CLUE_KINDS = 8192

_POSTPOSITIONS = {"lo": "లఓ", "ki": "కఇ", "ku": "కఉ", "tho": "తఓ", "ni": "నఇ", "ga": "గఆ"}
_WITH_POSTPOSITION = re.compile(f"(.{{4,}})({'|'.join(_POSTPOSITIONS)})")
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
        costs = self._decoder.readings(word)
        least, foreseen = next(iter(costs.values()), (0.0, 0.0))
        counted = {}
        for sounds, (cost, _) in costs.items():
            counts = self._counts.get(sounds)
            if counts or cost < least + UNKNOWN_NATS:
                counted[sounds] = counts
        decoded_known = any(counted.values())
        skeletons = typed_skeletons(word)
        known = self._skeletons.closest(word, skeletons)
        any_known = decoded_known or bool(known)
        if not any_known and (parts := _WITH_POSTPOSITION.fullmatch(word)):
            stems = self._skeletons.closest(parts[1], typed_skeletons(parts[1]))
            known = [stem + _POSTPOSITIONS[parts[2]] for stem in stems[:STEMS_TRIED]]
        if not any_known and not known and len(skeletons[0]) >= SHORTEST_WITH_SLIP:
            known = self._skeletons.closest(word, slips(skeletons[0]))
        counted |= {sounds: self._counts.get(sounds) for sounds in known if sounds not in counted}
        if not counted:
            return Readings([], np.empty(0), [])

        letter_scores = self._letters.log_probabilities(list(counted))[:, 0].tolist()
        likeliest = max(letter_scores)
        commonest = max(max(counts or _UNCOUNTED) for counts in counted.values())
        outline = _typed_outline(word)
        shared = (len(word), least / len(word), any_known, decoded_known)
        measures: list[float] = []
        clues = []
        for (sounds, counts), letter_score in zip(counted.items(), letter_scores, strict=True):
            own_outline = _outline(sounds)
            added = len(own_outline) - len(outline)
            edits = distance(outline, own_outline)
            cost, charge = costs.get(sounds, (least, foreseen))
            measures += shared
            measures += (sounds in costs, cost - least, charge - foreseen)
            measures += (letter_score - likeliest, letter_score / len(sounds))
            measures += (len(sounds) - len(word), added, edits, edits - added)
            if counts:
                measures += (0, 0, *counts, *map(bool, counts), 1, max(counts) - commonest)
            else:
                measures += (*self._known_stem(sounds), *_UNCOUNTED, *_UNCOUNTED, 0, -commonest)
            clues.append(_clues(word, sounds))
        return Readings(
            list(counted), np.array(measures, np.float32).reshape(len(clues), -1), clues
        )

    def _known_stem(self, sounds: str) -> tuple[int, float]:
        """How many sounds follow the longest known word that this starts with, and its count."""
        for ending in range(2, min(LONGEST_ENDING, len(sounds) - SHORTEST_STEM) + 1):
            if counts := self._counts.get(sounds[:-ending]):
                return ending, max(counts)
        return 0, 0.0


def _outline(sounds: str) -> str:
    """The usual letters, without what people type at will: h, and doubled letters."""
    return _REPEAT.sub("", sounds.translate(_BARE_LETTERS))


def _typed_outline(word: str) -> str:
    return _REPEAT.sub("", word.replace("ee", "i").replace("oo", "u").translate(_BARE_TYPING))


def _clues(word: str, sounds: str) -> list[int]:
    careful = sounds.translate(_CAREFUL_LETTERS)
    clues = [f"{word[-2:]} {sounds[-2:]}", sounds[-4:], f"{word[:2]}^{sounds[:2]}"]
    steps = cast("list[tuple[str, int, int]]", editops(word, careful).as_list())
    for edit, typed, meant in steps:
        before = "" if edit == "insert" else word[typed]
        after = "" if edit == "delete" else careful[meant]
        change = f"{before}>{after}"
        clues += [change, f"{word[typed - 1 : typed]}{change}{word[typed : typed + 1]}"]
    return [crc32(clue.encode()) % CLUE_KINDS for clue in clues]
