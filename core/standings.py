"""Fetches a chat's leaderboard, and shows it with its winning message."""

from core.events import Place, Responder
from core.memory import DAY
from core.policy import ChatSettings
from core.ports import Highlight, Leaderboard, LeaderboardStore
from core.replies import Bold, Link, Member, Part, Reply
from core.wording import Wording

PERIODS = {"week": 7 * DAY, "month": 30 * DAY, "all": float("inf")}
_BOARD_SIZE = 5


async def visible_channels(
    store: LeaderboardStore, place: Place, settings: ChatSettings, responder: Responder
) -> list[str]:
    return [
        source.channel
        for source in await store.highlighted_places(place.chat)
        if responder.can_show(source) and not settings.skips(source)
    ]


async def leaderboard(
    store: LeaderboardStore,
    place: Place,
    settings: ChatSettings,
    responder: Responder,
    since: float,
) -> Leaderboard:
    channels = await visible_channels(store, place, settings, responder)
    return await store.leaderboard(place.chat, channels, since, settings.consent, _BOARD_SIZE)


async def show(board: Leaderboard, title: str, say: Wording, responder: Responder) -> None:
    parts: list[Part] = [Bold(title)]
    for rank, top in enumerate(board.messages, 1):
        parts += [f"\n{rank}. ", link_to(top, say)]
        parts += [" · ", Member(top.author)] if top.author else []
        parts.append(f" · {top.points} 🤣")
    if board.members:
        parts += ["\n\n", Bold(say("funniest_members"))]
    for rank, (member, points) in enumerate(board.members, 1):
        parts += [f"\n{rank}. ", Member(member), f" · {points} 🤣"]
    winner = board.messages[0]
    if await responder.send(Reply(tuple(parts))) and winner.message:
        await responder.forward(winner.channel, winner.message)


def link_to(highlight: Highlight, say: Wording) -> Part:
    label = say("a_message")
    return Link(label, highlight.channel, highlight.message) if highlight.message else label
