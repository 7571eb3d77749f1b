"""How a feature and its commands are declared, and what a command is given when it runs."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, ClassVar, Literal

from core.events import Message, Post, Request
from core.policy import ChatSettings
from core.replies import Action, Button, Reply
from core.wording import Wording


class Declined(Exception):
    """Ends a command with one phrase from the wording."""

    def __init__(self, phrase: str, **values: object) -> None:
        super().__init__(phrase)
        self.phrase = phrase
        self.values = values


@dataclass(frozen=True)
class Call:
    request: Request
    settings: ChatSettings
    say: Wording
    text: str
    """The command's argument; failing that, the text of `quoted`."""
    quoted: Post | None
    may_read: bool = True
    """Whether `text` may go to the reader."""

    def button(self, label: str, command: str, argument: str = "") -> Button:
        return Button(label, Action(self.say.locale, command, argument))

    @property
    def has_spoiler(self) -> bool:
        return (self.quoted or self.request).has_spoiler

    def require_text(self, limit: int, otherwise: str) -> None:
        if not self.text:
            raise Declined(otherwise)
        if len(self.text) > limit:
            raise Declined("too_long", limit=limit)

    def member(self) -> str:
        if self.request.user is None:
            raise Declined("anonymous")
        return self.request.user

    def require_group(self) -> None:
        if not self.request.place.is_group:
            raise Declined("groups_only")

    async def require_admin(self, otherwise: str = "admins_only") -> None:
        if self.request.place.is_group and not await self.request.responder.is_admin():
            raise Declined(otherwise)


@dataclass(frozen=True)
class Command:
    """The platforms' menus and /help derive from this, and from the phrase `about_<name>`."""

    name: str
    run: Callable[[Any, Call], Awaitable[Reply | None]]
    """A method of its feature. It returns None if it has sent its own reply."""
    argument: str | None = None
    choices: tuple[str, ...] = ()
    completes: Literal["joke", "pun"] | None = None
    message_menu: str | None = None
    """Its label in a message's menu, on platforms where a command cannot be a reply."""
    needs_text: bool = True
    """If not, it has something to say with no text at all."""
    changes_state: bool = False
    withdraws: bool = False
    """As a change it takes back consent or data, and so no limit ever stops it."""
    is_move: bool = False
    """A move in a game. Like a change, it is not stopped by the limits on asking for jokes."""
    private: bool = False
    """Its usual reply is for the requester alone."""
    groups_only: bool = False
    is_minor: bool = False
    """/help only names it, to stay on one screen."""
    button_only: bool = False
    """It cannot be typed: it comes from a button, or from `Feature.request_in`."""

    @property
    def reads_text(self) -> bool:
        """Whether it takes free text, typed or from the message that it answers."""
        return self.message_menu is not None

    @property
    def usage(self) -> str:
        argument = "|".join(self.choices) or self.argument
        return f"/{self.name} [{argument}]" if argument else f"/{self.name}"

    def is_change(self, argument: str) -> bool:
        """A change runs in order, however late it arrives. Without its argument, it only looks."""
        return self.changes_state and bool(argument or not self.argument)

    def about(self, say: Wording) -> str:
        return say(f"about_{self.name}")


@dataclass
class Feature:
    """A dataclass whose fields name the parts that it needs; `core.bot` lists and supplies them.

    `tasks.later` gives it a timer, and `listeners.listen` the replies to what it has posted.
    """

    commands: ClassVar[tuple[Command, ...]] = ()

    def request_in(self, message: Message) -> Request | None:
        """What an ordinary message asks of this feature. It sees every message, so it is quick."""
        return None

    async def take_over(self, command: str, call: Call) -> Reply | None:
        """Answer in place of another feature's command, if this call is for this feature."""
        return None

    def is_elsewhere(self, request: Request) -> bool:
        """Whether it is about something that another process may be holding in memory."""
        return False

    async def tick(self) -> None:
        """Runs about once a minute, in every process."""

    def forget_member(self, user: str) -> None:
        """Drop whatever it holds in memory about a member."""
