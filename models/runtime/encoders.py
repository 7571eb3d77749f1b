"""BERT-style models in int8: sentence vectors and classifiers."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import ctranslate2
import numpy as np
from safetensors.numpy import load_file
from tokenizers import Tokenizer

MAX_TOKENS = 96
BATCH_TOKENS = 192
PADDING_TOKENS = 32
"""About what one more call costs."""


def _batches(lengths: Sequence[int]) -> list[list[int]]:
    """Indices, grouped by length so that little is padding."""
    batches: list[list[int]] = []
    width = padding = 0
    for index in sorted(range(len(lengths)), key=lambda index: -lengths[index]):
        padding += width - lengths[index]
        if not batches or padding > PADDING_TOKENS or width * len(batches[-1]) >= BATCH_TOKENS:
            batches.append([])
            width, padding = lengths[index], 0
        batches[-1].append(index)
    return batches


class Encoder:
    """Runs texts through a converted encoder."""

    def __init__(self, folder: Path, threads: int) -> None:
        # These products are too small to share: a thread does better with a batch of its own.
        self._model = ctranslate2.Encoder(
            str(folder), compute_type="int8", inter_threads=threads, intra_threads=1
        )
        self._workers = ThreadPoolExecutor(threads, "encoder")
        self.tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self.tokenizer.no_padding()
        self.tokenizer.enable_truncation(MAX_TOKENS)
        self.heads = load_file(folder / "heads.safetensors")

    def states(self, token_ids: Sequence[list[int]]) -> Iterator[tuple[int, np.ndarray]]:
        """Yield each input's index and its vectors, one row a token, the longest input first."""
        batches = _batches([len(ids) for ids in token_ids])
        inputs = [[token_ids[index] for index in batch] for batch in batches]
        each = self._workers.map if len(batches) > 1 else map
        for batch, output in zip(batches, each(self._model.forward_batch, inputs), strict=True):
            for index, rows in zip(batch, np.array(output.last_hidden_state), strict=True):
                yield index, rows[: len(token_ids[index])]

    def mean_states(self, token_ids: Sequence[list[int]]) -> np.ndarray:
        """The mean of each input's vectors."""
        means = {index: rows.mean(axis=0) for index, rows in self.states(token_ids)}
        return np.stack([means[index] for index in range(len(token_ids))])

    def _mean_states(self, texts: Sequence[str]) -> np.ndarray:
        return self.mean_states([self.tokenizer.encode(text).ids for text in texts])


class Embedder(Encoder):
    """Sentence vectors."""

    def embed(self, texts: Sequence[str]) -> np.ndarray:
        """One unit vector per text."""
        vectors = self._mean_states(texts)
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


class Classifier(Encoder):
    """A fine-tuned encoder with a linear head over the mean of its token vectors."""

    def logits(self, texts: Sequence[str]) -> np.ndarray:
        """One row per text, one column per output of the head."""
        return self._mean_states(texts) @ self.heads["head.weight"].T + self.heads["head.bias"]
