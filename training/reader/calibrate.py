"""Fits each language's cuts on the tuning sets, which no network trains on."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import typer
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

from models.humor.calibration import FILE_NAME
from models.humor.inputs import OUTPUTS
from models.humor.reader import Reader
from models.languages import PACK_OF
from models.options import ModelOptions
from models.results import CONTEXT_TURNS, Gist, Utterance
from models.runtime import Runtime
from training.reader.chats import Chat, read_chats

TUNING = Path(__file__).with_name("tuning")
BLEND = {"funny": 0.75, "laughed": 0.25}
# The share of plain turns that may reach the bar: on the bot's own reading, and after a laugh.
PLAIN_TURNS_OVER = {
    "en": {"low": (0.005, 0.15), "normal": (0.019, 0.3), "high": (0.04, 0.4)},
    "te": {"low": (0.008, 0.15), "normal": (0.024, 0.3), "high": (0.05, 0.4)},
}
GRAVE_BARRED = {"en": 0.9965, "te": 0.995}
GRAVE_PAUSING = {"en": 0.83, "te": 0.9}
INSULTS_BARRED = 0.93
ANSWER_LOGIT = 0.5


@dataclass(frozen=True)
class Logits:
    rows: np.ndarray
    labels: np.ndarray

    def __getitem__(self, output: str) -> np.ndarray:
        return self.rows[:, OUTPUTS.index(output)]

    def labelled(self, label: str) -> "Logits":
        return Logits(self.rows[self.labels == label], self.labels[self.labels == label])


def logits_of(chats: Iterable[Chat], reader: Reader) -> Logits:
    utterances, labels = [], []
    for chat in chats:
        gists: list[Gist] = []
        for line in chat:
            utterances.append(
                Utterance(line.text, tuple(gists[-CONTEXT_TURNS:]), Gist(line.speaker))
            )
            gists.append(utterances[-1].gist)
            labels.append(line.label or "")
    found = reader.outputs(utterances)
    is_read = np.array([bool(text) for _, text, _, _ in found])
    return Logits(np.array([row for _, _, row, _ in found])[is_read], np.array(labels)[is_read])


def tuning(name: str) -> list[Chat]:
    return list(read_chats(*sorted(TUNING.glob(f"{name}*.txt"))))


def fitted(language: str, reader: Reader) -> dict[str, object]:
    chats, grave, insults = (
        logits_of(tuning(f"{language}_{name}"), reader) for name in ("chats", "grave", "insults")
    )
    grave = grave.labelled("G")  # Some follow a plain question.
    blend = np.array([BLEND.get(name, 0) for name in OUTPUTS])
    jokes, plain = (chats.labelled(label).rows @ blend for label in "FP")
    line = LogisticRegression(class_weight="balanced").fit(
        np.r_[jokes, plain][:, None], np.r_[np.ones(len(jokes)), np.zeros(len(plain))]
    )
    scale, shift = line.coef_.item(), line.intercept_.item()
    plain_scores = expit(scale * plain + shift)
    cuts = {
        level: np.quantile(plain_scores, 1 - np.array(shares)).round(4).tolist()
        for level, shares in PLAIN_TURNS_OVER[language].items()
    }
    return {
        "weights": (scale * blend).round(4).tolist(),
        "shift": round(shift, 4),
        "cuts": cuts,
        "sad": _catching(grave["sad"], GRAVE_BARRED[language]),
        "grave": _catching(grave["grave"], GRAVE_PAUSING[language]),
        "hurtful": _catching(insults["hurtful"], INSULTS_BARRED),
        "sympathy": ANSWER_LOGIT,
        "objection": ANSWER_LOGIT,
    }


def _catching(logits: np.ndarray, share: float) -> float:
    return round(float(np.quantile(logits, 1 - share)), 3)


def main() -> None:
    """Write each pack's cuts."""
    reader = Reader(Runtime(ModelOptions()))
    for language in PLAIN_TURNS_OVER:
        text = json.dumps(fitted(language, reader))
        (PACK_OF[language].folder / FILE_NAME).write_text(f"{text}\n", encoding="utf-8")


if __name__ == "__main__":
    typer.run(main)
