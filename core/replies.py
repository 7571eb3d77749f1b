"""What the core says. A plain string is always text: adapters escape it."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Self

from models.languages import DEFAULT, LOCALES

MAX_BUTTON_BYTES = 64  # Telegram's limit; Discord's is higher.
_BY_LETTER = {locale.letter: code for code, locale in LOCALES.items()}


@dataclass(frozen=True)
class Bold:
    text: str


@dataclass(frozen=True)
class Spoiler:
    text: str


@dataclass(frozen=True)
class Member:
    """A member's name, shown without notifying them."""

    user: str


@dataclass(frozen=True)
class Link:
    """A link to a message in this chat."""

    text: str
    channel: str
    message: str


Part = str | Bold | Spoiler | Member | Link


@dataclass(frozen=True)
class Action:
    """The command that a button runs. The button holds all of it, so it outlives a restart.

    Clients can forge it, so it gets the same checks as a typed command.
    """

    locale: str
    command: str
    argument: str = ""

    def encode(self) -> str:
        return f"{LOCALES[self.locale].letter}:{self.command}:{self.argument}"

    @property
    def fits(self) -> bool:
        return len(self.encode().encode()) <= MAX_BUTTON_BYTES

    @classmethod
    def decode(cls, data: str) -> Self:
        """Data that is not ours gives an action that names no command."""
        match data.split(":", 2):
            case [letter, command, argument] if letter in _BY_LETTER:
                return cls(_BY_LETTER[letter], command, argument)
        return cls(DEFAULT, "")


@dataclass(frozen=True)
class Button:
    label: str
    action: Action


@dataclass(frozen=True)
class Form:
    """Asks for a line of text in private. The answer is added to the action's argument."""

    action: Action
    title: str
    question: str
    note: str
    limit: int

    @property
    def start(self) -> str:
        """What /start is given, on a platform that can only link to a private chat."""
        return f"{self.action.command}-{self.action.argument}"


class Delivery(Enum):
    PUBLIC = auto()
    PRIVATE = auto()
    """To the requester alone where the platform can do that, otherwise in public."""
    PRIVATE_OR_DROP = auto()
    REPLACE = auto()
    """In place of the message whose button was pressed."""
    REMOVE = auto()
    """Delete the message whose button was pressed, and tell the presser alone."""


@dataclass(frozen=True)
class Reply:
    parts: tuple[Part, ...]
    buttons: tuple[tuple[Button, ...], ...] = ()
    delivery: Delivery = Delivery.PUBLIC
    form: Form | None = None
    """In answer to a press, opens instead of the rest if it still can."""
    wants_reply: bool = False
    can_wait: bool = False
    """Past the chat's limit it is not sent at all, so that its sender can try later."""


def notice(text: str) -> Reply:
    """A line that only the requester needs."""
    return Reply((text,), delivery=Delivery.PRIVATE)
