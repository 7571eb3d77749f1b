"""Downloading, converting and running transformers in int8."""

import threading
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from models.options import ModelOptions
from models.runtime.cache import ModelCache
from models.runtime.errors import ModelError
from models.runtime.recipes import EMBEDDER, MASKED_LM, Recipe

if TYPE_CHECKING:
    from models.runtime.encoders import Classifier, Embedder, MaskedLM
    from models.runtime.seq2seq import Seq2Seq

Model = TypeVar("Model")


class Runtime:
    """Loads each transformer once, on first use, from any thread."""

    def __init__(self, options: ModelOptions) -> None:
        self.cache = ModelCache(options)
        self._threads = options.threads
        self._loaded: dict[Recipe, Any] = {}
        self._locks: dict[Recipe, threading.Lock] = defaultdict(threading.Lock)

    def embedder(self) -> "Embedder":
        """MiniLM sentence vectors."""
        from models.runtime.encoders import Embedder

        return self._load(EMBEDDER, Embedder)

    def masked_lm(self) -> "MaskedLM":
        """DistilRoBERTa's masked-word estimates."""
        from models.runtime.encoders import MaskedLM

        return self._load(MASKED_LM, MaskedLM)

    def classifier(self, recipe: Recipe) -> "Classifier":
        """A fine-tuned encoder."""
        from models.runtime.encoders import Classifier

        return self._load(recipe, Classifier)

    def seq2seq(self, recipe: Recipe) -> "Seq2Seq":
        """A fine-tuned T5."""
        from models.runtime.seq2seq import Seq2Seq

        return self._load(recipe, Seq2Seq)

    def _load(self, recipe: Recipe, load: Callable[[Path, int], Model]) -> Model:
        with self._locks[recipe]:
            if recipe not in self._loaded:
                self._loaded[recipe] = self._open(recipe, load)
            return self._loaded[recipe]

    def _open(self, recipe: Recipe, load: Callable[[Path, int], Model], retry: bool = True) -> Model:
        folder = self.cache.prepare(recipe)
        try:
            return load(folder, self._threads)
        except Exception as error:  # tokenizers raises a bare Exception for a damaged file.
            if not retry:
                raise ModelError(f"Could not load the model in {folder}: {error}") from error
        self.cache.discard(recipe)
        return self._open(recipe, load, retry=False)
