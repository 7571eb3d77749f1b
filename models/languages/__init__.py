"""The registry of language packs, and telling which language a message is in."""

import importlib
import tomllib
from functools import cache

from models.pack import Locale, Pack

# One line for each language. The first is the default, and fills any gap in another's wording.
PACK_MODULES = [
    "models.english",
    "models.telugu",
]

PACKS: tuple[Pack, ...] = tuple(importlib.import_module(name).PACK for name in PACK_MODULES)
LOCALES: dict[str, Locale] = {locale.code: locale for pack in PACKS for locale in pack.locales}
PACK_OF: dict[str, Pack] = {locale.code: pack for pack in PACKS for locale in pack.locales}
DEFAULT = PACKS[0].code
OTHER = "other"
"""The code of a message in a language that has no pack."""


@cache
def phrases(code: str) -> dict[str, str]:
    """What the bot says in a locale. Any pack may add to it, to describe a command of its own."""
    found = {} if code == DEFAULT else dict(phrases(DEFAULT))
    for pack in PACKS:
        if (path := pack.folder / "wording" / f"{code}.toml").exists():
            found |= tomllib.loads(path.read_text(encoding="utf-8"))
    return found
