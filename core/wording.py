"""Everything that the bot says. The phrases are in each language pack's `wording/`."""

from dataclasses import dataclass

from models.languages import DEFAULT, phrases


@dataclass(frozen=True)
class Wording:
    """Fills in phrases in one locale: `say("too_long", limit=60)`."""

    locale: str = DEFAULT

    def __call__(self, phrase: str, /, **values: object) -> str:
        return phrases(self.locale)[phrase].format(**values)
