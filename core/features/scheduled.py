"""/daily and /weekly: a joke of the day and a weekly best-of, where and when an admin chooses."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import Protocol

from core import local_time
from core.chats import Chats
from core.events import Place, Responder
from core.feature import Call, Command, Declined, Feature
from core.features.jokes import ask_for_jokes, present
from core.local_time import WEEKDAYS, LocalTime
from core.memory import HOUR, Clock
from core.outlets import Outlets
from core.policy import ChatSettings
from core.ports import JokeModels, JokeStore, LeaderboardStore
from core.posting import LimitedResponder, PublicPosts
from core.replies import Bold, Reply
from core.serving import buttons_for, serve
from core.standings import PERIODS, leaderboard, show
from core.tasks import Tasks
from core.wording import Wording
from core.workers import Workers

DAILY, WEEKLY = "daily", "weekly"
_LATEST_SECONDS = 3 * HOUR  # A morning joke that a pause or an outage held up is not for midnight.

Posting = Callable[[], Awaitable[object]]


@dataclass(frozen=True)
class Schedule:
    kind: str
    place: Place
    when: LocalTime
    locale: str
    """That of the admin who set it, for a chat with no language of its own."""
    due_at: float


class ScheduleStore(JokeStore, LeaderboardStore, Protocol):
    async def schedules(self, chat: str) -> dict[str, Schedule]:
        """By kind."""

    async def set_schedule(self, schedule: Schedule) -> None: ...

    async def drop_schedule(self, chat: str, kind: str) -> None: ...

    async def due_schedules(self, now: float) -> list[Schedule]:
        """Leaves out the chats that the bot has left, or that have a pause in any channel."""

    async def claim_post(self, schedule: Schedule, now: float, next_at: float) -> bool:
        """Move it on to `next_at`. True for one caller only, and only if it is still due."""


@dataclass
class Scheduled(Feature):
    models: JokeModels
    store: ScheduleStore
    chats: Chats
    outlets: Outlets
    posts: PublicPosts
    workers: Workers
    tasks: Tasks
    clock: Clock
    random: Random

    def __post_init__(self) -> None:
        self._posting = asyncio.Lock()

    async def configure(self, call: Call, kind: str) -> Reply:
        call.require_group()
        chat = call.request.place.chat
        if call.text:
            await call.require_admin()
            if call.text.casefold() == "off":
                await self.store.drop_schedule(chat, kind)
            else:
                await self.store.set_schedule(await self._as_typed(call, kind))
        if not (schedule := (await self.store.schedules(chat)).get(kind)):
            return Reply((f"{call.say(f'{kind}_off')} {call.say(f'{kind}_usage')}",))
        when, say = schedule.when, call.say
        day = "" if when.weekday is None else say(WEEKDAYS[when.weekday])
        is_here = schedule.place.channel == call.request.place.channel
        lines = [say(f"{kind}_on", day=day, time=when.clock, zone=when.zone)]
        lines.append(say("scheduled_here" if is_here else "scheduled_elsewhere", command=kind))
        if kind == WEEKLY and not call.settings.tagging:
            lines.append(say("no_highlights_tagging_off"))
        return Reply((" ".join(lines),))

    async def tick(self) -> None:
        if self._posting.locked():
            return
        async with self._posting:
            for schedule in await self.store.due_schedules(self.clock()):
                try:
                    await self._post(schedule)
                except Exception as error:
                    self.tasks.report(error)

    async def _as_typed(self, call: Call, kind: str) -> Schedule:
        place = call.request.place
        zones = [each.when.zone for each in (await self.store.schedules(place.chat)).values()]
        when = await self.workers.commands.run(
            local_time.parse, call.text, kind == WEEKLY, zones[0] if zones else None
        )
        if not when:
            raise Declined(f"{kind}_usage")
        if not self.outlets.to(place):
            raise Declined("cannot_post")
        return Schedule(kind, place, when, call.say.locale, when.first_after(self.clock()))

    async def _post(self, schedule: Schedule) -> None:
        """Whatever fails before the claim is tried again. Nothing after it is, lest it repeat."""
        place, outlet = schedule.place, self.outlets.to(schedule.place)
        if not outlet or self.posts.is_full(place.chat):
            return
        now, posting = self.clock(), None
        # After days of downtime, the latest one may still be in time.
        if schedule.when.first_after(max(now - _LATEST_SECONDS, schedule.due_at - 1)) <= now:
            settings = await self.chats.settings(place.chat)
            prepare = self._joke if schedule.kind == DAILY else self._best_of
            responder = LimitedResponder(outlet, self.posts, place.chat, schedule.kind)
            say = Wording(settings.locale or schedule.locale)
            posting = await prepare(place, settings, say, responder)
            if not posting and schedule.kind == DAILY:
                return  # The next try draws another topic.
        is_claimed = await self.store.claim_post(schedule, now, schedule.when.first_after(now))
        if is_claimed and posting:
            await posting()

    async def _joke(
        self, place: Place, settings: ChatSettings, say: Wording, responder: Responder
    ) -> Posting | None:
        seed, pool = self.random.getrandbits(32), self.workers.commands
        answer = await serve(
            self.store,
            pool,
            place,
            settings,
            self.clock(),
            lambda count, skip: ask_for_jokes(self.models, "", say.locale, count, seed, skip),
        )
        if not answer or not answer.items:
            return None
        joke = answer.items[0]
        parts = (Bold(say("daily_title")), "\n", *await pool.run(present, joke, answer, False, say))
        return partial(responder.send, Reply(parts, (buttons_for(joke, say, "joke", ""),)))

    async def _best_of(
        self, place: Place, settings: ChatSettings, say: Wording, responder: Responder
    ) -> Posting | None:
        since = self.clock() - PERIODS["week"]
        board = await leaderboard(self.store, place, settings, responder, since)
        return partial(show, board, say("weekly_title"), say, responder) if board.messages else None

    commands = (
        Command(
            DAILY,
            partial(configure, kind=DAILY),
            "when",
            changes_state=True,
            groups_only=True,
            is_minor=True,
        ),
        Command(
            WEEKLY,
            partial(configure, kind=WEEKLY),
            "when",
            changes_state=True,
            groups_only=True,
            is_minor=True,
        ),
    )
