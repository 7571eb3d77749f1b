"""What the platforms tell the core, in terms that none of them owns.

Chats and members are named "<platform>:<id>". A private chat has the name of its member.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, Protocol

from core.replies import Button, Reply

Obstacle = Literal["privacy_mode", "no_intent", "no_permission"]

HIDDEN = "hidden"
"""The origin of a forward that may be a member's, who may have opted out. It is never read."""
STRANGER = "stranger"
"""The origin of a forward from somebody who cannot be asked. Consent mode does not read it."""


@dataclass(frozen=True, slots=True)
class Place:
    """Where something was said. A chat has the settings; a channel holds one conversation."""

    chat: str
    channel: str = ""
    parent: str | None = None
    """The channel that a thread hangs from."""
    secluded: bool = False
    """A thread that not every reader of its parent can open."""
    is_group: bool = True


@dataclass(frozen=True, slots=True)
class Post:
    """A message's text. It has no author when it was sent anonymously."""

    id: str
    author: str | None
    text: str
    by_bot: bool = False
    relayed: bool = False
    """From a webhook or a linked channel. It is read only in case it brings bad news."""
    origin: str | None = None
    """For a forward, whose words they are, unless they are a channel's or a bot's."""
    has_spoiler: bool = False
    is_forward: bool = False
    is_own: bool = False
    """The bot posted it."""
    buttons: tuple[Button, ...] = ()
    """Given only for the bot's own."""


@dataclass(frozen=True, slots=True)
class Person:
    user: str
    name: str = ""
    """As the chat shows it."""
    handle: str = ""


class Responder(Protocol):
    """The platform's side of one request."""

    async def send(self, reply: Reply) -> str | None:
        """The id of the message that now shows the reply, if there is one."""

    async def forward(self, channel: str, message: str) -> None:
        """Show one of this chat's messages again, in public, without the bot's reading it."""

    def is_public(self, reply: Reply) -> bool:
        """Whether sending this would add a message that others see."""

    async def working(self) -> None:
        """Show that the reply will take a moment."""

    async def is_admin(self) -> bool: ...

    async def usable_emoji(self, emoji: str) -> str | None:
        """The platform's spelling of an emoji, if the bot may react with it in this chat."""

    async def obstacle(self) -> Obstacle | None:
        """What would keep the bot from tagging here."""

    def can_show(self, source: Place) -> bool:
        """Whether everybody who will see the reply may also read `source`."""

    def mentioned(self, text: str) -> Person | None:
        """The member, if `text` is a mention that the platform has tied to one."""

    def owner(self) -> str | None:
        """Who runs the bot, if the platform says."""


@dataclass(frozen=True, slots=True)
class Request:
    """A command, typed or carried by a button. A repeated delivery has the same `id`."""

    id: str
    place: Place
    user: str | None
    command: str
    argument: str
    sent_at: float | None
    responder: Responder
    replied_to: Post | None = None
    button_locale: str | None = None
    """The language of the button that was pressed; None for a typed command."""
    has_spoiler: bool = False
    is_comment: bool = False
    """It is only under `replied_to`, as every comment on a post is, and may not be about it."""
    sender: Person | None = None
    spoken: bool = False
    """It was found in an ordinary message, which is no consent to that message's being read."""
    spoken_locale: str | None = None
    is_banter: bool = False
    """Though it gets an answer, it is also part of the conversation."""

    @property
    def pressed(self) -> bool:
        return self.button_locale is not None


class Reactor(Protocol):
    """The bot's reactions in one channel."""

    async def add(self, message: str, emoji: str) -> bool:
        """Whether the platform took the reaction."""

    async def remove(self, message: str, emoji: str) -> None: ...


@dataclass(frozen=True, slots=True)
class ReplyPath:
    """What it takes to answer a message, should it turn out to be for the bot."""

    id: str
    handles: tuple[str, ...]
    """How a mention of the bot is written here."""
    responder: Callable[[], Responder]


@dataclass(frozen=True, slots=True)
class Message:
    """A new message that is not a command, or the new text of an edited one."""

    place: Place
    post: Post
    sent_at: float
    reactor: Reactor
    replied_to: Post | None = None
    path: ReplyPath | None = None
    sender: Person | None = None
    is_edit: bool = False

    def as_request(self, command: str, argument: str, locale: str | None = None) -> Request:
        assert self.path
        return Request(
            self.path.id,
            self.place,
            self.post.author,
            command,
            argument,
            self.sent_at,
            self.path.responder(),
            has_spoiler=self.post.has_spoiler,
            sender=self.sender,
            spoken=True,
            spoken_locale=locale,
        )


@dataclass(frozen=True, slots=True)
class Reaction:
    """A member added or took back a reaction."""

    place: Place
    message: str
    user: str
    emoji: str
    added: bool
    reactor: Reactor
    is_super: bool = False
    """A member can give the same emoji both ways, and take back either."""


@dataclass(frozen=True, slots=True)
class ReactionsCleared:
    """A moderator removed one emoji, or all of them, from a message."""

    chat: str
    message: str
    emoji: str | None = None


@dataclass(frozen=True, slots=True)
class Deleted:
    """Messages were deleted; all of the channel's when `messages` is None."""

    place: Place
    messages: frozenset[str] | None = None


@dataclass(frozen=True, slots=True)
class Joined:
    id: str
    place: Place
    responder: Responder


@dataclass(frozen=True, slots=True)
class Left:
    """The bot was removed from a group, or blocked in a private chat."""

    chat: str


@dataclass(frozen=True, slots=True)
class Moved:
    """A chat has a new id."""

    chat: str
    to: str


@dataclass(frozen=True, slots=True)
class Roster:
    """The groups that the bot is in, out of those that this connection `covers`."""

    present: frozenset[str]
    covers: Callable[[str], bool]


Event = Request | Message | Reaction | ReactionsCleared | Deleted | Joined | Left | Moved | Roster
