"""Fits a cascade's cuts and scales on tuning messages that its models did not train on."""

import json
from collections.abc import Sequence
from dataclasses import asdict

import numpy as np
from sklearn.linear_model import LogisticRegression

from models.humor.cascade import Calibration, CascadeFiles, screening_logit
from models.humor.detector import normalized_words
from models.humor.linear import LinearModel
from models.humor.text import encoder_input
from models.options import ModelOptions
from models.results import Language, Sensitivity
from models.runtime import Runtime
from training.humor.messages import Message

FALSE_TAG_RATES: dict[Sensitivity, float] = {"low": 0.0003, "normal": 0.0015, "high": 0.006}
CHAT_CHECKED_FOR_HUMOR = 0.08
CHAT_CHECKED_FOR_GRAVE = 0.01
JOKES_LOST_AS_HURTFUL = 0.02
GRAVE_PAST_THE_GUARD = 0.05
"""Of the grave messages that the word lists miss."""
JOKES_TAKEN_AS_GRAVE = 0.03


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
        self.screened = np.array(
            [
                screening_logit(self.gate[row, 0], len(words))
                for row, (_, words) in enumerate(parsed)
            ]
        )
        self.humor = np.stack([self.logits[:, 0], self.gate[:, 0]], axis=1)


def calibrate(files: CascadeFiles, rated: Outputs, grave: Outputs, chat: Outputs) -> None:
    """`rated` sets the probability scale, `grave` the guard, and `chat` the cuts."""
    funny, hurtful, _ = rated.targets.T
    platt = LogisticRegression(class_weight="balanced").fit(rated.humor, funny)
    gate_funny = np.quantile(chat.screened, 1 - CHAT_CHECKED_FOR_HUMOR)
    chat_scores = platt.predict_proba(chat.humor)[:, 1] * (chat.screened > gate_funny)
    clean_jokes = (funny == 1) & (hurtful < 0.5)
    fitted = Calibration(
        gate_funny=float(gate_funny),
        gate_grave=float(np.quantile(chat.gate[:, 1], 1 - CHAT_CHECKED_FOR_GRAVE)),
        scale=float(platt.coef_[0, 0]),
        gate_scale=float(platt.coef_[0, 1]),
        shift=float(platt.intercept_[0]),
        hurtful=float(np.quantile(rated.logits[clean_jokes, 1], 1 - JOKES_LOST_AS_HURTFUL)),
        sombre=float(np.quantile(grave.logits[:, 2], GRAVE_PAST_THE_GUARD)),
        grave=float(np.quantile(rated.logits[clean_jokes, 2], 1 - JOKES_TAKEN_AS_GRAVE)),
        cuts={
            name: float(np.quantile(chat_scores, 1 - share))
            for name, share in FALSE_TAG_RATES.items()
        },
    )
    files.calibration.write_text(json.dumps(asdict(fitted), indent=2) + "\n", encoding="utf-8")
