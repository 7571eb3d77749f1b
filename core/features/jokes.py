"""/joke and /pun, and the buttons under what they post."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from random import Random

from core.feature import Call, Command, Declined, Feature
from core.limits import Busy, FairQueue, Locks
from core.memory import Clock
from core.policy import Policy
from core.ports import JokeModels, JokeStore, Models
from core.replies import Button, Delivery, Part, Reply, Spoiler, notice
from core.serving import buttons_for, serve
from core.tasks import Tasks
from core.topic import vetted_topic
from core.wording import Wording
from core.workers import Pool, Workers
from models.languages import DEFAULT, LOCALES, PACK_OF
from models.results import MAX_TOPIC_LENGTH, Answer, Item, Joke, Pun, Refusal, Skip
from models.text.phrases import mentions_any

_DIGEST = "[0-9a-f]{16}"
_MAX_SUGGESTIONS = 3
_LIVE_CHOICES = 3  # More for a chat's taste to choose from would take longer to write.


@dataclass
class Jokes(Feature):
    models: Models
    store: JokeStore
    workers: Workers
    tasks: Tasks
    policy: Policy
    clock: Clock
    random: Random

    def __post_init__(self) -> None:
        self._pun_queue = FairQueue(self.policy.pun_queue)
        self._serving = Locks()  # Keeps two requests in one chat from getting the same joke.

    async def joke(self, call: Call) -> Reply:
        topic, seed = await self._topic(call), self.random.getrandbits(32)

        def ask(count: int, skip: Skip) -> Answer[Joke]:
            return ask_for_jokes(self.models, topic, call.say.locale, count, seed, skip)

        def ask_endpoint(count: int, skip: Skip) -> Answer[Joke]:
            return self.models.written_joke(topic, count, seed, skip)

        is_default = PACK_OF[call.say.locale].code == DEFAULT
        if is_default and await self.workers.commands.run(self.models.needs_endpoint, topic):
            return await self._serve_slowly(call, "joke", topic, ask_endpoint)
        async with self._serving[call.request.place.chat]:
            reply = await self._serve(call, "joke", topic, self.workers.commands, ask)
        assert reply  # Only `ready_pun` can have no answer.
        return reply

    async def pun(self, call: Call) -> Reply:
        request = call.request
        word, seed = await self._topic(call), self.random.getrandbits(32)

        def ask_ready(count: int, skip: Skip) -> Answer[Pun] | None:
            return ask_for_puns(self.models, word, call.say.locale, count, seed, skip)

        def ask_live(count: int, skip: Skip) -> Answer[Pun]:
            if ready := ask_ready(count, skip):
                return ready
            live = self.models.pun(word, min(count, _LIVE_CHOICES), seed, skip)
            return _marked(live, call.say.locale)

        async with self._serving[request.place.chat]:
            reply = await self._serve(call, "pun", word, self.workers.commands, ask_ready)
        return reply or await self._serve_slowly(call, "pun", word, ask_live)

    async def vote(self, call: Call) -> Reply:
        ballot = re.fullmatch(f"([+-]1) ({_DIGEST})", call.text)
        chat, store = call.request.place.chat, self.store
        if not ballot or not await store.vote(chat, ballot[2], call.member(), int(ballot[1])):
            raise Declined("stale_button")
        return notice(call.say("liked" if ballot[1] == "+1" else "disliked"))

    async def ban(self, call: Call) -> Reply:
        await call.require_admin(otherwise="ban_admins_only")
        chat, store = call.request.place.chat, self.store
        if not re.fullmatch(_DIGEST, call.text) or not await store.ban(chat, call.text):
            raise Declined("stale_button")
        return Reply((call.say("banned"),), delivery=Delivery.REMOVE)

    async def _topic(self, call: Call) -> str:
        return await vetted_topic(call, self.models, self.workers)

    async def _serve_slowly(
        self, call: Call, command: str, topic: str, ask: Callable[[int, Skip], Answer[Item]]
    ) -> Reply:
        """Generating takes seconds, so it waits its turn and keeps off the commands' threads."""
        request = call.request
        try:
            async with self._pun_queue.turn(request.place.chat, request.user or request.place.chat):
                self.tasks.spawn(request.responder.working())
                reply = await self._serve(call, command, topic, self.workers.puns, ask)
        except Busy:
            raise Declined("busy") from None
        assert reply
        return reply

    async def _serve(
        self,
        call: Call,
        command: str,
        topic: str,
        pool: Pool,
        ask: Callable[[int, Skip], Answer[Item] | None],
    ) -> Reply | None:
        """Choose one of the items that `ask` offers and record it; None if `ask` had no answer."""
        answer = await serve(self.store, pool, call.request.place, call.settings, self.clock(), ask)
        if answer is None:
            return None
        if topic and mentions_any(answer.topic, call.settings.blocked_words):
            raise Declined("blocked_topic")
        if not answer.items:
            return refusal(call, command, answer)
        item = answer.items[0]
        # The topic as typed may be too long for a button; the cleaned one is usually shorter.
        buttons = buttons_for(item, call.say, command, topic, answer.topic)
        return Reply(await pool.run(present, item, answer, bool(topic), call.say), (buttons,))

    commands = (
        Command(
            "joke",
            joke,
            "topic",
            completes="joke",
            message_menu="Joke about this",
            needs_text=False,
        ),
        Command("pun", pun, "word", completes="pun", message_menu="Pun on this", needs_text=False),
        Command("vote", vote, changes_state=True, button_only=True),
        Command("ban", ban, changes_state=True, button_only=True),
    )


