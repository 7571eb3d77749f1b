"""The row that everything about a chat hangs from."""

from sqlalchemy import Connection

from adapters.sql.database import insert
from adapters.sql.schema import chats
from core.events import Place


def hold_chat(db: Connection, place: Place) -> None:
    """Make sure that the chat has a row, and lock it. A chat that is in use has not been left."""
    row = insert(db, chats).values(id=place.chat, is_group=place.is_group, settings={})
    db.execute(row.on_conflict_do_update(index_elements=["id"], set_={"left_at": None}))
