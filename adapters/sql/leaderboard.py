"""The queries for /funniest."""

from collections.abc import Collection

from sqlalchemy import ColumnElement, Connection, Integer, Subquery, cast, exists, func, select

from adapters.sql.schema import highlights, laughs, opt_ins, opt_outs
from core.ports import Highlight, Leaderboard


def scores(chat: str, channels: Collection[str], since: float, consent: bool) -> Subquery:
    """Each message's points, leaving out the members who may not be read."""

    def counts(member: ColumnElement[str]) -> ColumnElement[bool]:
        if consent:  # Opting out also withdraws every opt-in.
            return exists().where(opt_ins.c.chat == chat, opt_ins.c.member == member)
        return ~exists().where(opt_outs.c.member == member)

    laughers = (
        select(func.count(laughs.c.member.distinct()))
        .where(laughs.c.highlight == highlights.c.id, counts(laughs.c.member))
        .scalar_subquery()
    )
    points = cast(highlights.c.tagged, Integer) + laughers
    return (
        select(highlights, points.label("points"))
        .where(highlights.c.chat == chat, highlights.c.channel.in_(channels))
        .where(highlights.c.at >= since, counts(highlights.c.author))
        .subquery()
    )


def top(db: Connection, scored: Subquery, size: int) -> Leaderboard:
    messages = db.execute(
        select(scored.c.channel, scored.c.message, scored.c.author, scored.c.points)
        .where(scored.c.points > 0)
        .order_by(scored.c.points.desc(), scored.c.id.desc())
        .limit(size)
    ).all()
    total = func.sum(scored.c.points)
    members = db.execute(
        select(scored.c.author, total)
        .where(scored.c.points > 0, scored.c.author.is_not(None))
        .group_by(scored.c.author)
        .order_by(total.desc(), scored.c.author)
        .limit(size)
    )
    return Leaderboard(
        [Highlight(*row) for row in messages], [(member, int(points)) for member, points in members]
    )
