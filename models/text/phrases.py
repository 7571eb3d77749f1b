"""Finds a chat's blocked words in a text."""

from collections.abc import Sequence
from functools import lru_cache

import regex

from models.text.inflection import number_forms
from models.text.words import words


def mentions_any(text: str, phrases: Sequence[str]) -> bool:
    """Whether the text has one of the phrases, in the singular or the plural."""
    return bool(phrases) and bool(_pattern(tuple(phrases)).search(f" {' '.join(words(text))} "))


@lru_cache(maxsize=256)
def _pattern(phrases: tuple[str, ...]) -> regex.Pattern[str]:
    forms: list[str] = []
    for phrase in (" ".join(words(each)) for each in phrases):
        if phrase.isascii():
            forms += map(regex.escape, number_forms(phrase))
        else:  # Languages in other scripts mostly join their endings to the word.
            forms.append(regex.escape(phrase) + r"\S*")
    return regex.compile(f" (?:{'|'.join(forms)}) ")
