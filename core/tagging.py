"""Reads group messages, in batches across chats, and does what each conversation's room says."""

import asyncio
from collections.abc import Collection
from dataclasses import replace
from functools import partial
from itertools import chain, islice

from core import metrics
from core.board import Board
from core.chats import Chats
from core.conversation import Conversation, is_chatter
from core.events import Message, Place, Reaction
from core.heard import Due, Item, as_allowed, cleaned, is_heeded, listened_to, members_in, to_read
from core.inbox import Inbox
from core.memory import DAY, HOUR, Clock, Recent
from core.pause_keeper import PauseKeeper
from core.policy import ChatSettings, Policy
from core.ports import Consents, Reader, TaggingStore
from core.reposts import Reposts
from core.room import (
    KEPT_SECONDS,
    OBJECTION_EMOJI,
    SYMPATHY_EMOJI,
    Action,
    Credit,
    LateAnswer,
    React,
    Room,
    TakeBack,
    Turn,
)
from core.tasks import Tasks
from core.workers import Workers
from models.languages import OTHER
from models.results import Reading
from models.text.words import bare_emoji

_GATHER_SECONDS, _WORTH_GATHERING = 0.04, 32
_WORDS_TO_TELL_LANGUAGE = 3
_CONVERSATIONS = 10_000
_DOUBTS = SYMPATHY_EMOJI | {OBJECTION_EMOJI}


