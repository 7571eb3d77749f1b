"""Downloads and converts models in the background, so that no chat waits for that."""

import logging
import threading
import time
from collections.abc import Sequence

from models.runtime.cache import ModelCache
from models.runtime.errors import ModelError
from models.runtime.recipes import Recipe

log = logging.getLogger(__name__)

RETRY_SECONDS = 60
_CHECKSUM_SECONDS = 5


class Fetcher:
    def __init__(self, cache: ModelCache) -> None:
        self._cache = cache
        self._lock = threading.Lock()
        self._thread: threading.Thread | None = None
        self._may_start_at = 0.0
        self._sound: set[Recipe] = set()

    def is_ready(self, recipes: Sequence[Recipe]) -> bool:
        """Whether the models are in the cache and sound. If not, it starts to get them."""
        if self._sound.issuperset(recipes):
            return True
        with self._lock:
            is_busy = self._thread and self._thread.is_alive()
            if not is_busy and time.monotonic() >= self._may_start_at:
                self._thread = threading.Thread(None, self._fetch, "navvu-fetch", [recipes])
                self._thread.start()
        if self._thread and all(map(self._cache.has, recipes)):
            self._thread.join(_CHECKSUM_SECONDS)
        return self._sound.issuperset(recipes)

    def _fetch(self, recipes: Sequence[Recipe]) -> None:
        try:
            for recipe in recipes:
                self._cache.prepare(recipe)
                self._sound.add(recipe)
        except ModelError as error:
            self._may_start_at = time.monotonic() + RETRY_SECONDS
            log.warning("%s A later request for a live pun will try again.", error)
