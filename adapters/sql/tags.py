"""The queries for pauses, tags and laughs. `core.ports` describes each."""

from collections.abc import Collection, Mapping

from sqlalchemy import ColumnElement, Connection, bindparam, delete, exists, or_, select, update

from adapters.sql import leaderboard
from adapters.sql.database import Database, insert, reads, writes
from adapters.sql.schema import chats, highlights, laughs, opt_outs, quiet_spells, schedules
from core.events import Place
from core.ports import Leaderboard, Record, Standing

_PAUSES = select(quiet_spells).where(quiet_spells.c.chat.in_(bindparam("ids")))


class Tags(Database):
    @reads
    def pauses(self, db: Connection, places: Collection[Place]) -> dict[Place, float]:
        rows = db.execute(_PAUSES, {"ids": list({place.chat for place in places})})
        ends = {(row.chat, row.channel): row.until for row in rows}
        return {p: ends[p.chat, p.channel] for p in places if (p.chat, p.channel) in ends}

    @writes
    def end_pause(self, db: Connection, place: Place) -> None:
        here = quiet_spells.c.chat == place.chat, quiet_spells.c.channel == place.channel
        db.execute(delete(quiet_spells).where(*here))

    @writes
    def pause(self, db: Connection, ends: Mapping[Place, float]) -> None:
        spell = insert(db, quiet_spells)
        later = spell.on_conflict_do_update(
            index_elements=quiet_spells.primary_key,
            set_={"until": spell.excluded.until},
            where=quiet_spells.c.until < spell.excluded.until,
        )
        # In one order, so that two replicas cannot wait for each other's rows.
        rows = sorted((place.chat, place.channel, until) for place, until in ends.items())
        db.execute(
            later, [dict(zip(("chat", "channel", "until"), row, strict=True)) for row in rows]
        )

    @writes
    def claim_tag(
        self,
        db: Connection,
        place: Place,
        message: str,
        author: str | None,
        now: float,
        cooldown: float,
    ) -> bool:
        this_chat = chats.c.id == place.chat
        chat = db.execute(select(chats.c.tagged_at).where(this_chat).with_for_update()).first()
        if chat is None or (cooldown and chat.tagged_at and now - chat.tagged_at < cooldown):
            return False
        quiet = exists().where(
            quiet_spells.c.chat == place.chat,
            quiet_spells.c.channel == place.channel,
            quiet_spells.c.until > now,
        )
        if db.scalar(select(or_(quiet, exists().where(opt_outs.c.member == author)))):
            return False
        _add_highlight(db, place, message, author, now)
        untagged = update(highlights).where(_is_message(place.chat, message), ~highlights.c.tagged)
        if not db.execute(untagged.values(tagged=True)).rowcount:
            return False
        db.execute(update(chats).where(this_chat).values(tagged_at=now))
        return True

    @writes
    def drop_tag(self, db: Connection, chat: str, message: str) -> None:
        db.execute(update(highlights).where(_is_message(chat, message)).values(tagged=False))
        _drop_if_laughless(db, chat, message)

    @reads
    def highlight(self, db: Connection, chat: str, message: str) -> Record | None:
        row = db.execute(select(highlights).where(_is_message(chat, message))).first()
        return Record(row.author, row.tagged, row.at) if row else None

    @writes
    def strike(self, db: Connection, chat: str, message: str) -> bool:
        struck = delete(highlights).where(_is_message(chat, message))
        return bool(db.scalar(struck.returning(highlights.c.tagged)))

    @writes
    def add_laugh(
        self,
        db: Connection,
        place: Place,
        message: str,
        author: str | None,
        user: str,
        emoji: str,
        now: float,
    ) -> None:
        if author:
            _add_highlight(db, place, message, author, now)
        highlight = db.execute(select(highlights).where(_is_message(place.chat, message))).first()
        if highlight and highlight.author != user:
            laugh = insert(db, laughs).values(highlight=highlight.id, member=user, emoji=emoji)
            db.execute(laugh.on_conflict_do_nothing())

    @writes
    def remove_laughs(
        self, db: Connection, chat: str, message: str, user: str | None, emoji: str | None
    ) -> None:
        chosen = [laughs.c.highlight.in_(select(highlights.c.id).where(_is_message(chat, message)))]
        given = [(laughs.c.member, user), (laughs.c.emoji, emoji)]
        db.execute(delete(laughs).where(*chosen, *(key == value for key, value in given if value)))
        _drop_if_laughless(db, chat, message)

    @writes
    def delete_messages(
        self, db: Connection, place: Place, messages: Collection[str] | None
    ) -> None:
        gone = (
            or_(highlights.c.channel == place.channel, highlights.c.parent == place.channel)
            if messages is None
            else highlights.c.message.in_(messages)
        )
        db.execute(delete(highlights).where(highlights.c.chat == place.chat, gone))
        if messages is None:
            there = or_(schedules.c.channel == place.channel, schedules.c.parent == place.channel)
            db.execute(delete(schedules).where(schedules.c.chat == place.chat, there))

    @reads
    def highlighted_places(self, db: Connection, chat: str) -> list[Place]:
        places = select(highlights.c.channel, highlights.c.parent, highlights.c.secluded)
        rows = db.execute(places.where(highlights.c.chat == chat).distinct())
        return [Place(chat, *row) for row in rows]

    @reads
    def leaderboard(
        self,
        db: Connection,
        chat: str,
        channels: Collection[str],
        since: float,
        consent: bool,
        size: int,
    ) -> Leaderboard:
        return leaderboard.top(db, leaderboard.scores(chat, channels, since, consent), size)

    @reads
    def standing(
        self,
        db: Connection,
        chat: str,
        channels: Collection[str],
        since: float,
        consent: bool,
        member: str,
    ) -> Standing | None:
        return leaderboard.standing(db, leaderboard.scores(chat, channels, since, consent), member)


def _is_message(chat: str, message: str) -> ColumnElement[bool]:
    return (highlights.c.chat == chat) & (highlights.c.message == message)


def _add_highlight(
    db: Connection, place: Place, message: str, author: str | None, now: float
) -> None:
    row = insert(db, highlights).values(
        chat=place.chat,
        message=message,
        channel=place.channel,
        parent=place.parent,
        secluded=place.secluded,
        author=author,
        at=now,
        tagged=False,
    )
    db.execute(row.on_conflict_do_nothing())


def _drop_if_laughless(db: Connection, chat: str, message: str) -> None:
    laughed_at = exists().where(laughs.c.highlight == highlights.c.id)
    db.execute(
        delete(highlights).where(_is_message(chat, message), ~highlights.c.tagged, ~laughed_at)
    )
