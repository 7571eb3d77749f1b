"""What the bot holds in memory: always bounded, always expiring."""

from collections.abc import Callable, Hashable, Iterator, MutableMapping
from itertools import islice, takewhile
from typing import Any

Clock = Callable[[], float]
"""Seconds since the epoch."""

HOUR = 3600
DAY = 24 * HOUR
_SWEEP_SECONDS = 1
_DROPPED_WHEN_FULL = 0.01


class Recent(MutableMapping[Any, Any]):
    """A map that forgets an entry `seconds` after it was set, or sooner when it is full.

    `cachetools.TTLCache` takes twice the memory, in objects that lengthen every garbage collection.
    """

    def __init__(self, clock: Clock, seconds: float, size: int) -> None:
        self._clock, self._seconds, self._size = clock, seconds, size
        self._values: dict[Hashable, Any] = {}
        self._ends: dict[Hashable, float] = {}  # The soonest first.
        self._swept_at = 0.0

    def __setitem__(self, key: Hashable, value: Any) -> None:
        now = self._clock()
        if abs(now - self._swept_at) > _SWEEP_SECONDS:
            self.expire()
        self._ends.pop(key, None)
        if len(self._ends) >= self._size:  # Finding a dict's first key is slow after many removals.
            self._drop([*islice(self._ends, 1 + int(self._size * _DROPPED_WHEN_FULL))])
        self._values[key], self._ends[key] = value, now + self._seconds

    def __contains__(self, key: object) -> bool:
        end = self._ends.get(key)
        return end is not None and self._clock() < end

    def __getitem__(self, key: Hashable) -> Any:
        if key not in self:
            raise KeyError(key)
        return self._values[key]

    def get(self, key: Hashable, default: Any = None) -> Any:
        return self._values[key] if key in self else default

    def __delitem__(self, key: Hashable) -> None:
        self._drop([key])

    def __iter__(self) -> Iterator[Any]:
        return iter(self._current())

    def __len__(self) -> int:
        return len(self._current())

    # An entry may expire during a loop, so these give copies.

    def items(self) -> Any:
        return self._current().items()

    def values(self) -> Any:
        return self._current().values()

    def expire(self) -> None:
        now = self._swept_at = self._clock()
        self._drop([*takewhile(lambda key: self._ends[key] <= now, self._ends)])

    def _current(self) -> dict[Hashable, Any]:
        self.expire()
        return self._values.copy()

    def _drop(self, keys: list[Hashable]) -> None:
        for key in keys:
            del self._values[key], self._ends[key]
