"""Fits each language's cuts on the tuning sets, which no network trains on."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import typer
from scipy.special import expit

from models.humor.calibration import FILE_NAME
from models.humor.inputs import OUTPUTS
from models.humor.reader import Reader
from models.languages import PACK_OF
from models.options import ModelOptions
from models.results import CONTEXT_TURNS, Gist, Utterance
from models.runtime import Runtime
from training.corpora import DataFolder
from training.reader.chats import Chat, read_chats

TUNING = Path(__file__).with_name("tuning")


@dataclass(frozen=True)
class Logits:
    rows: np.ndarray
    labels: np.ndarray

    def __getitem__(self, output: str) -> np.ndarray:
        return self.rows[:, OUTPUTS.index(output)]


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


def main(data: DataFolder) -> None:
    """Write each pack's cuts."""