class Tagger:
    def __init__(
        self,
        models: Reader,
        store: TaggingStore,
        board: Board,
        chats: Chats,
        workers: Workers,
        tasks: Tasks,
        policy: Policy,
        clock: Clock,
    ) -> None:
        self._models, self._store, self._board, self._chats = models, store, board, chats
        self._workers, self._tasks, self._policy, self._clock = workers, tasks, policy, clock
        self._inbox: Inbox[Item] = Inbox(policy.tagging_queue)
        self._reading = False
        self._pauses = PauseKeeper(store, chats, tasks, clock)
        self._channels = Recent(clock, 2 * HOUR, _CONVERSATIONS)
        self._reposts = Recent(clock, DAY, _CONVERSATIONS)

    def hear(self, event: Message | Reaction) -> None:
        if isinstance(event, Reaction):
            self._queue(event)
            return
        # A message too old for a reaction can still call for a pause.
        oldest = max(self._policy.quiet_seconds, self._policy.max_age_seconds)
        is_heard = not event.post.by_bot if event.is_edit else is_chatter(event.post)
        if not is_heard or self._clock() - event.sent_at > oldest:
            metrics.MESSAGES.labels("skipped").inc()
            return
        post, quoted = cleaned(event.post), event.replied_to and cleaned(event.replied_to)
        size = len(post.text) + len(quoted.text if quoted else "")
        self._queue(replace(event, post=post, replied_to=quoted), size)

    def turn_of(self, place: Place, message: str) -> Turn | None:
        """What came of a message, if it is among the last few."""
        channel = self._channels.get((place.chat, place.channel))
        return channel.room.find(message) if channel else None

    async def end_pause(self, place: Place) -> None:
        await self._pauses.end(place, self._channel(place).room.pause)

    def forget_messages(self, place: Place, messages: Collection[str] | None) -> None:
        if channel := self._channels.get((place.chat, place.channel)):
            channel.forget(lambda message, _: messages is None or message in messages)

    def forget_member(self, user: str) -> None:
        for channel in self._channels.values():
            channel.forget(lambda _, author: author == user)

    def expire(self) -> None:
        now = self._clock()
        self._channels.expire()
        self._reposts.expire()
        for reposts in self._reposts.values():
            reposts.expire(now)
        for channel in self._channels.values():
            channel.forget_before(now - KEPT_SECONDS)
            channel.room.expire(now)

    def stop(self) -> None:
        self._inbox.clear()

    def _queue(self, item: Item, characters: int = 0) -> None:
        if shed := self._inbox.put(item.place.chat, item, characters):
            self._shed(shed, is_overload=True)
        if not self._reading:
            self._reading = True
            self._tasks.spawn(self._read_inbox())

    def _shed(self, item: Item, is_overload: bool = False) -> None:
        """Fail quiet, without the reader or the database: pause, and undo what it may be about."""
        match item:
            case Message(place, post):
                metrics.MESSAGES.labels("shed").inc()
                if not post.text:
                    return
                subject = post if item.is_edit else item.replied_to
                about, room = subject.id if subject else None, self._channel(place).room
                # A member can flood the queue, but cannot cause an outage.
                actions = room.miss(self._clock(), about, post.author if is_overload else None)
            case Reaction(place, about, user, emoji, True) if bare_emoji(emoji) in _DOUBTS:
                is_sympathy, room = bare_emoji(emoji) in SYMPATHY_EMOJI, self._channel(place).room
                until = room.pause.until
                actions = room.see_reaction(about, user, emoji, self._clock())
                room.pause.is_unsaved |= room.pause.until > until
                if not is_sympathy:
                    actions.append(LateAnswer(about, user, is_sympathy))
                # Only the author can object, and only somebody else can sympathise.
                if (user == self._board.author_of(place.chat, about)) == is_sympathy:
                    about = None
            case _:
                return
        for action in actions:
            self._act(action, item, self._policy.defaults)
        if about and self._board.has_reacted(place.chat, about):
            self._take_back(about, item, self._policy.defaults)
        if room.pause.is_unsaved:
            self._pauses.save_soon(place, room.pause)

    async def _read_inbox(self) -> None:
        while self._inbox:
            # Commands come first: while they queue, messages wait, and some may be shed.
            await self._workers.commands.keeping_up.wait()
            batch = at_stake = self._inbox.take()
            metrics.TAGGING_QUEUE.set(len(self._inbox))
            try:
                # What the bot turns out not to listen to is no loss if a later step fails.
                settings = await self._chats.settings_of({item.place.chat for item in batch})
                batch = at_stake = listened_to(batch, settings)
                if batch:
                    members = {member for item in batch for member in members_in(item) if member}
                    consents = await self._store.consents(members)
                    batch = [
                        as_allowed(item, consents, settings[item.place.chat]) for item in batch
                    ]
                    at_stake = [i for i in batch if is_heeded(i, consents, settings[i.place.chat])]
                    await self._handle(batch, settings, consents)
            except Exception as error:
                self._tasks.report(error)
                for item in at_stake:
                    self._shed(item)
            # A lone message is read at once; a stream is cheaper in batches.
            if 0 < len(self._inbox) < _WORTH_GATHERING:
                await asyncio.sleep(_GATHER_SECONDS)
        self._reading = False

    async def _handle(
        self, heard: list[Item], settings: dict[str, ChatSettings], consents: Consents
    ) -> None:
        channels = {item.place: self._channel(item.place) for item in heard}
        readings = await self._read(heard, channels)
        # Pauses are stored first, so that they also cover a joke made a moment earlier.
        async with self._pauses.in_step({at: each.room.pause for at, each in channels.items()}):
            for place, channel in channels.items():
                channel.room.sensitivity = settings[place.chat].sensitivity
            steps = [
                (item, self._tell_room(item, channels[item.place], found, settings, consents))
                for item, found in zip(heard, readings, strict=True)
            ]
        for item, actions in steps:
            chosen = settings[item.place.chat]
            if isinstance(item, Reaction):
                self._tasks.spawn(self._board.see_reaction(item, chosen))
            for action in actions:
                if not (isinstance(action, React) and channels[item.place].room.pause.is_unsaved):
                    self._act(action, item, chosen)

    def _channel(self, place: Place) -> Conversation:
        # Setting an entry again keeps it from expiring while it is in use.
        reposts = self._reposts[place.chat] = self._reposts.get(place.chat) or Reposts()
        key = place.chat, place.channel
        channel = self._channels.get(key) or Conversation(Room(self._policy.quiet_seconds, reposts))
        self._channels[key] = channel
        return channel

    async def _read(
        self, items: list[Item], channels: dict[Place, Conversation]
    ) -> list[list[Reading]]:
        needed = [to_read(item, channels[item.place]) for item in items]
        utterances = list(chain.from_iterable(needed))
        read = await self._workers.reader.run(self._models.read, utterances) if utterances else []
        readings = iter(read)
        return [list(islice(readings, len(each))) for each in needed]

    def _tell_room(
        self,
        item: Item,
        channel: Conversation,
        readings: list[Reading],
        settings: dict[str, ChatSettings],
        consents: Consents,
    ) -> list[Action]:
        chat = item.place.chat
        match item:
            case Due(_, turn):
                return [React(turn)]
            case Reaction(_, message, user, emoji):
                if not is_heeded(item, consents, settings[chat]):
                    return []
                own_emoji = settings[chat].emoji
                return channel.room.see_reaction(message, user, emoji, self._clock(), own_emoji)
        post, answers = item.post, item.replied_to.id if item.replied_to else None
        if item.is_edit:
            return channel.hear_edit(post, item.sent_at, readings, settings[chat].blocked_words)
        turn, actions = channel.hear(
            post, item.sent_at, readings, answers, settings[chat].blocked_words
        )
        reading = turn.reading
        if post.author and not post.by_bot and turn.may_rank:
            self._board.admit(chat, post.id, post.author)
        telling = len(post.text.split()) >= _WORDS_TO_TELL_LANGUAGE
        is_own = not (post.origin or post.by_bot)
        if reading and post.author and is_own and telling and reading.language != OTHER:
            self._chats.member_locales[post.author] = reading.language
        return actions

    def _act(self, action: Action, cause: Item, settings: ChatSettings) -> None:
        place, board = cause.place, self._board
        match action:
            case TakeBack(turn):
                self._take_back(turn.id, cause, settings)
            case LateAnswer():
                self._tasks.insist(partial(board.hear_late, place, action, cause.reactor, settings))
            case Credit(turn, member):
                self._tasks.spawn(board.count_written_laugh(place, turn.id, member, settings))
            case React(turn, doubt):
                age = self._clock() - cause.sent_at if isinstance(cause, Message) else 0
                wait = doubt * self._policy.longest_wait_seconds - age
                if age > self._policy.max_age_seconds:
                    return
                if doubt and wait > 0:
                    self._tasks.later(
                        wait, partial(self._when_due, Due(place, turn, cause.reactor))
                    )
                else:
                    self._tasks.spawn(board.tag(place, turn, cause.reactor, settings))

    def _take_back(self, message: str, cause: Item, settings: ChatSettings) -> None:
        place, board = cause.place, self._board
        board.rule_out(place.chat, message)
        self._tasks.insist(partial(board.take_back, place, message, cause.reactor, settings))

    async def _when_due(self, due: Due) -> None:
        if due.turn.tagged:
            self._queue(due)
