"""Plays labelled conversations through the reader and the room, as `navvu detect` would."""

from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate

from core.events import Post
from core.preview import Line as Message
from core.preview import Previewed, preview
from models.results import Reading, Sensitivity, Utterance
from models.text.words import visible
from training.reader.chats import Chat, Line

BATCH_SIZE = 512
Read = Callable[[Sequence[Utterance]], list[Reading]]
Played = list[tuple[Line, Previewed]]


def play(chats: Iterable[Chat], read: Read, sensitivity: Sensitivity = "normal") -> Played:
    """Each turn with what came of it. The room hears written laughs, and sees no reactions."""
    lines: list[Line] = []
    messages = []
    for number, chat in enumerate(chats):
        for line, at in zip(chat, accumulate(line.gap_seconds for line in chat), strict=True):
            post = Post(str(len(lines)), line.speaker, visible(line.text))
            messages.append(Message(post, str(number) if len(chat) > 1 else None, at))
            lines.append(line)
    batches = (messages[at : at + BATCH_SIZE] for at in range(0, len(messages), BATCH_SIZE))
    results = (each for some in preview(batches, read, sensitivity=sensitivity) for each in some)
    return list(zip(lines, results, strict=True))
