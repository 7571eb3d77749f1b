"""Scores how likely a sentence is to be a real pun, and how funny."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from models.runtime import Runtime
from models.runtime.recipes import ROBERTA, FineTuned

RANKER = FineTuned(ROBERTA, Path(__file__).with_name("trained") / "ranker.safetensors")
FUNNINESS_WEIGHT = 0.5


def ranker_input(word: str, text: str) -> str:
    """The ranker is told which word should carry two meanings."""
    return f"{word}: {text}"


def rank(runtime: Runtime, candidates: Sequence[tuple[str, str]]) -> list[float]:
    """A score from 0 to 1 for each pair of pun word and sentence."""
    if not candidates:
        return []
    logits = runtime.classifier(RANKER).logits([ranker_input(*pair) for pair in candidates])
    is_pun, is_funny = (1 / (1 + np.exp(-logits))).T
    return (is_pun * (1 - FUNNINESS_WEIGHT * (1 - is_funny))).tolist()
