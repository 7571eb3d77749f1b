"""Everything that the bot says, in English, Telugu script and romanized Telugu (model-written)."""

import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Literal

Voice = Literal["en", "te", "te-Latn"]


@cache
def phrases(voice: Voice) -> dict[str, str]:
    return tomllib.loads(files(__name__).joinpath(f"{voice}.toml").read_text(encoding="utf-8"))


@dataclass(frozen=True)
class Wording:
    """Fills in phrases in one voice: `say("too_long", limit=60)`."""

    voice: Voice

    def __call__(self, phrase: str, /, **values: object) -> str:
        return phrases(self.voice)[phrase].format(**values)
