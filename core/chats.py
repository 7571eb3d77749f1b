"""Each chat's settings, and the language that each member last wrote in."""

from collections.abc import Callable, Collection

from core.events import Place
from core.limits import Locks
from core.memory import HOUR, Clock, Recent
from core.policy import ChatSettings, Overrides, Policy
from core.ports import SettingsStore
from models.languages import DEFAULT, OTHER

_BORROWED_WORDS = 3


def told_locale(text: str, language: str) -> str | None:
    """The locale that a request shows its writer to use. Anybody may name a topic in English."""
    is_borrowed = language == DEFAULT and len(text.split()) <= _BORROWED_WORDS
    return None if is_borrowed or language == OTHER else language


class Chats:
    def __init__(self, store: SettingsStore, policy: Policy, clock: Clock) -> None:
        self._store = store
        self._policy = policy
        self.changing = Locks()
        """Keeps the changes to one chat in the order in which they arrived."""
        self.member_locales = Recent(clock, HOUR, 20_000)

    async def settings_of(self, chats: Collection[str]) -> dict[str, ChatSettings]:
        overrides = await self._store.overrides(chats)
        return {chat: self._policy.settings(chat, overrides.get(chat, {})) for chat in chats}

    async def settings(self, chat: str) -> ChatSettings:
        return (await self.settings_of([chat]))[chat]

    async def change(
        self, place: Place, change: Callable[[ChatSettings], Overrides]
    ) -> ChatSettings:
        """Store what `change` returns for the current settings, and return the new ones."""
        overrides = await self._store.change_settings(
            place, lambda current: change(self._policy.settings(place.chat, current))
        )
        return self._policy.settings(place.chat, overrides)
