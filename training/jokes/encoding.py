"""Choose the nouns to know, and run them through the transformers, keeping results on disk."""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np

from models.runtime import Runtime
from models.safety import is_unsafe_topic
from models.text.inflection import frequency, singular
from training.jokes.masked import MASKED_LM, MaskedLM
from training.wordnet import Synset, WordNet

COMMON_NOUNS = 20_000
MASKED_WORDS = 3_000
MASK_FRAME = "The {} was <mask>."
GLOSS_WORDS = 12
CHUNK = 2_000


def noun_sense(wordnet: WordNet, noun: str) -> Synset | None:
    """The commonest meaning of a noun that is not a name."""
    for word in (noun, singular(noun)):
        for sense in wordnet.senses.get(word, ()):
            if sense.synset.pos == "n" and word in sense.synset.words:
                return sense.synset
    return None


def common_nouns(wordnet: WordNet) -> list[str]:
    """The most frequent safe nouns of one or two words, in the singular."""
    nouns = [
        word
        for word in wordnet.senses
        if len(word) > 2 and word.replace(" ", "", 1).isalpha() and noun_sense(wordnet, word)
    ]
    nouns = sorted((noun for noun in nouns if singular(noun) == noun), key=frequency, reverse=True)
    return [noun for noun in nouns[: 2 * COMMON_NOUNS] if not is_unsafe_topic(noun)][:COMMON_NOUNS]


class Encodings:
    """Vectors and masked-word estimates. Only texts that the cache lacks are computed."""

    def __init__(self, runtime: Runtime, wordnet: WordNet, cache: Path) -> None:
        self._runtime, self._wordnet, self._cache = runtime, wordnet, cache
        self._masked_lm = runtime.load(MASKED_LM, MaskedLM)
        describing = [
            word
            for word, senses in wordnet.senses.items()
            if word.isalpha() and any(sense.synset.pos == "a" for sense in senses)
        ]
        ids = {
            word: self._masked_lm.word_id(word)
            for word in sorted(describing, key=lambda word: (-frequency(word), word))
        }
        single_tokens = [(word, id_) for word, id_ in ids.items() if id_ is not None]
        self.masked_words = dict(single_tokens[:MASKED_WORDS])

    def words(self, texts: Sequence[str]) -> np.ndarray:
        """MiniLM's vector of each text."""
        return self._cached("words", texts, self._runtime.embedder().embed)

    def definitions(self, nouns: Sequence[str]) -> np.ndarray:
        """The vector of each noun with its definition, which tells a carpet from a car."""
        return self.words([self._defined(noun) for noun in nouns])

    def masked(self, nouns: Sequence[str]) -> np.ndarray:
        """Log-probabilities of `masked_words` as a description of each noun."""
        model, ids = self._masked_lm, list(self.masked_words.values())
        texts = [MASK_FRAME.format(noun) for noun in nouns]
        return self._cached("masked", texts, lambda new: model.log_probabilities(new, ids))

    def _defined(self, noun: str) -> str:
        synset = noun_sense(self._wordnet, noun)
        return f"{noun}: {' '.join(synset.definition.split()[:GLOSS_WORDS])}" if synset else noun

    def _cached(
        self, name: str, texts: Sequence[str], compute: Callable[[list[str]], np.ndarray]
    ) -> np.ndarray:
        folder = self._cache / name
        folder.mkdir(parents=True, exist_ok=True)
        rows: dict[str, np.ndarray] = {}
        for path in folder.glob("*.npz"):
            with np.load(path) as chunk:
                rows.update(zip(chunk["texts"].tolist(), chunk["rows"], strict=True))
        missing = sorted(set(texts) - set(rows), key=len)
        for start in range(0, len(missing), CHUNK):
            new = missing[start : start + CHUNK]
            computed = compute(new).astype(np.float16)
            np.savez(folder / f"{len(rows)}.npz", texts=new, rows=computed)
            rows.update(zip(new, computed, strict=True))
        return np.stack([rows[text] for text in texts]).astype(np.float32)
