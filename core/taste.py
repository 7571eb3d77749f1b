"""Picks a chat's next joke from what it has had, liked and banned. It sees only hashes."""

import hashlib
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from core.ports import Served
from models.results import Answer, Item, Joke, Pun, Refusal, Skip
from models.text.phrases import mentions_any

_CANDIDATES = 8


def digest(text: str) -> str:
    return hashlib.blake2s(text.encode(), digest_size=8).hexdigest()


def traits(item: Joke | Pun) -> list[str]:
    """What a vote on this joke says about others: its comparison and punchline, or its senses."""
    return [
        digest(trait) for trait in ((item.y, item.z) if isinstance(item, Joke) else item.senses)
    ]


class Taste:
    def __init__(self, history: Mapping[str, Served], blocked_words: Sequence[str]) -> None:
        self._history = history
        self._blocked_words = blocked_words
        self._liking: Counter[str] = Counter()
        for served in history.values():
            if served.votes or served.banned:
                self._liking.update(
                    dict.fromkeys(served.traits, -1 if served.banned else served.votes)
                )

    def choose(self, ask: Callable[[int, Skip], Answer[Item] | None]) -> Answer[Item] | None:
        """Narrow what `ask(count, skip)` offers to one item. It repeats only as a last resort."""
        answer = ask(_CANDIDATES if self._liking else 1, self._had)
        if answer and answer.refused is Refusal.NOTHING_GOOD and self._history:
            answer = ask(_CANDIDATES, self._forbidden)
        if answer is None or not answer.items:
            return answer
        return replace(answer, items=(max(answer.items, key=self._appeal),))

    def _had(self, text: str) -> bool:
        return digest(text) in self._history or mentions_any(text, self._blocked_words)

    def _forbidden(self, text: str) -> bool:
        served = self._history.get(digest(text))
        return bool(served and served.banned) or mentions_any(text, self._blocked_words)

    def _appeal(self, item: Joke | Pun) -> tuple[float, ...]:
        """Ties keep the model's order. Repeats go oldest first, and disliked ones last."""
        if served := self._history.get(digest(item.text)):
            return (0, served.votes >= 0, -served.at)
        return (1, sum(self._liking[trait] for trait in traits(item)))
