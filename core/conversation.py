"""One channel's recent turns, as the reader and the room need them. No text is kept."""

import re
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import replace

from core.events import Post
from core.reposts import sketch
from core.room import KEPT_SECONDS, Action, Room, Turn
from models.results import CONTEXT_TURNS, Bar, Gist, Reading, Utterance
from models.text.phrases import mentions_any

_BOT_COMMAND = re.compile(r"[/!$?.][A-Za-z]")


def is_chatter(post: Post) -> bool:
    """Whether a message is part of the conversation, and not from a bot or meant for one."""
    return post.relayed or not (post.by_bot or _BOT_COMMAND.match(post.text))


class Conversation:
    """Messages go through `prepare`, the reader and `hear`, in order. Batches may overlap."""

    def __init__(self, room: Room) -> None:
        self.room = room
        self._context: deque[tuple[str, float, Gist]] = deque(maxlen=CONTEXT_TURNS)

    def prepare(self, post: Post, at: float, replied_to: Post | None = None) -> list[Utterance]:
        """What to read: the message, after the one that it replies to if that is not in memory."""
        self.forget_before(at - KEPT_SECONDS)
        if not post.text:
            return []
        earlier = {message: gist for message, _, gist in self._context}
        utterances = []
        if replied_to and replied_to.id in earlier:
            earlier[replied_to.id] = earlier.pop(replied_to.id)
        elif replied_to and replied_to.text:
            utterances.append(Utterance(replied_to.text, gist=Gist(replied_to.author)))
            earlier[replied_to.id] = utterances[0].gist
        own = Utterance(post.text, tuple(earlier.values()), Gist(post.author))
        self._context.append((post.id, at, own.gist))
        return [*utterances, own]

    def hear(
        self,
        post: Post,
        at: float,
        reading: Reading | None,
        answers: str | None = None,
        blocked_words: Sequence[str] = (),
    ) -> tuple[Turn, list[Action]]:
        turn = Turn(post.id, post.author, at, answers=answers)
        if reading:
            bar = Bar.RELAYED if post.relayed else reading.bar
            if not bar and mentions_any(f"{post.text} {reading.normalized}", blocked_words):
                bar = Bar.BLOCKED
            turn.reading = replace(reading, normalized="", bar=bar)
            turn.sketch = sketch(post.text)
        return turn, self.room.hear(turn)

    def forget_before(self, moment: float) -> None:
        while self._context and self._context[0][1] < moment:
            self._context.popleft()

    def forget(self, is_gone: Callable[[str, str | None], bool]) -> None:
        """Drop the turns that `is_gone` picks by their id and author."""
        self.room.forget([turn for turn in self.room.turns if is_gone(turn.id, turn.author)])
        kept = [entry for entry in self._context if not is_gone(entry[0], entry[2].speaker)]
        self._context = deque(kept, maxlen=CONTEXT_TURNS)
