"""What the bot would make of messages, before cooldowns: `navvu detect` and the reports."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count

from cachetools import LRUCache

from core.conversation import Conversation
from core.events import Post
from core.policy import Policy
from core.room import Room, Turn
from models.results import CONTEXT_TURNS, Reading, Sensitivity, Utterance

# Past these, the oldest line is given as it stands, and the oldest conversation starts afresh.
_LINES_WAITING = 50_000
_CONVERSATIONS = 10_000


@dataclass(frozen=True)
class Line:
    """A message. Without a `chat` it stands alone, after its `context`."""

    post: Post
    chat: str | None = None
    at: float = 0
    replied_to: Post | None = None
    context: tuple[str, ...] = ()
    reactions: tuple[str, ...] = ()
    """Emoji, each from a different member."""


@dataclass(frozen=True)
class Previewed:
    line: Line
    reading: Reading
    turn: Turn


def preview(
    batches: Iterable[Sequence[Line]],
    read: Callable[[Sequence[Utterance]], list[Reading]],
    policy: Policy | None = None,
    sensitivity: Sensitivity = "normal",
) -> Iterator[list[Previewed]]:
    """One result for each line, in order, as soon as the room can no longer change it."""
    longest_pause = (policy or Policy()).quiet_seconds
    conversations: LRUCache[str, Conversation] = LRUCache(_CONVERSATIONS)
    waiting: deque[tuple[Previewed, Room | None]] = deque()
    strangers = map("stranger:{}".format, count())

    def conversation_of(line: Line) -> Conversation:
        if line.chat is not None and line.chat in conversations:
            return conversations[line.chat]
        conversation = Conversation(Room(longest_pause))
        conversation.room.sensitivity = sensitivity
        if line.chat is not None:
            conversations[line.chat] = conversation
        return conversation

    for batch in batches:
        prepared, utterances = [], []
        for line in batch:
            conversation = conversation_of(line)
            context = line.context[-CONTEXT_TURNS:] if line.chat is None else ()
            posts = [Post(name, name, text) for text, name in zip(context, strangers, strict=False)]
            for post in [*posts, line.post]:
                needed = conversation.prepare(post, line.at, line.replied_to)
                utterances += needed
                prepared.append((line, conversation, post, len(utterances) - 1 if needed else None))
        readings = read(utterances)
        for line, conversation, post, index in prepared:
            reading = None if index is None else readings[index]
            answers = line.replied_to.id if line.replied_to else None
            turn, _ = conversation.hear(post, line.at, reading, answers)
            if post is line.post:
                room = None if line.chat is None else conversation.room
                for emoji in line.reactions if room else ():
                    conversation.room.see_reaction(post.id, next(strangers), emoji, line.at)
                waiting.append((Previewed(line, reading or Reading.blank(), turn), room))
        settled = []
        while waiting and (len(waiting) > _LINES_WAITING or _is_settled(*waiting[0])):
            settled.append(waiting.popleft()[0])
        yield settled
    yield [previewed for previewed, _ in waiting]


def _is_settled(previewed: Previewed, room: Room | None) -> bool:
    return room is None or previewed.turn not in room.turns
