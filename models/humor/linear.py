"""A linear model over hashed features: the cheap first stage."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from pathlib import Path
from zlib import crc32

import numpy as np
from safetensors.numpy import load_file

BUCKETS = 2**18


def word_features(words: Sequence[str]) -> list[str]:
    """Words and word pairs, with the edges of the message marked."""
    return [*words, *map(" ".join, pairwise(["^", *words, "$"]))]


def buckets_of(features: Iterable[str]) -> list[int]:
    """The distinct rows of the weight table that the features fall in."""
    return list({crc32(feature.encode()) % BUCKETS for feature in features})


class LinearModel:
    """Logistic regressions that share one unit-length bag of features."""

    def __init__(self, path: Path) -> None:
        tensors = load_file(path)
        self._weights = tensors["weights"].astype(np.float32)
        self._bias = tensors["bias"]

    def logits(self, features: Iterable[str]) -> np.ndarray:
        """One logit per output."""
        buckets = buckets_of(features)
        return self._weights[buckets].sum(axis=0) / len(buckets) ** 0.5 + self._bias
