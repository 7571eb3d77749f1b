"""Where group events wait for the reader, so that a noisy chat delays only itself."""

from collections import deque
from typing import Generic, TypeVar

Item = TypeVar("Item")

BATCH_COST = 6000
CHAT_COST = 1000
"""A batch's size, and the most that one chat gets of it, in characters."""
_LEAST_COST = 60


class Inbox(Generic[Item]):
    """Keeps each chat's items in order, and takes the chats in turn."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._count = 0
        self._chats: dict[str, deque[tuple[Item, int, str]]] = {}

    def __len__(self) -> int:
        return self._count

    def put(self, chat: str, item: Item, characters: int = 0) -> Item | None:
        """When it is full, the chat with the most waiting loses its oldest, which is returned."""
        self._chats.setdefault(chat, deque()).append((item, max(characters, _LEAST_COST), chat))
        self._count += 1
        if self._count <= self._size:
            return None
        *_, noisiest = max(self._chats.values(), key=len)[0]
        return self._pop(noisiest)[0]

    def take(self) -> list[Item]:
        batch, spent = [], 0
        for chat in list(self._chats):
            limit = spent + CHAT_COST
            while chat in self._chats and spent < limit:
                item, cost = self._pop(chat)
                batch.append(item)
                spent += cost
            if chat in self._chats:
                self._chats[chat] = self._chats.pop(chat)  # To the back of the line.
            if spent >= BATCH_COST:
                break
        return batch

    def clear(self) -> None:
        self._chats.clear()
        self._count = 0

    def _pop(self, chat: str) -> tuple[Item, int]:
        waiting = self._chats[chat]
        if len(waiting) == 1:
            del self._chats[chat]
        self._count -= 1
        return waiting.popleft()[:2]
