"""What every chat platform's adapter offers to the process that runs it."""

from dataclasses import dataclass
from typing import Protocol


class PlatformError(Exception):
    """The platform cannot work until the operator acts. The message says how, in a sentence."""


class Unreachable(Exception):
    """The platform cannot be reached just now. The message is safe to log."""


@dataclass(frozen=True)
class Finding:
    """One line of `navvu doctor`. `ok` is None for a warning."""

    ok: bool | None
    text: str


class Platform(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def connected(self) -> bool: ...

    @property
    def problem(self) -> str | None:
        """What keeps members from using the bot, though it is connected. Safe to show."""

    async def run(self) -> None:
        """Connect and pass events to the bot until cancelled. If it fails, call it again."""

    def stop_listening(self) -> None:
        """Take no more events, but stay connected for the replies in flight."""

    async def close(self) -> None: ...


def bare_id(name: str) -> int:
    """The platform's own id within the core's name for a chat or member."""
    return int(name.partition(":")[2])
