"""What an export's later messages need to know of its earlier ones."""

from collections.abc import Iterable

from cachetools import LRUCache

from core.events import Post
from core.preview import REACTIONS_COUNTED

_CHARACTERS_KEPT = 20_000_000
_CHARACTERS_A_MESSAGE = 200


class History:
    """One chat's latest messages, each with its channel: up to 100,000 short ones."""

    def __init__(self, chat: str) -> None:
        self.chat = chat
        self.own_id = ""
        self.topics: set[str] = set()
        self._messages: LRUCache[str, tuple[Post, str]] = LRUCache(
            _CHARACTERS_KEPT, lambda entry: _CHARACTERS_A_MESSAGE + len(entry[0].text)
        )

    def remember(self, post: Post, channel: str = "") -> None:
        self._messages[post.id] = post, channel

    def find(self, message: str) -> tuple[Post, str | None]:
        """One that is not in memory has no text and no channel, but can still be answered."""
        return self._messages.get(message, (Post(message, None, ""), None))


def unnamed(counts: Iterable[tuple[str, int]]) -> tuple[str, ...]:
    """Reactions from members whom the export counts, but does not name."""
    return tuple(emoji for emoji, count in counts for _ in range(min(count, REACTIONS_COUNTED)))
