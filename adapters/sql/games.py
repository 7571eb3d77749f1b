"""The query behind `core.features.game.GameStore`."""

from sqlalchemy import Connection

from adapters.sql.chats import hold_chat
from adapters.sql.database import Database, insert, writes
from adapters.sql.schema import game_scores
from core.events import Place


class GameScores(Database):
    @writes
    def add_to_score(self, db: Connection, place: Place, people: int, bot: int) -> tuple[int, int]:
        hold_chat(db, place)
        score = game_scores.c
        row = insert(db, game_scores).values(chat=place.chat, people=people, bot=bot)
        totals = {"people": score.people + people, "bot": score.bot + bot}
        added = row.on_conflict_do_update(index_elements=["chat"], set_=totals)
        people, bot = db.execute(added.returning(score.people, score.bot)).one()
        return people, bot
