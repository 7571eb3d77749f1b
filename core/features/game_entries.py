"""Decides whether the bot may show a member's punchline to the group."""

from core.echo import any_hurtful, to_vet
from core.feature import Declined
from core.policy import ChatSettings
from core.ports import Models
from core.rounds import Round, unsigned
from core.workers import Workers
from models.results import Bar
from models.text.phrases import mentions_any
from models.text.words import LINK, MENTION, words
from models.topics import is_slight

MAX_ENTRY_LENGTH = 80  # Ten of them, escaped, fit one Discord message.
_BLANK = "___"


async def vetted_entry(
    typed: str, game: Round, settings: ChatSettings, models: Models, workers: Workers
) -> str:
    """It is judged alone, and as the end of its sentence."""
    if len(typed) > MAX_ENTRY_LENGTH:
        raise Declined("too_long", limit=MAX_ENTRY_LENGTH)
    text = unsigned(typed)
    if not words(text) or LINK.search(text) or MENTION.search(text):
        raise Declined("game_words_only")
    if mentions_any(text, settings.blocked_words):
        raise Declined("blocked_topic")
    sentence = game.setup.replace(_BLANK, text)

    def is_unfit() -> bool:
        is_aimed = game.is_about_people and is_slight(text)
        return is_aimed or models.is_offensive(text) or models.is_offensive(sentence)

    if await workers.commands.run(is_unfit):
        raise Declined("no_echo")
    readings = await workers.read_soon(models, [*to_vet(text), *to_vet(sentence)])
    if any_hurtful(readings) or any(reading.bar is Bar.SAD for reading in readings):
        raise Declined("no_echo")
    return text
