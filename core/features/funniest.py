"""/funniest: a group's best messages and funniest members."""

from dataclasses import dataclass

from core.feature import Call, Command, Declined, Feature
from core.memory import DAY, Clock
from core.ports import LeaderboardStore
from core.replies import Bold, Link, Member, Part, Reply

PERIODS = {"week": 7 * DAY, "month": 30 * DAY, "all": float("inf")}
_BOARD_SIZE = 5


@dataclass
class Funniest(Feature):
    store: LeaderboardStore
    clock: Clock

    async def funniest(self, call: Call) -> Reply:
        call.require_group()
        say, chat = call.say, call.request.place.chat
        period = call.text.casefold() or "week"
        if period not in PERIODS:
            raise Declined("choose_from", choices=", ".join(PERIODS))
        channels = [
            source.channel
            for source in await self.store.highlighted_places(chat)
            if call.request.responder.can_show(source) and not call.settings.skips(source)
        ]
        since = max(0, self.clock() - PERIODS[period])
        board = await self.store.leaderboard(
            chat, channels, since, call.settings.consent, _BOARD_SIZE
        )
        if not board.messages:
            raise Declined(
                "no_highlights" if call.settings.tagging else "no_highlights_tagging_off"
            )

        parts: list[Part] = [Bold(say(f"funniest_{period}"))]
        for rank, top in enumerate(board.messages, 1):
            label = say("a_message")
            parts += [
                f"\n{rank}. ",
                Link(label, top.channel, top.message) if top.message else label,
            ]
            parts += [" · ", Member(top.author)] if top.author else []
            parts.append(f" · {top.points} 🤣")
        if board.members:
            parts += ["\n\n", Bold(say("funniest_members"))]
        for rank, (member, points) in enumerate(board.members, 1):
            parts += [f"\n{rank}. ", Member(member), f" · {points} 🤣"]
        return Reply(tuple(parts))

    commands = (Command("funniest", funniest, "period", tuple(PERIODS), groups_only=True),)
