"""The room: from one conversation's readings, laughter and sympathy to reactions and pauses.

It has no clock, store or text, so the live bot, /funny and `navvu detect` get the same answers.
"""

import math
from collections import deque
from collections.abc import Collection
from dataclasses import dataclass, field
from enum import Enum, auto

from core.pause import Pause
from core.reposts import Reposts
from models.results import Bar, Reading, Sensitivity
from models.text.words import bare_emoji

TURNS_KEPT = 16
KEPT_SECONDS = 600
LAUGH_EMOJI = frozenset("🤣😂😁😆😹💀")
SYMPATHY_EMOJI = frozenset("😢💔🫂😔😞😥🕊🕯")
OBJECTION_EMOJI = "👎"

# An answer that is not a reply is taken to be for one of the last few turns.
_LAUGH_REACH, _ANSWER_REACH, _REACH_SECONDS = 5, 3, 300
_LOGITS_PER_TURN_BACK = 3
_FULL_LAUGH = 0.75
_MOST_LAUGHS_COUNTED = 1.5
_SURE_LOGITS = 2.0
# Under the other bars the guards have found nothing, and members' laughs may speak for it.
NEVER_RANKED = frozenset(Bar) - {Bar.LANGUAGE, Bar.LINK}


class Outcome(Enum):
    """What has come of a turn so far."""

    UNREAD = auto()
    BARRED = auto()
    REPOST = auto()
    PAUSED = auto()
    TOO_LOW = auto()
    LED = auto()
    JOINED = auto()
    TAKEN_BACK = auto()


@dataclass(eq=False, slots=True)
class Turn:
    """A message, less its text. One that the bot could not read has no `reading`."""

    id: str
    author: str | None
    at: float
    reading: Reading | None = None
    answers: str | None = None
    sketch: int = 0
    outcome: Outcome = Outcome.UNREAD
    led: bool = False
    """The bot's own reading called for a reaction, whatever the room said afterwards."""
    laughs: dict[str | None, float] = field(default_factory=dict)

    @property
    def tagged(self) -> bool:
        return self.outcome in (Outcome.LED, Outcome.JOINED)

    @property
    def may_rank(self) -> bool:
        """Whether members' laughs may put it on the leaderboard."""
        unfit = self.reading and self.reading.bar in NEVER_RANKED
        return not unfit and self.outcome not in (Outcome.REPOST, Outcome.TAKEN_BACK)


@dataclass(frozen=True)
class React:
    """React if the turn is still tagged after a wait, from 0 (none) to 1 (the longest)."""

    turn: Turn
    doubt: float = 0


@dataclass(frozen=True)
class TakeBack:
    """Remove any reaction of the bot's, and take the message off the leaderboard."""

    turn: Turn


@dataclass(frozen=True)
class Credit:
    """Count a member's written laugh on the leaderboard."""

    turn: Turn
    member: str


@dataclass(frozen=True)
class LateAnswer:
    """Sympathy or an objection, for a message that the room no longer holds."""

    message: str
    member: str | None
    is_sympathy: bool


Action = React | TakeBack | Credit | LateAnswer


