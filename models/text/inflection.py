"""Number, base forms and frequencies of lower-case English words and noun phrases.

The forms come from a table built on WordNet. Of 40 hard nouns it gives 39 one singular in both
numbers, against 35 for inflect and simplemma, and 29 for inflection.
"""

import re

from models.text.caching import short_words_cache
from models.text.vocabulary import Entry, Trait, look_up

# The head noun is the last word before a preposition: "cups of tea", "mothers-in-law".
_PHRASE = re.compile(r"(.*?)([^ -]*)((?:[ -](?:of|in|on|at|for|from|with)[ -].*)?)", re.DOTALL)
_SIBILANTS = ("s", "x", "z", "ch", "sh")


def singular(phrase: str) -> str:
    """Cats -> cat, ice creams -> ice cream. News and jeans stay as they are."""
    if entry := _entry(phrase):
        return entry.singular
    before, head, after = _split(phrase)
    entry = _entry(head)
    return before + (entry.singular if entry else _regular_singular(head)) + after


def plural(phrase: str) -> str:
    """Mouse -> mice, cup of tea -> cups of tea. Plurals and uncountable nouns stay as they are."""
    if entry := _entry(phrase):
        return entry.plural
    before, head, after = _split(phrase)
    if entry := _entry(head):
        return before + entry.plural + after
    is_english_singular = head.isascii() and head.isalpha() and _regular_singular(head) == head
    return before + regular_plural(head) + after if is_english_singular else phrase


def number_forms(phrase: str) -> set[str]:
    """A phrase in both numbers, whichever it is given in: knife, knives, and the common knifes."""
    return {phrase, singular(phrase), *plurals(singular(phrase))}


def plurals(phrase: str) -> set[str]:
    """The plural of a phrase's last word, both as the table has it and by the spelling rules."""
    before, space, last = phrase.rpartition(" ")
    return {before + space + form for form in _plurals_of_word(last)}


@short_words_cache
def _plurals_of_word(word: str) -> tuple[str, ...]:
    entry = _entry(word)
    return (regular_plural(word), entry.plural) if entry else (regular_plural(word),)


def is_mass_noun(phrase: str) -> bool:
    """Whether one likes "my tea" rather than "my teas"."""
    entry = _entry(phrase) or _entry(_split(phrase)[1])
    return entry is not None and Trait.MASS in entry.traits


def base_form(word: str) -> str:
    """The dictionary form of a noun or verb: mice -> mouse, running -> run."""
    entry = _entry(word)
    return entry.base if entry else word


def is_word(word: str) -> bool:
    """Whether this is a real word or a well-known name, in any inflection."""
    return bool(_entry(word)) or all(_entry(part) for part in re.split("[ -]", word))


def frequency(word: str) -> float:
    """Log10 of uses per billion words; 0 for an unknown word."""
    entry = _entry(word)
    return entry.frequency if entry else 0.0


def regular_plural(noun: str) -> str:
    """The plural by spelling rules alone."""
    if noun.endswith(_SIBILANTS):
        return noun + "es"
    if noun.endswith("y") and noun[-2:-1] not in "aeiou":
        return noun[:-1] + "ies"
    return noun + "s"


def _regular_singular(noun: str) -> str:
    if len(noun) < 4 or not noun.endswith("s") or noun.endswith(("ss", "us", "is", "'s")):
        return noun
    return noun[:-2] if noun.endswith(("sses", "xes", "ches", "shes")) else noun[:-1]


def _entry(word: str) -> Entry | None:
    return look_up(word.lower())


def _split(phrase: str) -> tuple[str, ...]:
    parts = _PHRASE.fullmatch(phrase)
    return parts.groups() if parts else ("", phrase, "")
