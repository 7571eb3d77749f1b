"""/funny and /telugu: the commands that read one message on request."""

from core.commands.call import Call, Declined
from core.replies import Reply
from core.text import mentions_any, visible
from models.results import MAX_MESSAGE_LENGTH, Utterance

MAX_TELUGU_LENGTH = 600  # Escaped, the result still fits one Discord message.
_MAX_WORDS = 3
_MAX_WORD_LENGTH = 40


async def funny(call: Call) -> Reply:
    services, say = call.services, call.say
    _require_text(call, MAX_MESSAGE_LENGTH, otherwise="funny_usage")
    context = (
        services.conversations.before(call.request.place, call.quoted.id) if call.quoted else ()
    )
    utterance = Utterance(call.text, context)
    verdict, words = await call.ask_detector(lambda: services.models.explain(utterance))
    if verdict.grave:
        raise Declined("funny_grave")
    if verdict.language == "other":
        raise Declined("funny_other_language")
    if not await _may_echo(call, call.text):
        raise Declined("funny_unsafe")
    tagged = call.settings.sensitivity in verdict.tagged_at
    phrase = "funny_yes" if tagged else "funny_maybe" if verdict.score >= 0.5 else "funny_no"
    lines = [say(phrase, percent=round(verdict.score * 100))]
    if words := [word for word in words if len(word) <= _MAX_WORD_LENGTH][:_MAX_WORDS]:
        lines.append(say("funny_words", words=", ".join(words)))
    return Reply(("\n".join(lines),))


async def telugu(call: Call) -> Reply:
    services = call.services
    _require_text(call, MAX_TELUGU_LENGTH, otherwise="telugu_usage")
    written = visible(await services.lanes.commands.run(services.models.transliterate, call.text))
    if not await _may_echo(call, call.text, written):
        raise Declined("no_echo")
    if written == call.text:
        raise Declined("telugu_unchanged")
    return Reply((written,))


def _require_text(call: Call, limit: int, otherwise: str) -> None:
    if not call.text:
        raise Declined(otherwise)
    if len(call.text) > limit:
        raise Declined("too_long", limit=limit)


async def _may_echo(call: Call, *texts: str) -> bool:
    services = call.services
    for text in texts:
        if mentions_any(text, call.settings.blocked_words):
            return False
        if await services.lanes.commands.run(services.models.is_offensive, text):
            return False
    return True
