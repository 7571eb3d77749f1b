"""What the bot holds in memory: always bounded, always expiring."""

from collections.abc import Callable
from typing import Any

from cachetools import TTLCache

Clock = Callable[[], float]
"""Seconds since the epoch."""

HOUR = 3600
DAY = 24 * HOUR


def recent(clock: Clock, seconds: float, size: int) -> TTLCache[Any, Any]:
    """A map that forgets an entry `seconds` after it was set, or sooner when it is full."""
    return TTLCache(size, seconds, timer=clock)
