"""Downloading, converting and running transformers in int8."""

import os
import threading
import time
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from models.options import ModelOptions
from models.runtime.cache import ModelCache
from models.runtime.errors import ModelError
from models.runtime.recipes import EMBEDDER, Recipe

if TYPE_CHECKING:
    from models.runtime.encoders import Classifier, Embedder
    from models.runtime.seq2seq import Seq2Seq

Model = TypeVar("Model")


class Runtime:
    """Loads each transformer once, on first use, from any thread."""

    def __init__(self, options: ModelOptions) -> None:
        self.cache = ModelCache(options)
        self.loading_seconds = 0.0
        self._threads = min(options.threads, _usable_cores())
        self._is_server = options.is_server
        self._loaded: dict[Recipe, Any] = {}
        self._locks: dict[Recipe, threading.Lock] = defaultdict(threading.Lock)

    # The classes are imported late, so that commands without a transformer skip CTranslate2.

    def embedder(self) -> "Embedder":
        """MiniLM sentence vectors."""
        from models.runtime.encoders import Embedder

        return self.load(EMBEDDER, Embedder)

    def classifier(self, recipe: Recipe) -> "Classifier":
        """A fine-tuned encoder."""
        from models.runtime.encoders import Classifier

        return self.load(recipe, Classifier)

    def seq2seq(self, recipe: Recipe) -> "Seq2Seq":
        """A fine-tuned T5."""
        from models.runtime.seq2seq import Seq2Seq

        return self.load(recipe, partial(Seq2Seq, gives_way=self._is_server))

    def shipped(self, model_class: Callable[[Path, int], Model], folder: Path) -> Model:
        """A model that is whole in the package."""
        try:
            return model_class(folder, self._threads)
        except Exception as error:
            raise ModelError(f"The model in {folder} is damaged; install Navvu again.") from error

    def load(self, recipe: Recipe, model_class: Callable[[Path, int], Model]) -> Model:
        """A model that is downloaded and converted on first use."""
        with self._locks[recipe]:
            if recipe not in self._loaded:
                started = time.perf_counter()
                self._loaded[recipe] = self._open(recipe, model_class)
                self.loading_seconds += time.perf_counter() - started
            return self._loaded[recipe]

    def _open(self, recipe: Recipe, model_class: Callable[[Path, int], Model]) -> Model:
        folder = self.cache.prepare(recipe)
        try:
            return model_class(folder, self._threads)
        except Exception as error:  # tokenizers raises a bare Exception for a damaged file.
            raise ModelError(f"Could not load the model in {folder}: {error}") from error


def _usable_cores() -> int:
    """More threads than cores would spend their time waiting for each other."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
