"""One round of the punchline game: its entries, its votes and who won."""

from collections import Counter
from dataclasses import dataclass, field
from enum import IntEnum
from random import Random

from core.events import Place, Responder
from core.feature import Declined
from core.wording import Wording
from models.text.words import words

BOT = "bot"
MAX_ENTRIES = 10  # With the bot's; two rows of buttons.


class Stage(IntEnum):
    WRITING = 0
    VOTING = 1
    OVER = 2


def unsigned(text: str) -> str:
    """One style for every entry, so that capitals and full stops give nobody away."""
    return " ".join(text.split()).lower().strip(" .!")


@dataclass
class Round:
    id: str
    place: Place
    starter: str | None
    responder: Responder
    say: Wording
    setup: str
    entries: dict[str, str]
    """By author."""
    is_about_people: bool = False
    stage: Stage = Stage.WRITING
    invited: set[str] = field(default_factory=set)
    """Those who pressed the button in the group, and so may answer from a private chat."""
    ballot: list[str | None] = field(default_factory=list)
    """The authors, in the order shown. None stands for one whose data was deleted."""
    votes: dict[str, str] = field(default_factory=dict)

    def require_room_for(self, member: str) -> None:
        if self.stage is not Stage.WRITING:
            raise Declined("game_too_late")
        if member not in self.entries and len(self.entries) >= MAX_ENTRIES:
            raise Declined("game_full")

    def enter(self, member: str, text: str) -> None:
        """A member's new entry replaces their old one."""
        self.require_room_for(member)
        if any(words(text) == words(old) for by, old in self.entries.items() if by != member):
            raise Declined("game_taken")
        self.entries[member] = text

    def open_vote(self, random: Random) -> None:
        self.stage = Stage.VOTING
        self.ballot = random.sample([*self.entries], len(self.entries))

    def vote(self, member: str, number: int) -> None:
        """A member's new vote replaces their old one."""
        author = self.ballot[number - 1] if 1 <= number <= len(self.ballot) else None
        if author is None:
            raise Declined("stale_button")
        if author == member:
            raise Declined("game_own_entry")
        self.votes[member] = author

    def ranking(self) -> list[tuple[str, int]]:
        counts = Counter(self.votes.values())
        return sorted(((by, counts[by]) for by in self.ballot if by), key=lambda each: -each[1])

    def bots_lead(self) -> int:
        """Its votes, less those of the best member."""
        counts = dict(self.ranking())
        return counts.pop(BOT) - max(counts.values(), default=0)

    def forget(self, member: str) -> None:
        self.entries.pop(member, None)
        self.invited.discard(member)
        self.ballot = [None if by == member else by for by in self.ballot]
        self.votes = {voter: by for voter, by in self.votes.items() if member not in (voter, by)}
        if self.starter == member:
            self.starter = None
