"""/joke me, /joke @ravi and /joke priya: an affectionate joke about a member.

/pun gets the same, since the likenesses are wordplay.
"""

import re
from collections.abc import Collection
from dataclasses import dataclass, replace
from random import Random
from typing import Protocol

from core.events import Person
from core.feature import Call, Command, Declined, Feature
from core.memory import Clock
from core.people import NAME, People, first_name, handle_mark, name_mark
from core.ports import ConsentRecords, JokeStore, Models, PauseStore
from core.replies import Member, Reply
from core.serving import buttons_for, serve
from core.workers import Workers
from models.jokes.members import around_name, likenesses
from models.languages.requests import any_of
from models.results import MAX_TOPIC_LENGTH, Answer, Joke, Skip
from models.safety import is_unsafe_topic
from models.text.phrases import mentions_any
from models.topics import is_slight

_LONGEST_NAME = 20
_SELF = re.compile(any_of("myself"), re.IGNORECASE)
_CROWD = re.compile(any_of("everybody"), re.IGNORECASE)
_HANDLE = re.compile(r"@([^\s@]{1,32})")
_WORD = re.compile(r"[^\s,.!?'’]+")
_WITH_TOPICS = ("joke", "pun", "game")


class MemberJokeStore(JokeStore, ConsentRecords, PauseStore, Protocol):
    async def any_opted_out(self, marks: Collection[str]) -> bool:
        """Whether somebody who opted out left one of these `core.people.marks`."""


@dataclass(frozen=True)
class _Target:
    name: str
    """Empty if the platform is to fill it in."""
    owners: tuple[Person, ...] = ()
    """Whoever it may mean, the likeliest first."""
    marks: tuple[str, ...] = ()
    again: str = ""


@dataclass
class MemberJokes(Feature):
    models: Models
    store: MemberJokeStore
    people: People
    workers: Workers
    clock: Clock
    random: Random

    async def take_over(self, command: str, call: Call) -> Reply | None:
        if command not in _WITH_TOPICS or not call.text or call.quoted or call.has_spoiler:
            return None
        if command != "game" and (target := self._certain(call) or await self._by_name(call)):
            return await self._tell(call, target)
        # A name can also be part of a topic, as in "tea vs ravi".
        for word in _WORD.findall(call.text[:MAX_TOPIC_LENGTH]):
            if named := await self._by_name(replace(call, text=word)):
                await self._require_willing(named)
        return None

    async def again(self, call: Call) -> Reply:
        """The button has the member's id, so that an opt-out since then is honoured."""
        chat = call.request.place.chat
        person = self.people.with_id(chat, call.text)
        if not person and not re.fullmatch(rf"{chat.partition(':')[0]}:[0-9]{{1,20}}", call.text):
            raise Declined("stale_button")
        return await self._tell(call, _exactly(person or Person(call.text)))

    def _certain(self, call: Call) -> _Target | None:
        request, chat = call.request, call.request.place.chat
        if _SELF.fullmatch(call.text):
            return _exactly(request.sender or Person(call.member()))
        if person := request.responder.mentioned(call.text):
            return _exactly(self.people.with_id(chat, person.user) or person)
        handle = _HANDLE.fullmatch(call.text)
        owners = handle and self.people.known_as(chat, handle_mark(chat, handle[1]))
        return _exactly(owners[0]) if owners else None

    async def _by_name(self, call: Call) -> _Target | None:
        chat, run = call.request.place.chat, self.workers.commands.run
        handle = _HANDLE.fullmatch(call.text)
        typed = first_name(handle[1]) if handle else call.text.rstrip("!?.")
        if not NAME.fullmatch(typed) or len(typed) > _LONGEST_NAME or _CROWD.fullmatch(typed):
            return None
        marks = (name_mark(chat, typed), *([handle_mark(chat, handle[1])] if handle else []))
        owners = tuple(each for mark in marks for each in self.people.known_as(chat, mark))
        names = (first_name(each.name) for each in owners)
        spelt = next((name for name in names if name.casefold() == typed.casefold()), None)
        if not (handle or spelt) and await run(self.models.is_subject, typed, call.say.locale):
            return None
        # A member who is called Coffee does not take the topic away from everybody else.
        is_name = await run(self.models.is_name, typed.title() if spelt else typed)
        if not (handle or is_name) or (not spelt and await run(is_unsafe_topic, typed)):
            return None
        name = spelt or (typed.title() if typed.islower() else typed)
        return _Target(name, owners, marks, handle[0] if handle else name)

    async def _tell(self, call: Call, target: _Target) -> Reply:
        place, locale, pool = call.request.place, call.say.locale, self.workers.commands
        await self._require_willing(target)
        if (await self.store.pauses([place])).get(place, 0) > self.clock():
            raise Declined("not_now")
        is_blocked = mentions_any(target.name, call.settings.blocked_words)
        if is_blocked or await pool.run(self._is_unfit, target.name):
            raise Declined("blocked_topic" if is_blocked else "no_echo")
        rng = Random(self.random.getrandbits(32))

        def ask(count: int, skip: Skip) -> Answer[Joke]:
            return likenesses(locale, count, rng, skip)

        answer = await serve(self.store, pool, place, call.settings, self.clock(), ask)
        if not answer or not answer.items:
            raise Declined("nothing_good")
        before, after = await pool.run(around_name, answer.items[0], locale, rng)
        again = ("joke", target.again) if target.again else ("member", target.owners[0].user)
        name = target.name or Member(target.owners[0].user)
        return Reply((before, name, after), (buttons_for(answer.items[0], call.say, *again),))

    async def _require_willing(self, target: _Target) -> None:
        consents = await self.store.consents([each.user for each in target.owners])
        if consents.opted_out or await self.store.any_opted_out(target.marks):
            raise Declined("member_opted_out")

    def _is_unfit(self, name: str) -> bool:
        word = name.casefold()
        return self.models.is_offensive(word) or is_slight(word)

    commands = (Command("member", again, button_only=True),)


def _exactly(person: Person) -> _Target:
    return _Target(first_name(person.name)[:_LONGEST_NAME], (person,))
