"""Tells a first name from a topic."""

from functools import cache

from models.languages import PACKS
from models.safety.insults import given_names, is_given_name, is_namesake, points_at_someone
from models.text.vocabulary import look_up
from models.text.words import without_accents


def name_key(name: str) -> str:
    """The same for a name's usual spellings, in any pack's script: Srinu, Sreenu, శ్రీను."""
    plain = without_accents(name)
    keys = (pack.sound_key(plain) for pack in PACKS if pack.sound_key)
    return next(filter(None, keys), plain)


@cache
def _listed_keys() -> frozenset[str]:
    return frozenset(map(name_key, given_names()))


def is_first_name(word: str, is_translatable: bool) -> bool:
    """A capital letter settles it for a name such as Rose, and for one that no list has."""
    plain = without_accents(word)
    if is_given_name(plain) or (word.istitle() and is_namesake(plain)):
        return True
    if is_translatable or (look_up(plain) and not points_at_someone(plain)):
        return False
    return word[0].isupper() or name_key(word) in _listed_keys()
