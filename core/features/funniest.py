"""/funniest: a group's best messages and funniest members, or one member's own record."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Protocol

from core.consent import why_unread
from core.feature import Call, Command, Declined, Feature
from core.memory import Clock
from core.ports import ConsentRecords, LeaderboardStore, Standing
from core.replies import Bold, Delivery, Part, Reply
from core.standings import PERIODS, leaderboard, link_to, show, visible_channels

_ME = "me"


class FunniestStore(LeaderboardStore, ConsentRecords, Protocol):
    async def standing(
        self, chat: str, channels: Collection[str], since: float, consent: bool, member: str
    ) -> Standing | None:
        """None for a member with no points."""


@dataclass
class Funniest(Feature):
    store: FunniestStore
    clock: Clock

    async def funniest(self, call: Call) -> Reply | None:
        call.require_group()
        place, responder = call.request.place, call.request.responder
        period = call.text.casefold() or "week"
        if period == _ME:
            return await self._own_record(call)
        if period not in PERIODS:
            raise Declined("choose_from", choices=", ".join([*PERIODS, _ME]))
        since = self._start_of(period)
        board = await leaderboard(self.store, place, call.settings, responder, since)
        if not board.messages:
            raise Declined(
                "no_highlights" if call.settings.tagging else "no_highlights_tagging_off"
            )
        await show(board, call.say(f"funniest_{period}"), call.say, responder)
        return None

    async def _own_record(self, call: Call) -> Reply:
        request, settings, say = call.request, call.settings, call.say
        channels = await visible_channels(self.store, request.place, settings, request.responder)
        parts: list[Part] = []
        for period in PERIODS:
            since, chat = self._start_of(period), request.place.chat
            mine = await self.store.standing(chat, channels, since, settings.consent, call.member())
            if mine:
                line = say("record_line", points=mine.points, count=mine.messages, rank=mine.rank)
                parts.append(f"\n{say(f'record_{period}')}: {line}")
        if not mine:
            if reason := await why_unread(call, self.store):
                return Reply((reason,), delivery=Delivery.PRIVATE)
            raise Declined("no_record" if settings.tagging else "no_highlights_tagging_off")
        parts += [f"\n{say('record_best')}: ", link_to(mine.best, say), f" · {mine.best.points} 🤣"]
        return Reply((Bold(say("record_title")), *parts), delivery=Delivery.PRIVATE)

    def _start_of(self, period: str) -> float:
        return max(0, self.clock() - PERIODS[period])

    commands = (Command("funniest", funniest, "period", (*PERIODS, _ME), groups_only=True),)
