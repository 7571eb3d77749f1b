"""BERT-style models in int8: sentence vectors, classifiers and masked-word estimates."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import ctranslate2
import numpy as np
from safetensors.numpy import load_file
from tokenizers import Tokenizer

MAX_TOKENS = 96
BATCH_TOKENS = 256


class Encoder:
    """Runs texts through a converted encoder."""

    def __init__(self, folder: Path, threads: int) -> None:
        self._model = ctranslate2.Encoder(str(folder), compute_type="int8", intra_threads=threads)
        self.tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self.tokenizer.no_padding()
        self.tokenizer.enable_truncation(MAX_TOKENS)
        self._heads = load_file(folder / "heads.safetensors")

    def states(self, token_ids: Sequence[list[int]]) -> Iterator[tuple[int, np.ndarray]]:
        """Yield each input's index and its vectors, one row a token, the longest input first."""
        order = sorted(range(len(token_ids)), key=lambda index: -len(token_ids[index]))
        while order:
            size = max(1, BATCH_TOKENS // len(token_ids[order[0]]))
            batch, order = order[:size], order[size:]
            output = self._model.forward_batch([token_ids[index] for index in batch])
            for index, rows in zip(batch, np.array(output.last_hidden_state), strict=True):
                yield index, rows[: len(token_ids[index])]

    def _mean_states(self, texts: Sequence[str]) -> np.ndarray:
        token_ids = [self.tokenizer.encode(text).ids for text in texts]
        means = {index: rows.mean(axis=0) for index, rows in self.states(token_ids)}
        return np.stack([means[index] for index in range(len(texts))])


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
        return self._mean_states(texts) @ self._heads["head.weight"].T + self._heads["head.bias"]


class MaskedLM(Encoder):
    """RoBERTa with its own head."""

    def word_id(self, word: str) -> int | None:
        """The token for `word` in mid-sentence, or None when it takes several."""
        ids = self.tokenizer.encode(f" {word}", add_special_tokens=False).ids
        return ids[0] if len(ids) == 1 else None

    def log_probabilities(self, texts: Sequence[str], word_ids: Sequence[int]) -> np.ndarray:
        """For the "<mask>" in each text, log-probabilities normalised over `word_ids`."""
        from scipy.special import erf, log_softmax

        heads = self._heads
        hidden = self.vectors_at(texts, [text.index("<mask>") for text in texts])
        hidden = hidden @ heads["lm_head.dense.weight"].T + heads["lm_head.dense.bias"]
        hidden *= (1 + erf(hidden / 2**0.5)) / 2
        hidden = (hidden - hidden.mean(axis=1, keepdims=True)) / hidden.std(axis=1, keepdims=True)
        hidden = hidden * heads["lm_head.layer_norm.weight"] + heads["lm_head.layer_norm.bias"]
        words = heads["lm_head.words"][list(word_ids)].astype(np.float32)
        return log_softmax(hidden @ words.T + heads["lm_head.bias"][list(word_ids)], axis=1)

    def vectors_at(self, texts: Sequence[str], offsets: Sequence[int]) -> np.ndarray:
        """The contextual vector of the token at one character offset in each text."""
        encodings = [self.tokenizer.encode(text) for text in texts]
        vectors = {
            index: rows[encodings[index].char_to_token(offsets[index])].copy()
            for index, rows in self.states([encoding.ids for encoding in encodings])
        }
        return np.stack([vectors[index] for index in range(len(texts))])
