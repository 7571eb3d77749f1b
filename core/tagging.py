"""Reads group messages, in batches across chats, and reacts to the funny ones."""

import asyncio
from collections import deque
from dataclasses import replace

from core import metrics
from core.events import Message, Place
from core.laughs import Laughs
from core.memory import Recent
from core.policy import ChatSettings
from core.services import Services
from core.text import is_bot_command, mentions_any, visible
from models.results import MAX_MESSAGE_LENGTH, Utterance, Verdict

_BATCH_SIZE = 64
_GATHER_SECONDS = 0.04
# A message that went unread may have been a grave one, so its conversation gets a short rest.
_UNREAD_REST_SECONDS = 60
_WORDS_TO_TELL_LANGUAGE = 3
_CHATS_REMEMBERED = 20_000


class Tagger:
    def __init__(self, services: Services, laughs: Laughs) -> None:
        self._services = services
        self._laughs = laughs
        self._queue: deque[Message] = deque()
        self._reading = False
        self._resting: Recent[tuple[str, str], bool] = Recent(
            services.clock, _UNREAD_REST_SECONDS, _CHATS_REMEMBERED
        )
        # The store enforces quiet spells. This copy only spares the detector.
        self._quiet_until: Recent[tuple[str, str], float] = Recent(
            services.clock, services.policy.quiet_seconds, _CHATS_REMEMBERED
        )

    def hear(self, message: Message) -> None:
        policy = self._services.policy
        post = message.post
        if post.by_bot or is_bot_command(post.text):
            metrics.MESSAGES.labels("skipped").inc()
            return
        self._laughs.note_author(message.place.chat, post)
        # A message too old for a reaction can still call for a quiet spell.
        too_old = self._age(message) > max(policy.quiet_seconds, policy.max_age_seconds)
        text = visible(post.text[:MAX_MESSAGE_LENGTH])
        if too_old or not text:
            metrics.MESSAGES.labels("skipped").inc()
            return
        if len(self._queue) >= policy.tagging_queue:
            self._shed(self._queue.popleft())
        self._queue.append(replace(message, post=replace(post, text=text)))
        if not self._reading:
            self._reading = True
            self._services.spawn(self._read_queue())

    def stop(self) -> None:
        self._queue.clear()

    def _age(self, message: Message) -> float:
        return self._services.clock() - message.sent_at

    def _shed(self, message: Message) -> None:
        metrics.MESSAGES.labels("shed").inc()
        self._resting[message.place.chat, message.place.channel] = True

    async def _read_queue(self) -> None:
        while self._queue:
            # Commands come first: while they queue, messages wait, and the oldest are shed.
            await self._services.lanes.commands.keeping_up.wait()
            batch = [self._queue.popleft() for _ in range(min(_BATCH_SIZE, len(self._queue)))]
            metrics.TAGGING_QUEUE.set(len(self._queue))
            try:
                await self._read(batch)
            except Exception as error:
                self._services.report(error)
                for message in batch:
                    self._shed(message)
            # A lone message is read at once; a stream is cheaper in batches.
            if 0 < len(self._queue) < _BATCH_SIZE:
                await asyncio.sleep(_GATHER_SECONDS)
        self._reading = False

    async def _read(self, batch: list[Message]) -> None:
        services = self._services
        settings = await services.settings_of({message.place.chat for message in batch})
        messages = await self._readable(batch, settings)
        metrics.MESSAGES.labels("skipped").inc(len(batch) - len(messages))
        if not messages:
            return
        utterances = [
            Utterance(
                each.post.text,
                services.conversations.follow(each.place, each.post, each.sent_at, each.replied_to),
                not self._is_quiet(each.place),
            )
            for each in messages
        ]
        verdicts = await services.lanes.detector.run(
            services.models.judge, utterances, tags_only=True
        )
        # Quiet spells go first, so that they also cover a joke made a moment earlier.
        for message, verdict in zip(messages, verdicts, strict=True):
            self._note_voice(message, verdict)
            if verdict.grave:
                self._laughs.rule_out(message.place.chat, message.post.id)
                until = message.sent_at + services.policy.quiet_seconds
                await services.store.quieten(message.place, until)
                self._quiet_until[message.place.chat, message.place.channel] = until
        for message, verdict in zip(messages, verdicts, strict=True):
            if self._deserves_tag(message, verdict, settings[message.place.chat]):
                services.spawn(self._tag(message, settings[message.place.chat]))
        metrics.MESSAGES.labels("read").inc(len(messages))

    async def _readable(
        self, batch: list[Message], settings: dict[str, ChatSettings]
    ) -> list[Message]:
        """The messages that the bot may read, less any quoted message that it may not."""
        heard = [each for each in batch if settings[each.place.chat].listens_in(each.place)]
        if not heard:
            return []
        posts = [post for each in heard for post in (each.post, each.replied_to) if post]
        consents = await self._services.store.consents({p.author for p in posts if p.author})
        readable = []
        for message in heard:
            chat, quoted = message.place.chat, message.replied_to
            if quoted and not consents.allow_reading(quoted, chat, settings[chat]):
                message = replace(message, replied_to=None)
            if consents.allow_reading(message.post, chat, settings[chat]):
                readable.append(message)
        return readable

    def _is_quiet(self, place: Place) -> bool:
        """A cooldown does not count: grave news in one needs the full reading to be noticed."""
        return self._services.clock() < (self._quiet_until.get((place.chat, place.channel)) or 0)

    def _note_voice(self, message: Message, verdict: Verdict) -> None:
        post = message.post
        telling = len(post.text.split()) >= _WORDS_TO_TELL_LANGUAGE
        if post.author and telling and verdict.language != "other":
            self._services.voices[post.author] = verdict.language

    def _deserves_tag(self, message: Message, verdict: Verdict, settings: ChatSettings) -> bool:
        return (
            settings.sensitivity in verdict.tagged_at
            and not self._resting.get((message.place.chat, message.place.channel))
            and not mentions_any(
                f"{message.post.text} {verdict.normalized}", settings.blocked_words
            )
        )

    async def _tag(self, message: Message, settings: ChatSettings) -> None:
        services = self._services
        place, post = message.place, message.post
        async with services.changing[place.chat]:
            if self._age(message) > services.policy.max_age_seconds:
                return
            claimed = await services.store.claim_tag(
                place, post.id, post.author, services.clock(), settings.cooldown_seconds
            )
        if not claimed:
            return
        taken = await message.react(settings.emoji)
        metrics.REACTIONS.labels("taken" if taken else "refused").inc()
        if not taken:
            # The cooldown stands, so a chat that refuses reactions is not asked again at once.
            await services.store.drop_tag(place.chat, post.id)
