"""Keeps the bot's reactions and the leaderboard in step with what the room has decided."""

from core import metrics
from core.chats import Chats
from core.events import Place, Reaction, Reactor
from core.limits import Locks
from core.memory import DAY, Clock, Recent
from core.policy import ChatSettings
from core.ports import BoardStore
from core.room import OBJECTION_EMOJI, LateAnswer, Turn, is_laugh
from models.text.words import bare_emoji, emoji_id

WRITTEN_LAUGH = "written"
"""Stored in place of an emoji."""


def laugh_key(emoji: str, is_super: bool) -> str:
    """Tells apart the reactions that one member can have on a message at the same time."""
    return emoji_id(emoji) + "*" * is_super


class Board:
    def __init__(self, store: BoardStore, chats: Chats, clock: Clock) -> None:
        self._store = store
        self._changing = chats.changing
        self._clock = clock
        # Only a message that the bot has seen and found fit may get on the leaderboard.
        self._authors = Recent(clock, DAY, 30_000)
        self._ruled_out = Recent(clock, DAY, 30_000)
        # The chat's emoji may change, and a reaction may land though its request seemed to fail.
        self._emoji_sent = Recent(clock, DAY, 30_000)
        self._reacting = Locks()

    def admit(self, chat: str, message: str, author: str) -> None:
        self._authors[f"{chat}/{message}"] = author

    def rule_out(self, chat: str, message: str) -> None:
        self._authors.pop(f"{chat}/{message}", None)
        self._ruled_out[f"{chat}/{message}"] = True

    def is_ruled_out(self, chat: str, message: str) -> bool:
        return f"{chat}/{message}" in self._ruled_out

    def has_reacted(self, chat: str, message: str) -> bool:
        return f"{chat}/{message}" in self._emoji_sent

    def author_of(self, chat: str, message: str) -> str | None:
        return self._authors.get(f"{chat}/{message}")

    def forget_member(self, user: str) -> None:
        for message in [message for message, author in self._authors.items() if author == user]:
            self._authors.pop(message, None)

    def expire(self) -> None:
        for kept in (self._authors, self._ruled_out, self._emoji_sent):
            kept.expire()

    async def tag(self, place: Place, turn: Turn, reactor: Reactor, settings: ChatSettings) -> None:
        async with self._reacting[f"{place.chat}/{turn.id}"]:
            async with self._changing[place.chat]:
                stands = turn.tagged and not self.is_ruled_out(place.chat, turn.id)
                claimed = stands and await self._store.claim_tag(
                    place, turn.id, turn.author, self._clock(), settings.cooldown_seconds
                )
            if not claimed:
                return
            self._emoji_sent[f"{place.chat}/{turn.id}"] = settings.emoji
            taken = await reactor.add(turn.id, settings.emoji)
            metrics.REACTIONS.labels("taken" if taken else "refused").inc()
            if not taken:
                # The cooldown stands, so a chat that refuses reactions is not asked again at once.
                await self._store.drop_tag(place.chat, turn.id)

    async def take_back(
        self, place: Place, message: str, reactor: Reactor, settings: ChatSettings
    ) -> None:
        async with self._reacting[f"{place.chat}/{message}"]:
            # The reaction goes first, since the database may be down.
            if sent := self._emoji_sent.pop(f"{place.chat}/{message}", None):
                await reactor.remove(message, sent)
                metrics.REACTIONS.labels("taken_back").inc()
            async with self._changing[place.chat]:
                was_tagged = await self._store.strike(place.chat, message)
            if was_tagged and not sent:
                await reactor.remove(message, settings.emoji)
                metrics.REACTIONS.labels("taken_back").inc()

    async def hear_late(
        self, place: Place, answer: LateAnswer, reactor: Reactor, settings: ChatSettings
    ) -> None:
        """An author may object at any time. Sympathy has a day, lest it wipe out old winners."""
        record = await self._store.highlight(place.chat, answer.message)
        author = record.author if record else self._authors.get(f"{place.chat}/{answer.message}")
        is_own = author is not None and author == answer.member
        is_recent = not record or self._clock() - record.at < DAY
        if (is_recent and not is_own) if answer.is_sympathy else is_own:
            self.rule_out(place.chat, answer.message)
            await self.take_back(place, answer.message, reactor, settings)

    async def see_reaction(self, reaction: Reaction, settings: ChatSettings) -> None:
        place, emoji = reaction.place, bare_emoji(reaction.emoji)
        message, user = reaction.message, reaction.user
        key = laugh_key(reaction.emoji, reaction.is_super)
        if is_laugh(emoji, settings.emoji) and reaction.added:
            await self._count(place, message, user, key, settings)
        elif is_laugh(emoji, settings.emoji):
            async with self._changing[place.chat]:
                await self._store.remove_laughs(place.chat, message, user, key)
        elif emoji == OBJECTION_EMOJI and reaction.added:
            objection = LateAnswer(message, user, is_sympathy=False)
            await self.hear_late(place, objection, reaction.reactor, settings)

    async def count_written_laugh(
        self, place: Place, message: str, member: str, settings: ChatSettings
    ) -> None:
        await self._count(place, message, member, WRITTEN_LAUGH, settings)

    async def _count(
        self, place: Place, message: str, member: str, emoji: str, settings: ChatSettings
    ) -> None:
        async with self._changing[place.chat]:
            author = self._authors.get(f"{place.chat}/{message}")
            if author == member:
                return
            members = [member, author] if author else [member]
            consents = await self._store.consents(members)
            if all(consents.allow(each, place.chat, settings) for each in members):
                await self._store.add_laugh(place, message, author, member, emoji, self._clock())
