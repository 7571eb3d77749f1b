"""Fits a cascade's cuts and scales on tuning messages that its models did not train on."""

import json
from collections.abc import Sequence
from dataclasses import asdict

import numpy as np
from sklearn.linear_model import LogisticRegression

from models.humor.cascade import Calibration, CascadeFiles
from models.humor.detector import normalized_words
from models.humor.linear import LinearModel
from models.humor.text import encoder_input
from models.options import ModelOptions
from models.results import Language, Sensitivity
from models.runtime import Runtime
from training.humor.messages import Message

FALSE_TAG_RATES: dict[Sensitivity, float] = {"low": 0.0005, "normal": 0.003, "high": 0.015}
JOKES_LOST_AT_GATE = 0.04
CHAT_JOKES_LOST_AT_GATE = 0.25
CHAT_CHECKED_FOR_GRAVE = 0.03
JOKES_LOST_AS_HURTFUL = 0.03
JOKES_LOST_AS_SOMBRE = 0.09
CHAT_TAKEN_AS_GRAVE = 0.002


class Outputs:
    """Both stages' logits for some messages, and the targets, NaN where unknown."""

    def __init__(
        self, files: CascadeFiles, language: Language, messages: Sequence[Message]
    ) -> None:
        parsed = [(m, words) for m in messages if (words := normalized_words(m.text, language))]
        gate = LinearModel(files.gate)
        self.gate = np.array([gate.logits(files.features(words)) for _, words in parsed])
        self.targets = np.array([(m.funny, m.hurtful, m.grave) for m, _ in parsed], dtype=float)
        inputs = [
            encoder_input(words, [normalized_words(turn, language) for turn in message.context])
            for message, words in parsed
        ]
        self.logits = Runtime(ModelOptions()).classifier(files.recipe).logits(inputs)
        self.humor = np.stack([self.logits[:, 0], self.gate[:, 0]], axis=1)


def calibrate(files: CascadeFiles, rated: Outputs, threads: Outputs, chat: Outputs) -> None:
    """`rated` sets the probability scale, `threads` the first stage, and `chat` the cuts."""
    funny, hurtful, _ = rated.targets.T
    platt = LogisticRegression(class_weight="balanced").fit(rated.humor, funny)
    gate_funny = min(
        np.quantile(rated.gate[funny == 1, 0], JOKES_LOST_AT_GATE),
        np.quantile(threads.gate[threads.targets[:, 0] == 1, 0], CHAT_JOKES_LOST_AT_GATE),
    )
    chat_scores = platt.predict_proba(chat.humor)[:, 1] * (chat.gate[:, 0] > gate_funny)
    clean_jokes = (funny == 1) & (hurtful < 0.5)
    fitted = Calibration(
        gate_funny=float(gate_funny),
        gate_grave=float(np.quantile(chat.gate[:, 1], 1 - CHAT_CHECKED_FOR_GRAVE)),
        scale=float(platt.coef_[0, 0]),
        gate_scale=float(platt.coef_[0, 1]),
        shift=float(platt.intercept_[0]),
        hurtful=float(np.quantile(rated.logits[clean_jokes, 1], 1 - JOKES_LOST_AS_HURTFUL)),
        sombre=float(np.quantile(rated.logits[clean_jokes, 2], 1 - JOKES_LOST_AS_SOMBRE)),
        grave=float(np.quantile(chat.logits[:, 2], 1 - CHAT_TAKEN_AS_GRAVE)),
        cuts={
            name: max(0.5, float(np.quantile(chat_scores, 1 - share)))
            for name, share in FALSE_TAG_RATES.items()
        },
    )
    files.calibration.write_text(json.dumps(asdict(fitted), indent=2) + "\n", encoding="utf-8")
