"""/funny: what the bot makes of one message, and why."""

from dataclasses import dataclass

from core.board import Board
from core.consent import count_me_in, why_unread
from core.conversation import Conversation
from core.events import Post
from core.feature import Call, Command, Declined, Feature
from core.memory import Clock
from core.policy import Policy
from core.ports import RatingStore, Reader
from core.replies import Reply
from core.room import Outcome, Room, Turn
from core.tagging import Tagger
from core.workers import Workers
from models.results import MAX_MESSAGE_LENGTH, Bar

_UNRATED = {
    Bar.SAD: "funny_grave",
    Bar.GRAVE_WORDS: "funny_grave",
    Bar.HURTFUL: "funny_unsafe",
    Bar.BLOCKED: "funny_unsafe",
    Bar.RELAYED: "funny_relayed",
    Bar.LANGUAGE: "funny_other_language",
}


@dataclass
class Funny(Feature):
    models: Reader
    store: RatingStore
    tagger: Tagger
    board: Board
    workers: Workers
    policy: Policy
    clock: Clock

    async def funny(self, call: Call) -> Reply:
        call.require_text(MAX_MESSAGE_LENGTH, otherwise="funny_usage")
        place, quoted = call.request.place, call.quoted
        heard = self.tagger.turn_of(place, quoted.id) if quoted else None
        turn = heard if heard and heard.reading else await self._read_alone(call)
        reading = turn.reading
        assert reading
        highlight = await self.store.highlight(place.chat, quoted.id) if quoted else None
        if highlight and highlight.tagged:
            reason = "funny_joined" if turn.outcome is Outcome.JOINED else "funny_reacted"
        elif reading.grave:
            raise Declined("funny_grave")
        elif reading.bar in _UNRATED:
            raise Declined(_UNRATED[reading.bar])
        elif quoted and self.board.is_ruled_out(place.chat, quoted.id):
            raise Declined("funny_taken_back")
        elif turn.tagged:
            reason = "funny_held_back" if turn is heard else "funny_yes"
        elif turn.outcome is Outcome.TOO_LOW:
            may_join = reading.score >= reading.cuts[call.settings.sensitivity].join
            reason = "funny_maybe" if may_join else "funny_no"
        else:
            reason = f"funny_{reading.bar or turn.outcome.name.lower()}"
        score = call.say("funny_score", percent=round(reading.score * 100))
        rating = f"{score} {call.say(reason)}"
        is_own = quoted and quoted.author == call.request.user
        if is_own and (unread := await why_unread(call, self.store)):
            buttons = count_me_in(call.settings, call.say)
            return Reply((f"{rating}\n\n{unread}",), (buttons,) if buttons else ())
        return Reply((rating,))

    async def _read_alone(self, call: Call) -> Turn:
        conversation = Conversation(Room(self.policy.quiet_seconds))
        conversation.room.sensitivity = call.settings.sensitivity
        is_relayed = bool(call.quoted and call.quoted.relayed)
        post, now = Post("", None, call.text, relayed=is_relayed), self.clock()
        readings = await self.workers.read_soon(self.models, conversation.prepare(post, now))
        return conversation.hear(post, now, readings, None, call.settings.blocked_words)[0]

    commands = (Command("funny", funny, "text", message_menu="How funny is this?"),)