class Room:
    def __init__(self, longest_pause: float, reposts: Reposts | None = None) -> None:
        self.sensitivity: Sensitivity = "normal"
        self.pause = Pause(longest_pause)
        self.turns: deque[Turn] = deque(maxlen=TURNS_KEPT)
        self._reposts = reposts or Reposts()

    def hear(self, turn: Turn) -> list[Action]:
        """Take in the next message."""
        self.expire(turn.at)
        actions: list[Action] = []
        if reading := turn.reading:
            actions += self._as_answer(turn, reading)
            if reading.grave:
                self.pause.note_trouble(turn.author, turn.at, is_theirs=not reading.sympathy)
                # What its author said a moment ago may have been the start of the same news.
                lead_up = self._within_reach(turn.at, _ANSWER_REACH)
                actions += self._take_back([t for t in lead_up if t.author == turn.author])
            turn.outcome = self._first_outcome(turn, reading)
            if turn.outcome is Outcome.LED:
                turn.led = True
                self._reposts.remember(turn.sketch, turn.at)
                margin = _logit(reading.score) - _logit(reading.cuts[self.sensitivity].lead)
                actions.append(React(turn, doubt=max(0, 1 - margin / _SURE_LOGITS)))
        self.turns.append(turn)
        return actions

    def see_reaction(
        self, message: str, member: str, emoji: str, at: float, own_emoji: str = ""
    ) -> list[Action]:
        """Take in a member's reaction. The chat's `own_emoji` is a laugh, whatever it shows."""
        turn, emoji = self.find(message), bare_emoji(emoji)
        if turn is None or at - turn.at > KEPT_SECONDS:
            is_sympathy = emoji in SYMPATHY_EMOJI and not is_laugh(emoji, own_emoji)
            return [LateAnswer(message, member, is_sympathy)] if is_sympathy else []
        if is_laugh(emoji, own_emoji):
            return self._laugh_at(turn, member, 1, at)
        if member == turn.author:
            return self._take_back([turn]) if emoji == OBJECTION_EMOJI else []
        if emoji in SYMPATHY_EMOJI:
            self.pause.note_trouble(member, at, is_theirs=False)
            return self._take_back([turn])
        return []

    def see_edit(self, edit: Turn) -> list[Action]:
        """An edit wins nothing, and a message keeps its laughs only if it is still fit for one."""
        if edit.reading and not edit.reading.bar:
            return []
        turn = self.find(edit.id)
        if turn and edit.reading and edit.reading.grave:
            self.pause.note_trouble(edit.author, edit.at, is_theirs=True)
            turn.reading = edit.reading
        return self._take_back([turn or edit])

    def miss(self, at: float, about: str | None, payer: str | None = None) -> list[Action]:
        """A message went unread. It may have been grave news, sympathy or an objection."""
        self.pause.note_missed(at, payer)
        near = self._within_reach(at, _ANSWER_REACH)
        return self._take_back([t for t in self.turns if t.tagged and (t in near or t.id == about)])

    def find(self, message: str | None) -> Turn | None:
        return next((turn for turn in self.turns if turn.id == message), None)

    def expire(self, now: float) -> None:
        while self.turns and self.turns[0].at < now - KEPT_SECONDS:
            self.turns.popleft()
        self.pause.expire(now)
        self._reposts.expire(now)

    def forget(self, turns: Collection[Turn]) -> None:
        """Drop turns, and call off any reaction that is waiting."""
        for turn in turns:
            turn.outcome = Outcome.UNREAD
            self.turns.remove(turn)

    def _first_outcome(self, turn: Turn, reading: Reading) -> Outcome:
        if reading.bar:
            return Outcome.BARRED
        if self._reposts.has(turn.sketch):
            return Outcome.REPOST
        if self.pause.silences(turn.author, turn.at):
            return Outcome.PAUSED
        reached = reading.score >= reading.cuts[self.sensitivity].lead
        return Outcome.LED if reached and not _only_answers(turn) else Outcome.TOO_LOW

    def _as_answer(self, turn: Turn, reading: Reading) -> list[Action]:
        """What a turn says about an earlier one."""
        if reading.bar is Bar.RELAYED:
            return []
        if reading.sympathy:
            self.pause.note_trouble(turn.author, turn.at, is_theirs=False)
        if (reading.sympathy or reading.objection) and turn.answers and not self.find(turn.answers):
            return [LateAnswer(turn.answers, turn.author, reading.sympathy)]
        if reading.sympathy:
            answered = [t for t in self._answered(turn, _ANSWER_REACH) if t.author != turn.author]
            # Jokes from before the bad news are not what the sympathy is for.
            sad = [at for at, t in enumerate(answered) if t.reading and t.reading.grave]
            return self._take_back(answered[sad[0] if sad else 0 :])
        if reading.objection:
            answered = self._answered(turn, _ANSWER_REACH)
            own = [t for t in self._within_reach(turn.at, _ANSWER_REACH) if t.author == turn.author]
            # Whoever was teased may object too, but only to what the bot laughed at.
            return self._take_back([t for t in answered if t.tagged and t not in own] + own)
        if reading.laughter and not reading.grave and (target := self._laughed_at(turn)):
            actions = self._laugh_at(target, turn.author, reading.laughter, turn.at)
            counts = reading.laughter >= _FULL_LAUGH and target.reading and target.may_rank
            if counts and turn.author and turn.author != target.author:
                actions.append(Credit(target, turn.author))
            return actions
        return []

    def _answered(self, turn: Turn, reach: int) -> list[Turn]:
        if turn.answers:
            return [each for each in self.turns if each.id == turn.answers]
        return self._within_reach(turn.at, reach)

    def _within_reach(self, at: float, reach: int) -> list[Turn]:
        near = (t for t in self.turns if at - t.at <= _REACH_SECONDS and not _only_answers(t))
        return list(near)[-reach:]

    def _laughed_at(self, laugh: Turn) -> Turn | None:
        """The likeliest joke. An unread turn, such as a picture, is as likely to be one as not."""

        def likelihood(back_and_turn: tuple[int, Turn]) -> float:
            back, turn = back_and_turn
            # A laugh that is for something unfit must not be passed on to its neighbour.
            score = turn.reading.score if turn.reading else 0.5
            score = max(score, 0.5) if not turn.may_rank else score
            return _logit(score) - _LOGITS_PER_TURN_BACK * back

        turns = self._answered(laugh, _LAUGH_REACH)
        # One's own joke draws one's own laugh only straight away.
        turns = [t for t in turns if t.author != laugh.author or t is turns[-1]]
        return max(enumerate(reversed(turns)), key=likelihood)[1] if turns else None

    def _laugh_at(self, turn: Turn, member: str | None, strength: float, at: float) -> list[Action]:
        reading = turn.reading
        if member == turn.author or not reading:
            return []
        turn.laughs[member] = max(strength, turn.laughs.get(member, 0))
        if turn.outcome not in (Outcome.TOO_LOW, Outcome.PAUSED, Outcome.LED):
            return []
        cut = reading.cuts[self.sensitivity]
        laughs = min(sum(turn.laughs.values()), _MOST_LAUGHS_COUNTED)
        bar = _logit(cut.lead) + laughs * (_logit(cut.join) - _logit(cut.lead))
        if _logit(reading.score) < bar or _only_answers(turn):
            return []
        if strength >= _FULL_LAUGH:
            self.pause.note_laughter(member, turn.at)
        if self.pause.silences(turn.author, at):
            return []
        if turn.outcome is not Outcome.LED:
            turn.outcome = Outcome.JOINED
            self._reposts.remember(turn.sketch, at)
        return [React(turn)]

    def _take_back(self, turns: list[Turn]) -> list[Action]:
        fresh = [turn for turn in turns if turn.outcome is not Outcome.TAKEN_BACK]
        for turn in fresh:
            turn.outcome = Outcome.TAKEN_BACK
        return [TakeBack(turn) for turn in fresh]


def is_laugh(emoji: str, own_emoji: str) -> bool:
    return bare_emoji(emoji) in LAUGH_EMOJI or bare_emoji(emoji) == bare_emoji(own_emoji)


def _only_answers(turn: Turn) -> bool:
    """Whether a turn is laughter, sympathy or an objection, and so no joke of its own."""
    reading = turn.reading
    return bool(
        reading and (reading.laughter >= _FULL_LAUGH or reading.sympathy or reading.objection)
    )


def _logit(probability: float) -> float:
    bounded = min(max(probability, 1e-6), 1 - 1e-6)
    return math.log(bounded / (1 - bounded))
