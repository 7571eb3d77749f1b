"""The Telugu reader: linear models over sounds, one for printed dialogue and two for chat."""

import json
from collections.abc import Sequence

import numpy as np

from models.humor.cascade import TRAINED, Reading, Turn
from models.humor.linear import LinearModel
from models.humor.telugu_features import bags_of
from models.results import Sensitivity
from models.safety import is_sombre

WEIGHTS = TRAINED / "telugu.safetensors"
CUTS = TRAINED / "telugu.json"

LONGEST_TAGGED = 50
"""In words. Longer messages are lyrics and speeches, whose many words add up to false certainty."""
NEARLY_GRAVE = -2.4
"""A logit from which a message gets no laugh, though it starts no quiet spell."""

MIXES = {
    "printed": (1, 0.8, 0.2, 0.5, 0.3, 0.3),
    "story": (1, 0.8, 0.4, 0.5, 0, 0.5),
    "chat": (0.5, 0.5, 0, 1, 0.5, 0.7),
    "comment": (1, 0.8, 0.2, 0.5, 0.3, 0.3),
    "hurtful": (0, 0, 0, 1, 0.6, 0),
    "grave": (0, 0, 0, 1, 0.6, 0),
}
"""Each output's weight for each bag of features. "printed" tells the magazine's style from chat's,
and the next three tell jokes from stories, from plain chat and from public comments."""
_SHARES = np.array([np.array(mix) / sum(mix) for mix in MIXES.values()]).T


def funny_probability(logits: np.ndarray) -> np.ndarray:
    """In print a joke must beat stories; in chat, both other rivals."""
    printed, story, chat, comment = np.exp(-logits.T[:4])
    return (1 / (1 + story) + printed / (1 + chat + comment)) / (1 + printed)


def may_tag(words: Sequence[str], logits: np.ndarray) -> bool:
    """Whether the reader's own guards let a message through."""
    hurtful, grave = logits[-2:]
    if hurtful > 0 or grave > NEARLY_GRAVE or len(words) > LONGEST_TAGGED:
        return False
    return not is_sombre(" ".join(words))


class TeluguReader:
    """Reads Telugu, whichever script it was typed in."""

    def __init__(self) -> None:
        self._model = LinearModel(WEIGHTS)
        self._cuts: dict[Sensitivity, float] = json.loads(CUTS.read_bytes())

    def read(self, turns: Sequence[Turn]) -> list[Reading]:
        """One reading per turn."""
        return [self._reading(turn) for turn in turns]

    def _reading(self, turn: Turn) -> Reading:
        context = [words for words in turn.context() if words]
        logits = self._logits(turn.words, context)
        score = float(funny_probability(logits))
        hurtful, grave = (logits[-2:] > 0).tolist()
        reached = frozenset(name for name, cut in self._cuts.items() if score >= cut)
        # A joke lifts the score of whatever follows it, but only the punchline raises it.
        if reached and may_tag(turn.words, logits) and score > self._score_so_far(context):
            return Reading(score, hurtful, grave, reached)
        return Reading(score, hurtful, grave)

    def _score_so_far(self, context: list[list[str]]) -> float:
        return float(funny_probability(self._logits(context[-1], context[:-1]))) if context else 0

    def _logits(self, words: list[str], context: list[list[str]]) -> np.ndarray:
        by_bag = [self._model.logits(bag) for bag in bags_of(words, context)]
        return (_SHARES * by_bag).sum(axis=0)
