"""How a command is declared, and what it is given when it runs."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Literal, TypeVar

from core.events import Post, Request
from core.policy import ChatSettings
from core.replies import Action, Button, Reply
from core.services import Services
from core.wording import Wording

Result = TypeVar("Result")


class Declined(Exception):
    """Ends a command with one phrase from the wording."""

    def __init__(self, phrase: str, **values: object) -> None:
        super().__init__(phrase)
        self.phrase = phrase
        self.values = values


@dataclass(frozen=True)
class Call:
    services: Services
    request: Request
    settings: ChatSettings
    say: Wording
    text: str
    """The command's argument; failing that, the text of `quoted`."""
    quoted: Post | None

    def button(self, label: str, command: str, argument: str = "") -> Button:
        return Button(label, Action(self.say.voice, command, argument))

    async def ask_detector(self, ask: Callable[[], Result]) -> Result:
        """The detector may be loading, or behind with tagging; a command does not wait for long."""
        asking = self.services.lanes.detector.run(ask)
        try:
            return await asyncio.wait_for(asking, self.services.policy.patience_seconds)
        except TimeoutError:
            raise Declined("not_ready") from None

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
    run: Callable[[Call], Awaitable[Reply]]
    argument: str | None = None
    choices: tuple[str, ...] = ()
    completes: Literal["joke", "pun"] | None = None
    message_menu: str | None = None
    """Its label in a message's menu, on platforms where a command cannot be a reply."""
    changes_state: bool = False
    private: bool = False
    """Its usual reply is for the requester alone."""
    groups_only: bool = False
    button_only: bool = False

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
