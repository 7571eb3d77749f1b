"""Holds what commands post in public to the chat's limit, whatever their mix."""

from collections import deque
from dataclasses import dataclass, replace
from typing import Any

from core.events import Responder
from core.memory import Clock, Recent
from core.policy import Policy
from core.replies import Delivery, Reply

_MINUTE = 60
_ONE_MEMBERS_SHARE = 0.75


class PublicPosts:
    """Counts the last minute's posts. A token bucket would let twice the limit into a minute."""

    def __init__(self, policy: Policy, clock: Clock) -> None:
        self._clock = clock
        self._chat_limit = policy.chat_commands_per_minute
        # A member's own allowance always fits, with the warning that follows it.
        self._member_limit = max(
            policy.user_commands_per_minute + 1, _ONE_MEMBERS_SHARE * self._chat_limit
        )
        self._times = Recent(clock, _MINUTE, 40_000)

    def is_full(self, chat: str) -> bool:
        return len(self._last_minute(chat)) >= self._chat_limit

    def allow(self, chat: str, member: str | None) -> bool:
        if self.is_full(chat) or len(self._last_minute((chat, member))) >= self._member_limit:
            return False
        for key in (chat, (chat, member)):
            times = self._times[key] = self._last_minute(key)
            times.append(self._clock())
        return True

    def _last_minute(self, key: object) -> deque[float]:
        times = self._times.get(key) or deque()
        while times and times[0] <= self._clock() - _MINUTE:
            times.popleft()
        return times


@dataclass(frozen=True)
class LimitedResponder:
    """Past the limit, a reply is for the requester alone or for nobody."""

    responder: Responder
    posts: PublicPosts
    chat: str
    user: str | None

    async def send(self, reply: Reply) -> str | None:
        if self.responder.is_public(reply) and not self.posts.allow(self.chat, self.user):
            if reply.can_wait:
                return None
            reply = replace(reply, delivery=Delivery.PRIVATE_OR_DROP)
        return await self.responder.send(reply)

    async def forward(self, channel: str, message: str) -> None:
        if self.posts.allow(self.chat, self.user):
            await self.responder.forward(channel, message)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.responder, name)
