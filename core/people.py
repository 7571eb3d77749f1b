"""What members are called, so that a typed name can be traced to its owner."""

import regex

from core.events import Person
from core.memory import DAY, Clock, Recent
from core.taste import digest
from models.topics.names import name_key

NAME = regex.compile(r"\p{L}[\p{L}\p{M}\u200c]*(?:['’-]\p{L}[\p{L}\p{M}]*)?")
_LONGEST_TITLE = 2
_NAMESAKES = 20
_REFRESH_SECONDS = 600  # Spares a busy chat the hashing at every message.


def first_name(name: str) -> str:
    """Without initials, titles or decoration: "Ravi" for "Dr K. Ravi 🌟"."""
    words = NAME.findall(name)
    return next((word for word in words if len(word) > _LONGEST_TITLE), words[0] if words else "")


def name_mark(chat: str, name: str) -> str:
    """A first name means somebody only within a chat."""
    return digest(f"{chat}/{name_key(name)}")


def handle_mark(chat: str, handle: str) -> str:
    return digest(f"{chat.partition(':')[0]}@{handle.casefold()}")


def marks(chat: str, person: Person) -> list[str]:
    """Hashes of the ways to name somebody in a chat."""
    name = first_name(person.name)
    found = [name_mark(chat, name)] if name else []
    return [*found, handle_mark(chat, person.handle)] if person.handle else found


class People:
    """Those who have written in each chat during the last day."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._by_mark = Recent(clock, DAY, 60_000)
        self._by_id = Recent(clock, DAY, 30_000)

    def see(self, chat: str, person: Person | None) -> None:
        if not person:
            return
        key, named = f"{chat} {person.user}", (person.name, person.handle)
        known = self._by_id.get(key)
        if not known or known[:2] != named or self._clock() - known[2] > _REFRESH_SECONDS:
            self._by_id[key] = *named, self._clock()
            for mark in marks(chat, person):
                others = [user for user in self._by_mark.get(mark, ()) if user != person.user]
                self._by_mark[mark] = (person.user, *others[:_NAMESAKES])

    def known_as(self, chat: str, mark: str) -> list[Person]:
        """The latest to write comes first."""
        found = (self.with_id(chat, user) for user in self._by_mark.get(mark, ()))
        return [person for person in found if person and mark in marks(chat, person)]

    def with_id(self, chat: str, user: str) -> Person | None:
        known = self._by_id.get(f"{chat} {user}")
        return Person(user, *known[:2]) if known else None

    def sightings(self, user: str) -> list[tuple[str, Person]]:
        end = f" {user}"
        found = ((key, known) for key, known in self._by_id.items() if key.endswith(end))
        return [(key.removesuffix(end), Person(user, *known[:2])) for key, known in found]

    def expire(self) -> None:
        self._by_id.expire()
        self._by_mark.expire()

    def forget(self, user: str) -> None:
        for chat, _ in self.sightings(user):
            self._by_id.pop(f"{chat} {user}", None)
        for mark, users in self._by_mark.items():
            if user in users:
                self._by_mark[mark] = tuple(each for each in users if each != user)
