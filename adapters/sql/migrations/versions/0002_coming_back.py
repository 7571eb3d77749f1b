"""Add tables. No existing table or row changes."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def _chat() -> sa.Column[str]:
    follows = sa.ForeignKey("chats.id", ondelete="CASCADE", onupdate="CASCADE")
    return sa.Column("chat", sa.String, follows, primary_key=True)


def upgrade() -> None:
    opted_out = sa.ForeignKey("opt_outs.member", ondelete="CASCADE")
    op.create_table(
        "opt_out_marks",
        sa.Column("member", sa.String, opted_out, primary_key=True),
        sa.Column("mark", sa.String, primary_key=True, index=True),
    )
    op.create_table(
        "game_scores",
        _chat(),
        sa.Column("people", sa.Integer, nullable=False),
        sa.Column("bot", sa.Integer, nullable=False),
    )
    op.create_table(
        "schedules",
        _chat(),
        sa.Column("kind", sa.String, primary_key=True),
        sa.Column("channel", sa.String, nullable=False),
        sa.Column("parent", sa.String),
        sa.Column("zone", sa.String, nullable=False),
        sa.Column("minute", sa.Integer, nullable=False),
        sa.Column("weekday", sa.Integer),
        sa.Column("locale", sa.String, nullable=False),
        sa.Column("due_at", sa.Double, nullable=False, index=True),
    )
