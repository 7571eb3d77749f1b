"""Says whether a chat message is English, Telugu in either script, or something else."""

import re
from collections.abc import Sequence

from models.results import Language
from models.telugu.languages import RIVALS, Evidence, mark_telugu, weigh
from models.telugu.script import TELUGU_WORD
from models.telugu.words import latin_words

LETTERS_READ = 2000
TURNS_READ = 4
# The log odds of each rival against English before a message is read, by the conversation so far.
_NEIGHBOURS = len(RIVALS) - 2
_PRIORS: dict[Language | None, tuple[float, ...]] = {
    None: (-5.5, *[-7.0] * _NEIGHBOURS, -9.5),
    "en": (-7.0, *[-8.0] * _NEIGHBOURS, -10.0),
    "te": (-0.5, *[-7.0] * _NEIGHBOURS, -9.5),
    "te-Latn": (-0.5, *[-7.0] * _NEIGHBOURS, -9.5),
    "other": (-5.5, *[-2.0] * _NEIGHBOURS, -2.0),
}
CLAUSE_NATS = 8.0
"""The price of reading a message as a clause of English beside a clause of something else."""
CLAUSE_WORD_NATS = 0.3
# Runs of two letters or more, so that π and the faces in kaomoji do not count.
_OTHER_SCRIPT = re.compile(
    "[\u0370-\u0bff\u0c80-\u1cff\u1f00-\u1fff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]{2,}"
)


def identify(text: str, context: Sequence[str] = ()) -> Language:
    """The language of a message. `context` is the turns before it, oldest first.

    Telugu mixed with English counts as Telugu, in the script that most of its Telugu words use.
    A message without words takes the language of the conversation.
    """
    text = text[:LETTERS_READ]
    words = latin_words(text)
    evidence = weigh(words)
    if not text.isascii() and (language := _by_script(text, words, evidence)):
        return language
    if not words:
        return _conversation_language(context) or "en"
    if all(word.strongest <= 0 for word in evidence):
        return "en"
    distinct = list(dict(zip(words, evidence, strict=True)).values())
    language = by_evidence(distinct, _conversation_language(context))
    if language == "other" or not _mostly_unseen(distinct):
        return language

    from models.telugu.foreign import is_foreign  # slow to import, and seldom needed

    return "other" if is_foreign(words) else language


def by_evidence(evidence: Sequence[Evidence], conversation: Language | None) -> Language:
    """The language that best explains some words in Latin letters."""
    priors = _PRIORS[conversation]
    if sum([word.strongest for word in evidence if word.strongest > 0]) + max(priors) <= 0:
        return "en"
    columns = list(zip(*(word.rivals for word in evidence), strict=True))
    totals = [prior + sum(column) for prior, column in zip(priors, columns, strict=True)]
    best = totals.index(max(totals))
    as_clause = sum(max(odds, -CLAUSE_WORD_NATS) for odds in columns[best]) - CLAUSE_NATS
    if totals[best] <= 0 and priors[best] + as_clause <= 0:
        return "en"
    return "te-Latn" if RIVALS[best] == "te" else "other"


def _by_script(text: str, words: list[str], evidence: list[Evidence]) -> Language | None:
    telugu = TELUGU_WORD.findall(text)
    other_letters = sum(map(len, _OTHER_SCRIPT.findall(text)))
    if telugu and sum(map(len, telugu)) >= other_letters:
        return "te" if len(telugu) >= sum(mark_telugu(evidence)) else "te-Latn"
    return "other" if 3 * other_letters > sum(map(len, words)) else None


def _conversation_language(context: Sequence[str]) -> Language | None:
    """The latest language other than English: bilingual chats are full of English turns."""
    if not context:
        return None
    turns = (identify(turn) for turn in reversed(context[-TURNS_READ:]))
    return next((language for language in turns if language != "en"), "en")


def _mostly_unseen(evidence: Sequence[Evidence]) -> bool:
    unseen = [word for word in evidence if not word.seen_in_english]
    if any(word.seen_in_telugu for word in unseen):
        return False
    return len(unseen) >= 4 and 3 * len(unseen) >= 2 * len(evidence)
