"""Says which locale a chat message is in, or that it is in none of them."""

from collections.abc import Sequence
from functools import cache

import regex

from models.languages import DEFAULT, LOCALES, OTHER, PACK_OF
from models.languages.evidence import LATIN_LOCALES, RIVALS, Evidence, mark_words, weigh
from models.text.latin import latin_words

LETTERS_READ = 2000
TURNS_READ = 4
CLAUSE_NATS = 8.0
"""The price of reading a message as a clause of English beside a clause of something else."""
CLAUSE_WORD_NATS = 0.3
# Runs of two letters or more, so that π and the faces in kaomoji do not count.
_NOT_LATIN = regex.compile(r"(?:[\p{L}\p{M}](?<![\p{Latin}\p{Common}\p{Inherited}])){2,}")
_SCRIPTS = {code: regex.compile(each.script) for code, each in LOCALES.items() if each.script}


def identify(text: str, earlier: Sequence[str] = ()) -> str:
    """The code of a message's locale. `earlier` has those of the turns before it, oldest first.

    A language mixed with English counts as that language, in the script that most of its words
    use. A message without words takes the language of the conversation.
    """
    text = text[:LETTERS_READ]
    words = latin_words(text)
    evidence = weigh(words)
    if not text.isascii() and (code := _by_script(text, words, evidence)):
        return code
    if not words:
        return _conversation_language(earlier) or DEFAULT
    if all(word.strongest <= 0 for word in evidence):
        return DEFAULT
    distinct = list(dict(zip(words, evidence, strict=True)).values())
    code = by_evidence(distinct, _conversation_language(earlier))
    if code == OTHER or not _mostly_unseen(distinct):
        return code

    from models.languages.foreign import is_foreign  # slow to import, and seldom needed

    return OTHER if is_foreign(words) else code


def by_evidence(evidence: Sequence[Evidence], conversation: str | None) -> str:
    """The locale that best explains some words in Latin letters."""
    priors = _priors(conversation)
    if sum([word.strongest for word in evidence if word.strongest > 0]) + max(priors) <= 0:
        return DEFAULT
    columns = list(zip(*(word.rivals for word in evidence), strict=True))
    totals = [prior + sum(column) for prior, column in zip(priors, columns, strict=True)]
    best = totals.index(max(totals))
    if totals[best] <= 0:
        as_clause = sum(max(odds, -CLAUSE_WORD_NATS) for odds in columns[best]) - CLAUSE_NATS
        if priors[best] + as_clause <= 0:
            return DEFAULT
    return LATIN_LOCALES[best].code if best in LATIN_LOCALES else OTHER


@cache
def _priors(conversation: str | None) -> list[float]:
    """The log odds of each rival against English, before the message is read."""
    with_pack, neighbour, foreign = {
        DEFAULT: (-7.0, -8.0, -10.0),
        OTHER: (-5.5, -2.0, -2.0),
    }.get(conversation or "", (-5.5, -7.0, -9.5))
    priors = [*[neighbour] * (len(RIVALS) - 1), foreign]
    for column, locale in LATIN_LOCALES.items():
        is_spoken = PACK_OF[locale.code] is PACK_OF.get(conversation or "")
        priors[column] = -0.5 if is_spoken else with_pack
    return priors


def _by_script(text: str, words: list[str], evidence: list[Evidence]) -> str | None:
    for code, script in _SCRIPTS.items():
        own = script.findall(text)
        if own and sum(map(len, own)) >= _letters_not_latin(script.sub(" ", text)):
            for latin in LATIN_LOCALES.values():
                is_same = PACK_OF[latin.code] is PACK_OF[code]
                if is_same and sum(mark_words(evidence, latin.code)) > len(own):
                    return latin.code
            return code
    return OTHER if 3 * _letters_not_latin(text) > sum(map(len, words)) else None


def _letters_not_latin(text: str) -> int:
    return sum(map(len, _NOT_LATIN.findall(text)))


def _conversation_language(earlier: Sequence[str]) -> str | None:
    """The latest language other than English: bilingual chats are full of English turns."""
    if not earlier:
        return None
    return next((code for code in reversed(earlier[-TURNS_READ:]) if code != DEFAULT), DEFAULT)


def _mostly_unseen(evidence: Sequence[Evidence]) -> bool:
    unseen = [word for word in evidence if not word.seen_in_english]
    if any(word.seen_in_a_pack for word in unseen):
        return False
    return len(unseen) >= 4 and 3 * len(unseen) >= 2 * len(evidence)
