"""The queries behind `core.ports.Store`, where each is described."""

from collections.abc import Callable, Collection, Sequence

from sqlalchemy import (
    Connection,
    String,
    bindparam,
    cast,
    delete,
    exists,
    func,
    select,
    update,
)

from adapters.sql.chats import hold_chat
from adapters.sql.database import erases, insert, reads, writes
from adapters.sql.games import GameScores
from adapters.sql.schedules import Schedules
from adapters.sql.schema import (
    chats,
    claims,
    highlights,
    laughs,
    opt_ins,
    opt_out_marks,
    opt_outs,
    quiet_spells,
    served,
    votes,
)
from adapters.sql.tags import Tags
from core.events import Place
from core.memory import DAY
from core.policy import Overrides
from core.ports import Consents, Served

_CLAIM_SECONDS = 2 * DAY  # Telegram may repeat an update for one.
_SERVED_SECONDS = 90 * DAY
_HISTORY_SIZE = 1000
# Every batch of messages runs these, and building a query costs more than running it.
_OVERRIDES = select(chats.c.id, chats.c.settings).where(chats.c.id.in_(bindparam("ids")))
_OPT_OUTS = select(opt_outs.c.member).where(opt_outs.c.member.in_(bindparam("ids")))
_OPT_INS = select(opt_ins).where(opt_ins.c.member.in_(bindparam("ids")))


class SqlStore(GameScores, Schedules, Tags):
    @writes
    def claim(self, db: Connection, event: str, now: float) -> bool:
        claim = insert(db, claims).values(event=event, at=now).on_conflict_do_nothing()
        return db.scalar(claim.returning(claims.c.event)) is not None

    # Chats

    @reads
    def overrides(self, db: Connection, ids: Collection[str]) -> dict[str, Overrides]:
        rows = db.execute(_OVERRIDES, {"ids": list(ids)})
        return {row.id: row.settings for row in rows}

    @writes
    def change_settings(
        self, db: Connection, place: Place, change: Callable[[Overrides], Overrides]
    ) -> Overrides:
        hold_chat(db, place)
        this_chat = chats.c.id == place.chat
        current = db.execute(select(chats.c.settings).where(this_chat)).scalar_one()
        changed = {**current, **change(current)}
        db.execute(update(chats).where(this_chat).values(settings=changed))
        return changed

    @writes
    def mark_left(self, db: Connection, chat: str, at: float | None) -> None:
        db.execute(update(chats).where(chats.c.id == chat).values(left_at=at))

    @reads
    def groups(self, db: Connection) -> dict[str, bool]:
        rows = db.execute(select(chats.c.id, chats.c.left_at).where(chats.c.is_group))
        return {row.id: row.left_at is None for row in rows}

    @writes
    def move_chat(self, db: Connection, chat: str, to: str) -> None:
        both = select(chats.c.id, chats.c.moved_from).where(chats.c.id.in_([chat, to]))
        origin = {row.id: row.moved_from for row in db.execute(both.with_for_update())}
        if chat not in origin:
            return
        if origin.get(to) == chat:  # Moved already: a late command left this row behind.
            db.execute(delete(chats).where(chats.c.id == chat))
            return
        db.execute(delete(chats).where(chats.c.id == to))
        # The new chat numbers its messages afresh.
        db.execute(update(highlights).where(highlights.c.chat == chat).values(message=None))
        db.execute(
            update(chats).where(chats.c.id == chat).values(id=to, moved_from=chat, left_at=None)
        )

    @erases
    def purge(self, db: Connection, now: float, left_before: float) -> bool:
        departed = db.execute(delete(chats).where(chats.c.left_at <= left_before)).rowcount
        db.execute(delete(claims).where(claims.c.at < now - _CLAIM_SECONDS))
        db.execute(delete(quiet_spells).where(quiet_spells.c.until < now))
        db.execute(delete(served).where(served.c.at < now - _SERVED_SECONDS, ~served.c.banned))
        # A private chat is named after its member, so it goes once it holds nothing.
        in_use = exists().where(served.c.chat == chats.c.id) | (
            cast(chats.c.settings, String) != "{}"
        )
        db.execute(delete(chats).where(~chats.c.is_group, ~in_use))
        return departed > 0

    # Members

    @reads
    def consents(self, db: Connection, users: Collection[str]) -> Consents:
        members = {"ids": list(users)}
        opted_out = frozenset(db.scalars(_OPT_OUTS, members))
        rows = db.execute(_OPT_INS, members)
        return Consents(opted_out, frozenset((row.chat, row.member) for row in rows))

    @writes
    def opt_out(self, db: Connection, user: str, marks: Collection[str] = ()) -> None:
        db.execute(insert(db, opt_outs).values(member=user).on_conflict_do_nothing())
        db.execute(delete(opt_ins).where(opt_ins.c.member == user))
        for mark in marks:
            row = insert(db, opt_out_marks).values(member=user, mark=mark)
            db.execute(row.on_conflict_do_nothing())

    @reads
    def any_opted_out(self, db: Connection, marks: Collection[str]) -> bool:
        return bool(db.scalar(select(exists().where(opt_out_marks.c.mark.in_(marks)))))

    @writes
    def opt_in(self, db: Connection, user: str, place: Place) -> None:
        db.execute(delete(opt_outs).where(opt_outs.c.member == user))
        if place.is_group:
            hold_chat(db, place)
            consent = insert(db, opt_ins).values(chat=place.chat, member=user)
            db.execute(consent.on_conflict_do_nothing())

    @erases
    def forget_member(self, db: Connection, user: str) -> bool:
        for table in (opt_ins, votes, laughs):
            db.execute(delete(table).where(table.c.member == user))
        db.execute(delete(highlights).where(highlights.c.author == user))
        db.execute(delete(chats).where(chats.c.id == user))
        return True

    # Jokes

    @reads
    def history(self, db: Connection, chat: str) -> dict[str, Served]:
        tally = select(votes.c.digest, func.sum(votes.c.value)).where(votes.c.chat == chat)
        totals = dict(db.execute(tally.group_by(votes.c.digest)).all())
        rows = db.execute(
            select(served.c.digest, served.c.at, served.c.traits, served.c.banned)
            .where(served.c.chat == chat)
            .order_by(served.c.banned.desc(), served.c.at.desc())
            .limit(_HISTORY_SIZE)
        )
        return {
            digest: Served(at, tuple(traits.split()), totals.get(digest, 0), banned)
            for digest, at, traits, banned in rows
        }

    @writes
    def record_served(
        self, db: Connection, place: Place, digest: str, traits: Sequence[str], now: float
    ) -> None:
        hold_chat(db, place)
        row = insert(db, served).values(
            chat=place.chat, digest=digest, traits=" ".join(traits), at=now, banned=False
        )
        db.execute(row.on_conflict_do_update(index_elements=["chat", "digest"], set_={"at": now}))

    @writes
    def vote(self, db: Connection, chat: str, digest: str, user: str, value: int) -> bool:
        if not db.scalar(select(exists().where(served.c.chat == chat, served.c.digest == digest))):
            return False
        row = insert(db, votes).values(chat=chat, digest=digest, member=user, value=value)
        db.execute(
            row.on_conflict_do_update(index_elements=votes.primary_key, set_={"value": value})
        )
        return True

    @writes
    def ban(self, db: Connection, chat: str, digest: str) -> bool:
        joke = update(served).where(served.c.chat == chat, served.c.digest == digest)
        return db.execute(joke.values(banned=True)).rowcount > 0
