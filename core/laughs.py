"""Counts members' own laugh reactions, for /funniest."""

from core.events import Post, Reaction
from core.memory import Recent
from core.services import DAY, Services
from core.text import bare_emoji

_LAUGHS = frozenset("🤣😂😁😆😹")
_RULED_OUT = ""


class Laughs:
    def __init__(self, services: Services) -> None:
        self._services = services
        # Telegram does not say whose message a reaction is on.
        self._authors: Recent[str, str] = Recent(services.clock, DAY, 30_000)

    def note_author(self, chat: str, post: Post) -> None:
        if post.author:
            self._authors[f"{chat}/{post.id}"] = post.author

    def rule_out(self, chat: str, message: str) -> None:
        """Keep a message off the board, whoever laughs at it."""
        self._authors[f"{chat}/{message}"] = _RULED_OUT

    async def count(self, reaction: Reaction) -> None:
        services = self._services
        place, emoji = reaction.place, bare_emoji(reaction.emoji)
        settings = await services.settings(place.chat)
        if emoji not in _LAUGHS and emoji != bare_emoji(settings.emoji):
            return
        if not reaction.added:
            await services.store.remove_laughs(place.chat, reaction.message, reaction.user, emoji)
            return
        remembered = self._authors.get(f"{place.chat}/{reaction.message}")
        author = remembered or reaction.author
        if remembered == _RULED_OUT or author == reaction.user or not settings.listens_in(place):
            return
        members = [reaction.user, author] if author else [reaction.user]
        consents = await services.store.consents(members)
        if all(consents.allow(member, place.chat, settings) for member in members):
            await services.store.add_laugh(
                place, reaction.message, author, reaction.user, emoji, services.clock()
            )

    def expire(self) -> None:
        self._authors.expire()
