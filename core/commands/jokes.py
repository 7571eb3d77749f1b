"""/joke and /pun, and the buttons under what they post."""

import re
from collections.abc import Callable
from dataclasses import replace

from core.commands.call import Call, Declined
from core.lanes import Lane
from core.limits import Busy
from core.ports import Models
from core.replies import Button, Delivery, Part, Reply, Spoiler, notice
from core.taste import Taste, digest, traits
from core.text import mentions_any
from core.wording import Voice, Wording
from models.results import MAX_TOPIC_LENGTH, Answer, Item, Joke, Pun, Refusal, Skip, Utterance
from models.telugu.romanize import romanize

_DIGEST = "[0-9a-f]{16}"
_MAX_SUGGESTIONS = 3


async def joke(call: Call) -> Reply:
    services = call.services
    topic, seed = await _topic(call), services.random.getrandbits(32)

    def ask(count: int, skip: Skip) -> Answer[Joke]:
        return ask_for_jokes(services.models, topic, call.say.voice, count, seed, skip)

    async with services.serving[call.request.place.chat]:
        reply = await _serve(call, "joke", topic, services.lanes.commands, ask)
    assert reply  # Only a pun can need the slow path.
    return reply


async def pun(call: Call) -> Reply:
    services, request = call.services, call.request
    word, seed = await _topic(call), services.random.getrandbits(32)

    def ask_ready(count: int, skip: Skip) -> Answer[Pun] | None:
        return services.models.ready_pun(word, count, seed, skip)

    def ask_live(count: int, skip: Skip) -> Answer[Pun]:
        return ask_ready(count, skip) or services.models.pun(word, count, seed, skip)

    async with services.serving[request.place.chat]:
        reply = await _serve(call, "pun", word, services.lanes.commands, ask_ready)
    if reply:
        return reply
    try:
        async with services.pun_queue.turn(request.place.chat, request.user or request.place.chat):
            services.spawn(request.responder.working())
            reply = await _serve(call, "pun", word, services.lanes.puns, ask_live)
    except Busy:
        raise Declined("busy") from None
    assert reply
    return reply


async def vote(call: Call) -> Reply:
    ballot = re.fullmatch(f"([+-]1) ({_DIGEST})", call.text)
    chat, store = call.request.place.chat, call.services.store
    if not ballot or not await store.vote(chat, ballot[2], call.member(), int(ballot[1])):
        raise Declined("stale_button")
    return notice(call.say("liked" if ballot[1] == "+1" else "disliked"))


async def ban(call: Call) -> Reply:
    await call.require_admin(otherwise="ban_admins_only")
    chat, store = call.request.place.chat, call.services.store
    if not re.fullmatch(_DIGEST, call.text) or not await store.ban(chat, call.text):
        raise Declined("stale_button")
    return Reply((call.say("banned"),), delivery=Delivery.REMOVE)


def ask_for_jokes(
    models: Models, topic: str, voice: Voice, count: int, seed: int, skip: Skip
) -> Answer[Joke]:
    """Telugu jokes for Telugu speakers, and English ones where Telugu has none to offer."""
    if voice != "en":
        answer = models.joke(topic, count, seed, skip, language="te")
        if answer.refused not in (Refusal.UNKNOWN, Refusal.NOTHING_GOOD):
            return answer
    return models.joke(topic, count, seed, skip)


def present(item: Joke | Pun, topic: str, say: Wording) -> tuple[Part, ...]:
    """`topic` is the cleaned topic, or empty if the member left the choice to the bot."""
    if isinstance(item, Joke):
        return (romanize(item.text) if say.voice == "te-Latn" else item.text,)
    senses = Spoiler(say("senses", word=item.word, first=item.senses[0], second=item.senses[1]))
    if not topic or item.word == topic:
        return (item.text, "\n", senses)
    return (say("related_word", topic=topic, word=item.word), "\n", item.text, "\n", senses)


async def _topic(call: Call) -> str:
    services, topic = call.services, " ".join(call.text.split())
    if call.quoted:
        (verdict,) = await call.ask_detector(lambda: services.models.judge([Utterance(call.text)]))
        if verdict.grave:
            raise Declined("too_serious")
        found = await services.lanes.commands.run(services.models.topic_of, call.text)
        if not found:
            raise Declined("no_topic")
        topic = found
    if len(topic) > MAX_TOPIC_LENGTH:
        raise Declined("too_long", limit=MAX_TOPIC_LENGTH)
    if mentions_any(topic, call.settings.blocked_words):
        raise Declined("blocked_topic")
    return topic


async def _serve(
    call: Call,
    command: str,
    topic: str,
    lane: Lane,
    ask: Callable[[int, Skip], Answer[Item] | None],
) -> Reply | None:
    """Choose one of the items that `ask` offers and record it; None if `ask` had no answer."""
    services, place = call.services, call.request.place
    blocked_words = call.settings.blocked_words
    taste = Taste(await services.store.history(place.chat), blocked_words)
    answer = await lane.run(taste.choose, ask)
    if answer is None:
        return None
    if topic and mentions_any(answer.topic, blocked_words):
        raise Declined("blocked_topic")
    if not answer.items:
        return _refusal(call, command, answer)
    item = answer.items[0]
    key = digest(item.text)
    await services.store.record_served(place, key, traits(item), services.clock())
    # The topic as typed may be too long for a button; the cleaned one is usually shorter.
    another = call.say("another")
    again: list[Button] = [call.button(another, command, text) for text in (topic, answer.topic)]
    buttons = (
        *_fitting(again)[:1],
        call.button("👍", "vote", f"+1 {key}"),
        call.button("👎", "vote", f"-1 {key}"),
        call.button("🗑", "ban", key),
    )
    return Reply(await lane.run(present, item, topic and answer.topic, call.say), (buttons,))


def _refusal(call: Call, command: str, answer: Answer[Item]) -> Reply:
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
