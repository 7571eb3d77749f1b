"""Create the tables."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _chat(primary_key: bool = True) -> sa.Column[str]:
    follows = sa.ForeignKey("chats.id", ondelete="CASCADE", onupdate="CASCADE")
    return sa.Column("chat", sa.String, follows, primary_key=primary_key, nullable=False)


def upgrade() -> None:
    row_id = sa.BigInteger().with_variant(sa.Integer, "sqlite")
    op.create_table(
        "chats",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("is_group", sa.Boolean, nullable=False),
        sa.Column("settings", sa.JSON, nullable=False),
        sa.Column("tagged_at", sa.Double),
        sa.Column("left_at", sa.Double, index=True),
        sa.Column("moved_from", sa.String),
    )
    op.create_table(
        "claims",
        sa.Column("event", sa.String, primary_key=True),
        sa.Column("at", sa.Double, nullable=False, index=True),
    )
    op.create_table("opt_outs", sa.Column("member", sa.String, primary_key=True))
    op.create_table(
        "opt_ins", _chat(), sa.Column("member", sa.String, primary_key=True, index=True)
    )
    op.create_table(
        "quiet_spells",
        _chat(),
        sa.Column("channel", sa.String, primary_key=True),
        sa.Column("until", sa.Double, nullable=False),
    )
    op.create_table(
        "served",
        _chat(),
        sa.Column("digest", sa.String, primary_key=True),
        sa.Column("traits", sa.String, nullable=False),
        sa.Column("at", sa.Double, nullable=False, index=True),
        sa.Column("banned", sa.Boolean, nullable=False),
    )
    op.create_table(
        "votes",
        sa.Column("chat", sa.String, primary_key=True),
        sa.Column("digest", sa.String, primary_key=True),
        sa.Column("member", sa.String, primary_key=True, index=True),
        sa.Column("value", sa.Integer, nullable=False),
        sa.ForeignKeyConstraint(
            ["chat", "digest"],
            ["served.chat", "served.digest"],
            ondelete="CASCADE",
            onupdate="CASCADE",
        ),
    )
    op.create_table(
        "highlights",
        sa.Column("id", row_id, primary_key=True),
        _chat(primary_key=False),
        sa.Column("message", sa.String),
        sa.Column("channel", sa.String, nullable=False),
        sa.Column("parent", sa.String),
        sa.Column("secluded", sa.Boolean, nullable=False),
        sa.Column("author", sa.String, index=True),
        sa.Column("at", sa.Double, nullable=False),
        sa.Column("tagged", sa.Boolean, nullable=False),
        sa.UniqueConstraint("chat", "message", name="one_highlight_per_message"),
    )
    op.create_table(
        "laughs",
        sa.Column(
            "highlight",
            row_id,
            sa.ForeignKey("highlights.id", ondelete="CASCADE"),
            primary_key=True,
        ),
        sa.Column("member", sa.String, primary_key=True, index=True),
        sa.Column("emoji", sa.String, primary_key=True),
    )
