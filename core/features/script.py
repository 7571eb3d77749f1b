"""A command for each language that is often typed in Latin letters, to write it in its script."""

from dataclasses import dataclass

from core.echo import any_hurtful, to_vet
from core.feature import Call, Command, Declined, Feature
from core.ports import Models
from core.replies import Reply, Spoiler
from core.workers import Workers
from models.languages import PACKS
from models.text.phrases import mentions_any
from models.text.words import visible

MAX_LENGTH = 600  # Escaped, the result still fits one Discord message.


@dataclass
class Script(Feature):
    models: Models
    workers: Workers

    async def rewrite(self, call: Call, command: str, language: str) -> Reply:
        call.require_text(MAX_LENGTH, otherwise=f"{command}_usage")
        run = self.workers.commands.run
        written = visible(await run(self.models.transliterate, call.text, language=language))
        for text in (call.text, written):
            is_blocked = mentions_any(text, call.settings.blocked_words)
            if is_blocked or await run(self.models.is_offensive, text):
                raise Declined("no_echo")
        if written == call.text:
            raise Declined(f"{command}_unchanged")
        if any_hurtful(await self.workers.read_soon(self.models, to_vet(call.text))):
            raise Declined("no_echo")
        return Reply((Spoiler(written) if call.has_spoiler else written,))


def _command(name: str, menu: str, language: str) -> Command:
    return Command(
        name, lambda script, call: script.rewrite(call, name, language), "text", message_menu=menu
    )


Script.commands = tuple(
    _command(pack.transliterator.command, pack.transliterator.message_menu, pack.code)
    for pack in PACKS
    if pack.transliterator
)
