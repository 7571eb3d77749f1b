"""Gives a group one introduction, though Telegram tells of an arrival in several ways."""

import asyncio
import time

from telegram import Chat

from adapters.telegram.api import Api
from adapters.telegram.responder import Submit, TelegramResponder
from core.memory import Recent
from core.replies import Reply

# A group that becomes a supergroup is "joined" again, at times just before the news of the move.
_UPGRADE_SECONDS = 1.5
_SAME_ARRIVAL_SECONDS = 60


class Arrivals:
    def __init__(self) -> None:
        self.explained = Recent(time.time, _SAME_ARRIVAL_SECONDS, 10_000)
        """Chats whose join needs no introduction: it is an upgrade, or /start has had one."""
        self._introduced = Recent(time.time, _SAME_ARRIVAL_SECONDS, 10_000)

    def claim_for_join(self, chat_id: int) -> bool:
        if self.explained.pop(chat_id, False):
            return False
        self._introduced[chat_id] = True
        return True

    def claim_for_link(self, chat_id: int) -> bool:
        """An invitation link sends /start as well as the join, in either order."""
        if self._introduced.pop(chat_id, False):
            return False
        self.explained[chat_id] = True
        return True


class JoinResponder(TelegramResponder):
    def __init__(self, api: Api, submit: Submit, arrivals: Arrivals, chat: Chat) -> None:
        super().__init__(api, submit, chat, None)
        self._arrivals = arrivals

    async def send(self, reply: Reply) -> str | None:
        if self._chat.type == Chat.SUPERGROUP:
            await asyncio.sleep(_UPGRADE_SECONDS)
        return await super().send(reply) if self._arrivals.claim_for_join(self._chat.id) else None
