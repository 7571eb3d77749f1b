"""What the bot would make of messages, before cooldowns: `navvu detect` and the reports."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, count, islice

from cachetools import LRUCache

from core.conversation import Conversation, is_chatter
from core.events import Post
from core.policy import Policy
from core.reposts import Reposts
from core.room import Room, Turn
from models.results import CONTEXT_TURNS, Reading, Sensitivity, Utterance

# Past these, the oldest line is given as it stands, and the oldest conversation starts afresh.
_LINES_WAITING = 50_000
CONVERSATIONS = 10_000
_CHARACTERS_A_LINE = 500
"""A longer line counts as several."""
REACTIONS_COUNTED = 100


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
    named_reactions: tuple[tuple[str, str], ...] = ()
    """Pairs of a member and an emoji."""
    channel: str = ""
    """A forum topic, which is a conversation of its own."""
    has_result: bool = True
    """False for what only the room needs to hear of, such as a picture in an export."""

    @property
    def size(self) -> int:
        """Roughly how many characters it holds."""
        texts = self.post.text, self.replied_to.text if self.replied_to else ""
        return sum(len(text) + 1 for text in (*texts, *self.context, *self.reactions))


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
    policy = policy or Policy()
    conversations: LRUCache[tuple[str, str], Conversation] = LRUCache(CONVERSATIONS)
    reposts: LRUCache[str, Reposts] = LRUCache(CONVERSATIONS)
    waiting: deque[tuple[Previewed, Room | None]] = deque()
    weight = 0
    strangers = map("stranger:{}".format, count())

    def conversation_of(line: Line) -> Conversation:
        if line.chat is None:
            return Conversation(Room(policy.quiet_seconds))
        key, told = (line.chat, line.channel), reposts.setdefault(line.chat, Reposts())
        if key not in conversations:
            conversations[key] = Conversation(Room(policy.quiet_seconds, told))
        return conversations[key]

    def tell_room(line: Line, conversation: Conversation, readings: list[Reading]) -> Turn:
        room = conversation.room
        room.sensitivity = sensitivity
        answers = line.replied_to.id if line.replied_to else None
        turn, _ = conversation.hear(line.post, line.at, readings, answers)
        reactions = chain(line.named_reactions, zip(strangers, line.reactions, strict=False))
        for member, emoji in islice(reactions, 0 if line.chat is None else REACTIONS_COUNTED):
            room.see_reaction(turn.id, member, emoji, line.at, policy.defaults.emoji)
        return turn

    for batch in batches:
        prepared = []
        utterances: list[Utterance] = []
        for given in batch:
            conversation = conversation_of(given)
            for line in _with_context(given, strangers):
                heard = _is_heard(line)
                needed = conversation.prepare(line.post, line.at, line.replied_to) if heard else []
                own = slice(len(utterances), len(utterances) + len(needed))
                utterances += needed
                prepared.append((line, conversation, own))
        readings = read(utterances)
        for line, conversation, own in prepared:
            reading = readings[own][-1] if readings[own] else Reading.blank()
            if _is_heard(line):
                turn = tell_room(line, conversation, readings[own])
            else:
                turn = Turn(line.post.id, line.post.author, line.at)
            if line.has_result:
                room = None if line.chat is None else conversation.room
                waiting.append((Previewed(line, reading, turn), room))
                weight += _weight(line)
        settled = []
        while waiting and (weight > _LINES_WAITING or _is_settled(*waiting[0])):
            settled.append(waiting.popleft()[0])
            weight -= _weight(settled[-1].line)
        yield settled
    yield [previewed for previewed, _ in waiting]


def _with_context(line: Line, strangers: Iterator[str]) -> list[Line]:
    context = line.context[-CONTEXT_TURNS:] if line.chat is None else ()
    posts = (Post(name, name, text) for text, name in zip(context, strangers, strict=False))
    return [*(Line(post, at=line.at, has_result=False) for post in posts), line]


def _is_heard(line: Line) -> bool:
    return line.chat is None or is_chatter(line.post)


def _weight(line: Line) -> int:
    return 1 + line.size // _CHARACTERS_A_LINE


def _is_settled(previewed: Previewed, room: Room | None) -> bool:
    return room is None or previewed.turn not in room.turns
