"""The tables. They hold ids, times, hashes and settings: never messages, topics or names.

Whatever belongs to a chat follows the chat's row when that is renamed or deleted.
"""

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    ForeignKeyConstraint,
    Integer,
    MetaData,
    String,
    Table,
    UniqueConstraint,
)

metadata = MetaData()


def _chat(primary_key: bool = True) -> Column[str]:
    follows = ForeignKey("chats.id", ondelete="CASCADE", onupdate="CASCADE")
    return Column("chat", String, follows, primary_key=primary_key, nullable=False)


chats = Table(
    "chats",
    metadata,
    Column("id", String, primary_key=True),
    Column("is_group", Boolean, nullable=False),
    Column("settings", JSON, nullable=False),
    Column("tagged_at", Double),
    Column("left_at", Double, index=True),
    Column("moved_from", String),
)

claims = Table(
    "claims",
    metadata,
    Column("event", String, primary_key=True),
    Column("at", Double, nullable=False, index=True),
)

opt_outs = Table("opt_outs", metadata, Column("member", String, primary_key=True))

opt_out_marks = Table(
    "opt_out_marks",
    metadata,
    Column("member", String, ForeignKey("opt_outs.member", ondelete="CASCADE"), primary_key=True),
    Column("mark", String, primary_key=True, index=True),
)

opt_ins = Table(
    "opt_ins", metadata, _chat(), Column("member", String, primary_key=True, index=True)
)

# Pauses: when each channel may have reactions again.
quiet_spells = Table(
    "quiet_spells",
    metadata,
    _chat(),
    Column("channel", String, primary_key=True),
    Column("until", Double, nullable=False),
)

served = Table(
    "served",
    metadata,
    _chat(),
    Column("digest", String, primary_key=True),
    Column("traits", String, nullable=False),
    Column("at", Double, nullable=False, index=True),
    Column("banned", Boolean, nullable=False),
)

votes = Table(
    "votes",
    metadata,
    Column("chat", String, primary_key=True),
    Column("digest", String, primary_key=True),
    Column("member", String, primary_key=True, index=True),
    Column("value", Integer, nullable=False),
    ForeignKeyConstraint(
        ["chat", "digest"], ["served.chat", "served.digest"], ondelete="CASCADE", onupdate="CASCADE"
    ),
)

_ROW_ID = BigInteger().with_variant(Integer, "sqlite")

highlights = Table(
    "highlights",
    metadata,
    Column("id", _ROW_ID, primary_key=True),
    _chat(primary_key=False),
    Column("message", String),
    Column("channel", String, nullable=False),
    Column("parent", String),
    Column("secluded", Boolean, nullable=False),
    Column("author", String, index=True),
    Column("at", Double, nullable=False),
    Column("tagged", Boolean, nullable=False),
    UniqueConstraint("chat", "message", name="one_highlight_per_message"),
)

laughs = Table(
    "laughs",
    metadata,
    Column("highlight", _ROW_ID, ForeignKey("highlights.id", ondelete="CASCADE"), primary_key=True),
    Column("member", String, primary_key=True, index=True),
    Column("emoji", String, primary_key=True),
)

game_scores = Table(
    "game_scores",
    metadata,
    _chat(),
    Column("people", Integer, nullable=False),
    Column("bot", Integer, nullable=False),
)

schedules = Table(
    "schedules",
    metadata,
    _chat(),
    Column("kind", String, primary_key=True),
    Column("channel", String, nullable=False),
    Column("parent", String),
    Column("zone", String, nullable=False),
    Column("minute", Integer, nullable=False),
    Column("weekday", Integer),
    Column("locale", String, nullable=False),
    Column("due_at", Double, nullable=False, index=True),
)
