"""One channel's recent turns, as the reader and the room need them. No text is kept."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from core.events import Post
from core.reposts import sketch
from core.room import KEPT_SECONDS, NEVER_RANKED, Action, Room, Turn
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
        self._context: list[tuple[str, float, Gist]] = []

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
        del self._context[:-CONTEXT_TURNS]
        return [*utterances, own]

    def hear(
        self,
        post: Post,
        at: float,
        readings: Sequence[Reading],
        answers: str | None = None,
        blocked_words: Sequence[str] = (),
    ) -> tuple[Turn, list[Action]]:
        """`readings` are those of what `prepare` gave."""
        turn = _turn(post, at, readings, blocked_words)
        turn.answers = answers
        answered = self.room.find(answers)
        quoted = [*readings[:-1], answered.reading if answered else None]
        # A reply to grave news is about it, however long ago the pause ended.
        if turn.reading and not turn.reading.bar and any(each and each.grave for each in quoted):
            turn.reading = replace(turn.reading, bar=Bar.SAD)
        return turn, self.room.hear(turn)

    def hear_edit(
        self, post: Post, at: float, readings: Sequence[Reading], blocked_words: Sequence[str]
    ) -> list[Action]:
        """`readings` are those of what `prepare_edit` gave."""
        return self.room.see_edit(_turn(post, at, readings, blocked_words))

    def forget_before(self, moment: float) -> None:
        while self._context and self._context[0][1] < moment:
            del self._context[0]

    def forget(self, is_gone: Callable[[str, str | None], bool]) -> None:
        """Drop the turns that `is_gone` picks by their id and author."""
        self.room.forget([turn for turn in self.room.turns if is_gone(turn.id, turn.author)])
        self._context = [each for each in self._context if not is_gone(each[0], each[2].speaker)]


def prepare_edit(post: Post) -> list[Utterance]:
    """An edit is read alone, and is no context for what follows."""
    return [Utterance(post.text)] if post.text else []


def _turn(post: Post, at: float, readings: Sequence[Reading], blocked_words: Sequence[str]) -> Turn:
    if not readings:
        return Turn(post.id, post.author, at)
    reading = readings[-1]
    bar = Bar.RELAYED if post.relayed else reading.bar
    written = f"{post.text} {reading.normalized}"
    if bar not in NEVER_RANKED and mentions_any(written, blocked_words):
        bar = Bar.BLOCKED
    kept = replace(reading, normalized="", bar=bar)
    return Turn(post.id, post.author, at, kept, sketch=sketch(post.text))
