"""Downloading, converting and running transformers in int8."""

import os
import pkgutil
import threading
import time
from collections import defaultdict
from typing import TYPE_CHECKING, Any

from models.options import ModelOptions
from models.runtime.cache import ModelCache
from models.runtime.errors import ModelError
from models.runtime.recipes import EMBEDDER, MASKED_LM, Recipe

if TYPE_CHECKING:
    from models.runtime.encoders import Classifier, Embedder, MaskedLM
    from models.runtime.seq2seq import Seq2Seq


class Runtime:
    """Loads each transformer once, on first use, from any thread."""

    def __init__(self, options: ModelOptions) -> None:
        self.cache = ModelCache(options)
        self.loading_seconds = 0.0
        self._threads = min(options.threads, _usable_cores())
        self._loaded: dict[Recipe, Any] = {}
        self._locks: dict[Recipe, threading.Lock] = defaultdict(threading.Lock)

    def embedder(self) -> "Embedder":
        """MiniLM sentence vectors."""
        return self._get(EMBEDDER, "encoders:Embedder")

    def masked_lm(self) -> "MaskedLM":
        """DistilRoBERTa's masked-word estimates."""
        return self._get(MASKED_LM, "encoders:MaskedLM")

    def classifier(self, recipe: Recipe) -> "Classifier":
        """A fine-tuned encoder."""
        return self._get(recipe, "encoders:Classifier")

    def seq2seq(self, recipe: Recipe) -> "Seq2Seq":
        """A fine-tuned T5."""
        return self._get(recipe, "seq2seq:Seq2Seq")

    def _get(self, recipe: Recipe, class_name: str) -> Any:
        with self._locks[recipe]:
            if recipe not in self._loaded:
                started = time.perf_counter()
                # Named, not imported, so that commands without a transformer skip CTranslate2.
                model_class = pkgutil.resolve_name(f"{__name__}.{class_name}")
                self._loaded[recipe] = self._open(recipe, model_class)
                self.loading_seconds += time.perf_counter() - started
            return self._loaded[recipe]

    def _open(self, recipe: Recipe, model_class: type, retry: bool = True) -> Any:
        folder = self.cache.prepare(recipe)
        try:
            return model_class(folder, self._threads)
        except Exception as error:  # tokenizers raises a bare Exception for a damaged file.
            if not retry:
                raise ModelError(f"Could not load the model in {folder}: {error}") from error
        self.cache.discard(recipe)
        return self._open(recipe, model_class, retry=False)


def _usable_cores() -> int:
    """More threads than cores would spend their time waiting for each other."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
