"""The rules that an operator and a chat's admins choose."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from typing import Any

from core.events import Place
from models.languages import LOCALES
from models.results import Sensitivity

AUTO = "auto"
LANGUAGES = (*LOCALES, AUTO)
Overrides = Mapping[str, Any]
"""The `ChatSettings` fields that a chat's admins have changed, as JSON values."""

MAX_COOLDOWN_SECONDS = 86_400


@dataclass(frozen=True)
class ChatSettings:
    tagging: bool = False
    sensitivity: Sensitivity = "normal"
    emoji: str = "🤣"
    cooldown_seconds: int = 120
    language: str = AUTO
    consent: bool = False
    """Read only the members who have opted in."""
    skipped: tuple[str, ...] = ()
    blocked_words: tuple[str, ...] = ()

    @property
    def locale(self) -> str | None:
        """The one that the admins chose, unless they leave it to each member."""
        return self.language if self.language in LOCALES else None

    def skips(self, place: Place) -> bool:
        return place.channel in self.skipped or place.parent in self.skipped

    def listens_in(self, place: Place) -> bool:
        return self.tagging and not self.skips(place)


_SETTING_NAMES = frozenset(field.name for field in fields(ChatSettings))


@dataclass(frozen=True)
class Policy:
    defaults: ChatSettings = ChatSettings()
    force_consent: bool = False
    consent_platforms: frozenset[str] = frozenset()
    """Where consent mode is forced even without `force_consent`, as in the names of chats."""
    contact: str | None = None
    """Where members can report a problem."""
    quiet_seconds: float = 1800
    """The longest pause after bad news."""
    longest_wait_seconds: float = 15
    """How long the bot holds back the reaction that it is least sure of."""
    max_age_seconds: float = 120
    """Older messages get no reaction, and older requests for a joke no reply."""
    patience_seconds: float = 15
    """How long a command waits for the reader, which may still be loading."""
    user_commands_per_minute: int = 12
    chat_commands_per_minute: int = 20
    pun_queue: int = 8
    tagging_queue: int = 2000
    grace_days: float = 7

    def forces_consent(self, chat: str) -> bool:
        return self.force_consent or chat.partition(":")[0] in self.consent_platforms

    def settings(self, chat: str, overrides: Overrides) -> ChatSettings:
        chosen: dict[str, Any] = {
            name: tuple(value) if isinstance(value, list) else value
            for name, value in overrides.items()
            if name in _SETTING_NAMES
        }
        if self.forces_consent(chat):
            chosen["consent"] = True
        return replace(self.defaults, **chosen)
