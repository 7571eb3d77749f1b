"""The queries for /funniest."""

from collections.abc import Collection

from sqlalchemy import ColumnElement, Connection, Integer, Subquery, cast, exists, func, select

from adapters.sql.schema import highlights, laughs, opt_ins, opt_outs
from core.ports import Highlight, Leaderboard, Standing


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


def standing(db: Connection, scored: Subquery, member: str) -> Standing | None:
    own = db.execute(
        select(scored.c.channel, scored.c.message, scored.c.author, scored.c.points)
        .where(scored.c.points > 0, scored.c.author == member)
        .order_by(scored.c.points.desc(), scored.c.id.desc())
    ).all()
    if not own:
        return None
    points = sum(row.points for row in own)
    ahead = (
        select(scored.c.author)
        .where(scored.c.author.is_not(None))
        .group_by(scored.c.author)
        .having(func.sum(scored.c.points) > points)
    )
    rank = 1 + db.execute(select(func.count()).select_from(ahead.subquery())).scalar_one()
    return Standing(rank, points, len(own), Highlight(*own[0]))
