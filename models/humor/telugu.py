"""The Telugu reader: linear models over sounds, of which a joke has to convince three."""

import json
from collections.abc import Sequence

import numpy as np

from models.humor.cascade import TRAINED, Reading, Turn, sigmoid
from models.humor.linear import LinearModel
from models.humor.telugu_features import bags_of
from models.results import Sensitivity

WEIGHTS = TRAINED / "telugu.safetensors"
CUTS = TRAINED / "telugu.json"

MIXES = {
    "story": (1, 0.8, 0.4, 0.5, 0, 0.5),
    "chat": (0.5, 0.5, 0, 1, 0.5, 0.7),
    "comment": (1, 0.8, 0.2, 0.5, 0.3, 0.3),
    "hurtful": (0, 0, 0, 1, 0.6, 0),
    "grave": (0, 0, 0, 1, 0.6, 0),
}
"""Each output's weight for each bag of features. The first three tell jokes from their namesake."""
_SHARES = np.array([np.array(mix) / sum(mix) for mix in MIXES.values()]).T


def funny_logit(against_rivals: np.ndarray) -> np.ndarray:
    """The log odds of a joke, from its log odds against each other kind of text (the last axis)."""
    return -np.logaddexp.reduce(-against_rivals, axis=-1)


class TeluguReader:
    """Reads Telugu, whichever script it was typed in."""

    def __init__(self) -> None:
        self._model = LinearModel(WEIGHTS)
        self._cuts: dict[Sensitivity, float] = json.loads(CUTS.read_bytes())

    def read(self, turns: Sequence[Turn]) -> list[Reading]:
        """One reading per turn."""
        return [self._reading(turn) for turn in turns]

    def _reading(self, turn: Turn) -> Reading:
        by_bag = [self._model.logits(bag) for bag in bags_of(turn.words, turn.context())]
        *against_rivals, hurtful, grave = (_SHARES * by_bag).sum(axis=0)
        score = sigmoid(float(funny_logit(np.array(against_rivals))))
        return Reading(
            score,
            hurtful=bool(hurtful > 0),
            grave=bool(grave > 0),
            tagged_at=frozenset(name for name, cut in self._cuts.items() if score >= cut),
        )
