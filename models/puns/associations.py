"""AmbiPun's first two stages: words related to a definition, and context words for those."""

from pathlib import Path

import numpy as np
from safetensors.numpy import load_file

TABLE = Path(__file__).with_name("trained") / "associations.safetensors"
RELATED_WORDS = 5
MAX_SENSES = 6


def quantize(unit_vectors: np.ndarray) -> np.ndarray:
    """Unit vectors as bytes. No component of a sentence vector comes near 0.3."""
    return np.clip(np.round(unit_vectors * 400), -127, 127).astype(np.int8)


def dequantize(stored: np.ndarray) -> np.ndarray:
    """The inverse of `quantize`."""
    return stored.astype(np.float32) / 400


class Associations:
    """Common words, each with a vector of its main definition and its context words."""

    def __init__(self) -> None:
        self._tables = load_file(TABLE)
        self._words = self._tables["words"].tobytes().decode().split("\n")
        self._rows = {word: row for row, word in enumerate(self._words)}
        self._vectors = dequantize(self._tables.pop("vectors"))

    def related(self, definition: np.ndarray, pun_word: str) -> list[str]:
        """The reverse dictionary: the words that a definition describes, plain ones preferred."""
        scores = self._vectors @ definition - 0.03 * np.log(self._tables["sense_counts"])
        nearest = (self._words[row] for row in np.argsort(-scores)[:40])
        return [word for word in nearest if pun_word not in word][:RELATED_WORDS]

    def context(self, word: str, method: str) -> list[str]:
        """Up to ten words that occur with `word` ("extractive") or like it ("similarity")."""
        return [self._words[row] for row in self._tables[method][self._rows[word]] if row >= 0]

    def is_unambiguous(self, word: str) -> bool:
        """Whether `word` is common and has few enough senses to set a context."""
        return word in self._rows and self._tables["sense_counts"][self._rows[word]] <= MAX_SENSES
