"""What waits for the reader, and how much of it the bot may read."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from core import metrics
from core.conversation import Conversation, prepare_edit
from core.events import Message, Place, Post, Reaction, Reactor
from core.policy import ChatSettings
from core.ports import Consents
from core.room import Turn
from models.results import MAX_MESSAGE_LENGTH, Utterance
from models.text.words import visible


@dataclass(frozen=True)
class Due:
    """The end of a wait. It queues behind whatever was said meanwhile."""

    place: Place
    turn: Turn
    reactor: Reactor


Item = Message | Reaction | Due


def cleaned(post: Post) -> Post:
    return replace(post, text=visible(post.text[:MAX_MESSAGE_LENGTH]))


def listened_to(items: list[Item], settings: Mapping[str, ChatSettings]) -> list[Item]:
    """The items of channels where tagging is on. A laugh can be withdrawn anywhere."""
    heard = []
    for item in items:
        is_undone = isinstance(item, Reaction) and not item.added
        if is_undone or settings[item.place.chat].listens_in(item.place):
            heard.append(item)
        elif isinstance(item, Message):
            metrics.MESSAGES.labels("skipped").inc()
    return heard


def to_read(item: Item, channel: Conversation) -> list[Utterance]:
    if not isinstance(item, Message):
        return []
    metrics.MESSAGES.labels("read" if item.post.text else "skipped").inc()
    if item.is_edit:
        return prepare_edit(item.post)
    return channel.prepare(item.post, item.sent_at, item.replied_to)


def members_in(item: Item) -> list[str | None]:
    match item:
        case Message():
            posts = filter(None, (item.post, item.replied_to))
            return [member for post in posts for member in (post.author, post.origin)]
        case Reaction():
            return [item.user]
    return []


def is_heeded(item: Item, consents: Consents, settings: ChatSettings) -> bool:
    """The room takes in only the reactions that are added, by members who allow it."""
    if not isinstance(item, Reaction):
        return True
    return item.added and consents.allow(item.user, item.place.chat, settings)


def as_allowed(item: Item, consents: Consents, settings: ChatSettings) -> Item:
    """A message that the bot may not read stays as a gap, which a later laugh may be for."""
    if not isinstance(item, Message):
        return item

    def allowed(post: Post) -> Post:
        may_read = consents.allow_reading(post, item.place.chat, settings)
        return post if may_read else Post(post.id, None, "")

    post = allowed(item.post)
    quoted = item.replied_to and post.text and allowed(item.replied_to)
    return replace(item, post=post, replied_to=quoted or None)