def ask_for_jokes(
    models: JokeModels, topic: str, locale: str, count: int, seed: int, skip: Skip
) -> Answer[Joke]:
    """Jokes in the member's language, or in the default one where that has none to offer."""
    pack = PACK_OF[locale]
    if pack.joke_maker and pack.code != DEFAULT:
        answer = models.joke(topic, count, seed, _in_any_script(skip, locale), language=pack.code)
        if answer.refused not in (Refusal.UNKNOWN, Refusal.NOTHING_GOOD):
            return answer
    return _marked(models.joke(topic, count, seed, skip), locale)


def ask_for_puns(
    models: JokeModels, word: str, locale: str, count: int, seed: int, skip: Skip
) -> Answer[Pun] | None:
    """The puns that are ready at once, in the member's language if that has any."""
    answer = models.own_pun(word, count, seed, _in_any_script(skip, locale), locale)
    if answer.refused not in (Refusal.UNKNOWN, Refusal.NOTHING_GOOD):
        return answer
    ready = models.ready_pun(word, count, seed, skip)
    return ready and _marked(ready, locale)


def _marked(answer: Answer[Item], locale: str) -> Answer[Item]:
    """An answer in the default language, for a member of this locale."""
    return replace(answer, is_borrowed=PACK_OF[locale].code != DEFAULT)


def _in_any_script(skip: Skip, locale: str) -> Skip:
    """A blocked word stays out of a joke, whichever script it was blocked in."""
    return lambda text: any(skip(each.write(text)) for each in PACK_OF[locale].locales)


def present(item: Item, answer: Answer[Item], was_asked: bool, say: Wording) -> tuple[Part, ...]:
    """One of an answer's items. `was_asked` is false if the member left the topic to the bot."""
    write = LOCALES[say.locale].write
    said = notes(answer, say)
    if isinstance(item, Pun) and was_asked and not answer.is_on_topic and item.word != answer.topic:
        said = notes(replace(answer, wider="", is_respelt=False), say)
        said.append(say("related_word", topic=answer.topic, word=item.word))
    note: list[Part] = [part for each in said for part in (each, "\n")]
    if isinstance(item, Joke):
        return (*note, write(item.text))
    first, second = map(write, item.senses)
    senses = Spoiler(say("senses", word=write(item.word), first=first, second=second))
    return (*note, write(item.text), "\n", senses)


def notes(answer: Answer[Item], say: Wording) -> list[str]:
    """How the answer differs from what was asked for."""
    applies = {
        "borrowed": answer.is_borrowed,
        "respelt": answer.is_respelt,
        "wider_subject": answer.wider,
        # The puns on an unknown name say so themselves.
        "bluffing": answer.is_unknown and any(isinstance(each, Joke) for each in answer.items),
    }
    values = {"topic": answer.topic, "subject": LOCALES[say.locale].write(answer.wider)}
    return [say(phrase, **values) for phrase, is_so in applies.items() if is_so]


def refusal(call: Call, command: str, answer: Answer[Item]) -> Reply:
    suggestions = _fitting(
        [
            call.button(word, command, word)
            for word in dict.fromkeys(answer.suggestions)
            if not mentions_any(word, call.settings.blocked_words)
        ]
    )[:_MAX_SUGGESTIONS]
    reason = call.say(answer.refused or Refusal.NOTHING_GOOD, limit=MAX_TOPIC_LENGTH)
    if not suggestions:
        return notice(reason)
    words = ", ".join(button.label for button in suggestions)
    reply = notice(f"{reason} {call.say('suggestions', words=words)}")
    return replace(reply, buttons=(tuple(suggestions),))


def _fitting(buttons: list[Button]) -> list[Button]:
    return [button for button in buttons if button.action.fits]
