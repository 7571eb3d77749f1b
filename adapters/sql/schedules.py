"""The queries behind `core.features.scheduled.ScheduleStore`."""

from dataclasses import asdict
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, delete, exists, select, update

from adapters.sql.chats import hold_chat
from adapters.sql.database import Database, insert, reads, writes
from adapters.sql.schema import chats, quiet_spells, schedules
from core.events import Place
from core.features.scheduled import Schedule
from core.local_time import LocalTime


class Schedules(Database):
    @reads
    def schedules(self, db: Connection, chat: str) -> dict[str, Schedule]:
        rows = db.execute(select(schedules).where(schedules.c.chat == chat))
        return {row.kind: _schedule(row) for row in rows}

    @writes
    def set_schedule(self, db: Connection, schedule: Schedule) -> None:
        place = schedule.place
        hold_chat(db, place)
        values = {"channel": place.channel, "parent": place.parent, **asdict(schedule.when)}
        values |= {"locale": schedule.locale, "due_at": schedule.due_at}
        row = insert(db, schedules).values(chat=place.chat, kind=schedule.kind, **values)
        db.execute(row.on_conflict_do_update(index_elements=schedules.primary_key, set_=values))

    @writes
    def drop_schedule(self, db: Connection, chat: str, kind: str) -> None:
        db.execute(delete(schedules).where(_is(chat, kind)))

    @reads
    def due_schedules(self, db: Connection, now: float) -> list[Schedule]:
        rows = db.execute(select(schedules).where(_is_due(now)).order_by(schedules.c.due_at))
        return [_schedule(row) for row in rows]

    @writes
    def claim_post(self, db: Connection, schedule: Schedule, now: float, next_at: float) -> bool:
        unchanged = _is(schedule.place.chat, schedule.kind), schedules.c.due_at == schedule.due_at
        claim = update(schedules).where(*unchanged, _is_due(now))
        return db.execute(claim.values(due_at=next_at)).rowcount > 0


def _is(chat: str, kind: str) -> ColumnElement[bool]:
    return (schedules.c.chat == chat) & (schedules.c.kind == kind)


def _is_due(now: float) -> ColumnElement[bool]:
    paused = exists().where(quiet_spells.c.chat == schedules.c.chat, quiet_spells.c.until > now)
    present = exists().where(chats.c.id == schedules.c.chat, chats.c.left_at.is_(None))
    return (schedules.c.due_at <= now) & present & ~paused


def _schedule(row: Row[Any]) -> Schedule:
    place, when = (
        Place(row.chat, row.channel, row.parent),
        LocalTime(row.zone, row.minute, row.weekday),
    )
    return Schedule(row.kind, place, when, row.locale, row.due_at)
