"""Finds the topic of a request, and makes sure that the bot may repeat it."""

from core.echo import may_be_grave, refusal_of, topic_to_vet
from core.feature import Call, Declined
from core.ports import Models
from core.workers import Workers
from models.results import MAX_TOPIC_LENGTH, Bar, Utterance
from models.safety import has_grave_words
from models.text.phrases import mentions_any


async def vetted_topic(call: Call, models: Models, workers: Workers) -> str:
    """Empty if the choice is the bot's."""
    topic = " ".join(call.text.split())
    if topic and call.has_spoiler:
        raise Declined("spoiler_topic")
    if call.quoted:
        (reading,) = await workers.read_soon(models, [Utterance(call.text)])
        if may_be_grave(reading):
            raise Declined("too_serious")
        if reading.bar is Bar.HURTFUL:
            raise Declined("unsafe")
        found = await workers.commands.run(models.topic_of, call.text)
        if not found:
            raise Declined("no_topic")
        topic = found
    if len(topic) > MAX_TOPIC_LENGTH:
        raise Declined("too_long", limit=MAX_TOPIC_LENGTH)
    if mentions_any(topic, call.settings.blocked_words):
        raise Declined("blocked_topic")
    doubtful = topic_to_vet(topic)
    if doubtful and not call.may_read:
        return await _dictionary_noun(topic, models, workers)
    readings = await workers.read_soon(models, doubtful) if doubtful else []
    if refusal := refusal_of(topic, readings):
        raise Declined(refusal.value)
    return topic


async def _dictionary_noun(phrase: str, models: Models, workers: Workers) -> str:
    """Without the reader, only a noun from the dictionary is safe to repeat."""
    if await workers.commands.run(models.is_offensive, phrase):
        raise Declined("unsafe")
    if await workers.commands.run(has_grave_words, phrase):
        raise Declined("too_serious")
    if not (noun := await workers.commands.run(models.topic_of, phrase)):
        raise Declined("unknown")
    return noun
