"""The trained network: an encoder for each turn, and a head that adds the turns before it."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from models.humor.inputs import MAX_TOKENS, NEAR_TURNS, both_ends
from models.results import CONTEXT_TURNS, Gist
from models.runtime.encoders import Encoder

TRAINED = Path(__file__).with_name("trained")


class Network(Encoder):
    def __init__(self, folder: Path, threads: int) -> None:
        super().__init__(folder, threads)
        self.tokenizer.no_truncation()

    def logits(
        self, texts: Sequence[str], gists: Sequence[Gist], earlier: Sequence[Sequence[Gist]]
    ) -> tuple[np.ndarray, list[bool]]:
        """A row of `OUTPUTS` for each text, and whether it was too long to read in full.

        It gives each text's gist its vector, so a text's earlier turns may be in the same call.
        """
        token_ids = [self.tokenizer.encode(text).ids for text in texts]
        vectors = self.mean_states([both_ends(ids) for ids in token_ids])
        own = np.tanh(self._linear("summary", vectors))
        for gist, vector in zip(gists, own, strict=True):
            gist.vector = vector.astype(np.float16)

        context = np.zeros((len(texts), CONTEXT_TURNS, own.shape[1]), np.float32)
        present, same_speaker = np.zeros((2, len(texts), CONTEXT_TURNS), np.float32)
        for row, (gist, turns) in enumerate(zip(gists, earlier, strict=True)):
            read = [turn for turn in reversed(turns) if turn.vector is not None]
            for back, turn in enumerate(read[:CONTEXT_TURNS]):
                context[row, back], present[row, back] = turn.vector, 1
                same_speaker[row, back] = gist.speaker is not None and turn.speaker == gist.speaker
        mean = context.sum(axis=1) / np.maximum(present.sum(axis=1, keepdims=True), 1)
        near = slice(NEAR_TURNS)
        features = [vectors, context[:, near].reshape(len(texts), -1), mean]
        features += [own * context[:, 0], own * mean, present[:, near], same_speaker[:, near]]
        hidden = np.maximum(self._linear("hidden", np.hstack(features)), 0)
        logits = self._linear("direct", vectors) + hidden @ self.heads["output.weight"].T
        return logits, [len(ids) > MAX_TOKENS for ids in token_ids]

    def _linear(self, name: str, inputs: np.ndarray) -> np.ndarray:
        return inputs @ self.heads[f"{name}.weight"].T + self.heads[f"{name}.bias"]
