"""DistilRoBERTa's estimates for a masked word."""

from collections.abc import Sequence

import numpy as np
from scipy.special import erf, log_softmax

from models.runtime.encoders import Encoder
from models.runtime.recipes import DISTILROBERTA, Recipe

MASKED_LM = Recipe(DISTILROBERTA)


class MaskedLM(Encoder):
    """RoBERTa with its own head."""

    def word_id(self, word: str) -> int | None:
        """The token for `word` in mid-sentence, or None when it takes several."""
        ids = self.tokenizer.encode(f" {word}", add_special_tokens=False).ids
        return ids[0] if len(ids) == 1 else None

    def log_probabilities(self, texts: Sequence[str], word_ids: Sequence[int]) -> np.ndarray:
        """For the "<mask>" in each text, log-probabilities normalised over `word_ids`."""
        heads = self.heads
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
