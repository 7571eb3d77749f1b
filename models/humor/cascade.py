"""One language's two-stage reader: a linear model clears most messages, a transformer the rest."""

import json
import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from models.humor.linear import LinearModel, word_features
from models.humor.text import encoder_input
from models.results import Sensitivity
from models.runtime import Runtime
from models.runtime.recipes import ROBERTA, FineTuned

TRAINED = Path(__file__).with_name("trained")
FULL_LENGTH, BREVITY_WEIGHT = 16, 1.5


class Turn(NamedTuple):
    """A message's words, and its context's, which are worked out only if they are needed."""

    words: list[str]
    context: Callable[[], list[list[str]]]
    needs_score: Callable[[], bool] = lambda: True
    """False spares the transformer a message that seems funny, but can get no tag."""


@dataclass(frozen=True)
class Reading:
    """What the models make of one message, before the word-list guards."""

    score: float
    hurtful: bool = False
    grave: bool = False
    tagged_at: frozenset[Sensitivity] = frozenset()


@dataclass(frozen=True)
class Calibration:
    """Cuts and scales fitted on messages that the models did not train on."""

    gate_funny: float
    gate_grave: float
    """A message under both gate logits is cleared without the transformer."""
    scale: float
    gate_scale: float
    shift: float
    """These turn the two stages' humor logits into a probability."""
    hurtful: float
    sombre: float
    grave: float
    """Over `sombre`, the grave logit stops a tag; over `grave`, it starts a quiet spell."""
    cuts: dict[Sensitivity, float]


@dataclass(frozen=True)
class CascadeFiles:
    """What one language's reader is made of."""

    features: Callable[[Sequence[str]], Iterable[str]]
    gate: Path
    recipe: FineTuned
    calibration: Path


ENGLISH = CascadeFiles(
    word_features,
    TRAINED / "english_gate.safetensors",
    FineTuned(ROBERTA, TRAINED / "english.safetensors"),
    TRAINED / "english.json",
)


def sigmoid(logit: float) -> float:
    """A logit as a probability."""
    return float(1 + np.tanh(logit / 2)) / 2


def screening_logit(funny: float, word_count: int) -> float:
    """The first stage's humor logit, discounted where it rests on few words and so is noisy."""
    return funny + BREVITY_WEIGHT * math.log(min(word_count, FULL_LENGTH) / FULL_LENGTH)


class Cascade:
    """Reads messages of one language."""

    def __init__(self, files: CascadeFiles, runtime: Runtime) -> None:
        self._features = files.features
        self._gate = LinearModel(files.gate)
        self._classifier = runtime.classifier(files.recipe)
        self._calibration = Calibration(**json.loads(files.calibration.read_bytes()))

    def read(self, turns: Sequence[Turn]) -> list[Reading]:
        """One reading per turn. Those that pass the first stage go on in one batch."""
        fitted = self._calibration
        gates = [self._gate.logits(self._features(turn.words)) for turn in turns]
        readings, doubtful = [], []
        for index, (turn, (funny, grave)) in enumerate(zip(turns, gates, strict=True)):
            screened = screening_logit(funny, len(turn.words))
            readings.append(Reading(sigmoid(screened)))
            if grave > fitted.gate_grave or (screened > fitted.gate_funny and turn.needs_score()):
                doubtful.append(index)
        if doubtful:
            inputs = [encoder_input(turns[i].words, turns[i].context()) for i in doubtful]
            for index, logits in zip(doubtful, self._classifier.logits(inputs), strict=True):
                readings[index] = self._reading(gates[index][0], *logits)
        return readings

    def _reading(self, gate: float, funny: float, hurtful: float, grave: float) -> Reading:
        fitted = self._calibration
        score = sigmoid(fitted.scale * funny + fitted.gate_scale * gate + fitted.shift)
        cuts = fitted.cuts if grave <= fitted.sombre else {}
        return Reading(
            score,
            hurtful=bool(hurtful > fitted.hurtful),
            grave=bool(grave > fitted.grave),
            tagged_at=frozenset(name for name, cut in cuts.items() if score >= cut),
        )
