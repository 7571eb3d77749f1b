"""Builds `models/humor/trained` and each language's cuts: `python -m training.reader DATA WORK`.

Each stage leaves its result in WORK and is skipped if that is there, and training resumes.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import Annotated, Any

import numpy as np
import torch
import typer
from scipy.special import expit
from tokenizers import Tokenizer

from models.humor.inputs import OUTPUTS
from models.humor.network import TRAINED
from models.telugu import PACK as TELUGU
from training.corpora import DataFolder
from training.reader import calibrate, mixture
from training.reader.chats import Chat
from training.reader.examples import examples_of, passages_of
from training.reader.export import export
from training.reader.fitting import fit, predict
from training.reader.network import Network, Passage
from training.reader.vocabulary import BilingualEmbedding, bilingual
from training.reader.votes import write_votes

TEACHER, STUDENT = "intfloat/e5-base-v2", "intfloat/e5-small-v2"
TEACHER_FROZEN_LAYERS = 3
WRY_REPEATS = 4
"""For grief in the shape of a joke, which is what the guard misses."""
TEACHER_SHARE = 0.4
"""Of a target that has a label too."""


class Stages:
    def __init__(self, data: Path, work: Path) -> None:
        self._data, self._work = data, work
        self._rng = Random(0)
        self._english = Tokenizer.from_pretrained(TEACHER)
        self._english.no_padding()
        self._english.no_truncation()

    def teacher(self) -> Network:
        """The larger English network, which stays here."""
        network = Network(TEACHER)
        network.encoder.embeddings.requires_grad_(False)
        network.encoder.encoder.layer[:TEACHER_FROZEN_LAYERS].requires_grad_(False)
        english = self._labelled_english
        return self._trained(network, "teacher", 1e-4, lambda: self._pass(english(), self._english))

    def student(self) -> tuple[Network, Tokenizer]:
        """One pass on the labels alone, two with the teacher's, and one on Telugu grief."""
        network = Network(STUDENT)
        embeddings = network.encoder.embeddings.requires_grad_(False)

        def vocabulary() -> tuple[str, Any]:
            tokenizer, table = bilingual(STUDENT, embeddings.word_embeddings.weight)
            return tokenizer.to_str(), table

        layout, table = self._kept("vocabulary", vocabulary)
        tokenizer = Tokenizer.from_str(layout)
        embeddings.word_embeddings = BilingualEmbedding(tokenizer, table)

        def first_pass() -> list[Passage]:
            return self._pass(self._labelled_english() + self._telugu(), tokenizer)

        def later_passes() -> list[Passage]:
            unlabelled = self._taught("unlabelled", mixture.unlabelled_english(self._data))
            written = self._taught("written", mixture.written("en"))
            real: list[Passage] = [*map(examples_of, mixture.real_english(self._data))]
            self._rng.shuffle(unlabelled)
            cut = len(unlabelled) * 2 // 3
            parts = (
                unlabelled[:cut] + real,
                unlabelled[cut:] + self._rng.sample(real, len(real) // 2),
            )
            return [
                passage
                for part in parts
                for passage in self._pass(written + part + self._telugu(), tokenizer)
            ]

        def telugu_pass() -> list[Passage]:
            chats = [
                [
                    replace(e, weight=3) if e.targets[OUTPUTS.index("grave")] == 1 else e
                    for e in chat
                ]
                for chat in filter(None, self._telugu())
                if chat[-1].targets[OUTPUTS.index("grave")] == 1 or self._rng.random() < 0.4
            ]
            wry = [*map(examples_of, mixture.written("te", "wry_*"))]
            return self._pass(chats + WRY_REPEATS * wry, tokenizer)

        self._trained(network, "student-first", 2e-4, first_pass)
        self._trained(network, "student", 1.5e-4, later_passes)
        network.requires_grad_(False)  # So that the last pass cannot change how English is read.
        embeddings.word_embeddings.telugu.requires_grad_(True)
        return self._trained(network, "student-telugu", 0, telugu_pass), tokenizer

    def _labelled_english(self) -> list[Passage]:
        return [*map(examples_of, mixture.written("en") + mixture.real_english(self._data))]

    def _telugu(self) -> list[Passage]:
        return [*map(examples_of, mixture.telugu(self._data, self._rng))]

    def _pass(self, chats: Sequence[Passage], tokenizer: Tokenizer) -> list[Passage]:
        passages = passages_of(chats, tokenizer, self._rng)
        return self._rng.sample(passages, len(passages))

    def _taught(self, name: str, chats: Sequence[Chat]) -> list[Passage]:
        """The conversations, with the teacher's reading mixed into their targets."""
        whole = [examples for chat in chats if (examples := examples_of(chat))]

        def logits() -> Any:
            rows = predict(self.teacher(), passages_of(whole, self._english))
            return torch.from_numpy(np.concatenate(rows))

        opinions = expit(self._kept(f"{name}-{sum(map(len, whole))}", logits).numpy())
        opinions[:, OUTPUTS.index("laughed")] = np.nan  # Only people can say.
        rows = iter(opinions)
        return [[replace(e, targets=_mixed(e.targets, next(rows))) for e in chat] for chat in whole]

    def _trained(
        self, network: Network, name: str, rate: float, passages: Callable[[], list[Passage]]
    ) -> Network:
        def weights() -> Any:
            fit(network, passages(), rate, self._work / f"{name}.partial")
            return network.state_dict()

        network.load_state_dict(self._kept(name, weights))
        return network

    def _kept(self, name: str, make: Callable[[], Any]) -> Any:
        path = self._work / f"{name}.pt"
        if not path.exists():
            torch.save(make(), path.with_suffix(".writing"))
            path.with_suffix(".writing").replace(path)
        return torch.load(path)


def _mixed(labels: np.ndarray, opinions: np.ndarray) -> np.ndarray:
    both = (1 - TEACHER_SHARE) * labels + TEACHER_SHARE * opinions
    return np.where(np.isnan(labels), opinions, np.where(np.isnan(opinions), labels, both))


def main(
    data: DataFolder,
    work: Annotated[Path, typer.Argument(file_okay=False, help="A folder for 1.5 GB of stages.")],
) -> None:
    """Train the reader, write it into the package, and fit its cuts."""
    work.mkdir(parents=True, exist_ok=True)
    torch.manual_seed(0)
    export(*Stages(data, work).student(), TRAINED)
    write_votes(TELUGU, mixture.for_votes(data))
    calibrate.main()


if __name__ == "__main__":
    typer.run(main)
