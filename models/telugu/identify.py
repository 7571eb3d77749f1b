"""Says whether a chat message is English, Telugu in either script, or something else."""

import re
from collections.abc import Sequence

from models.results import Language
from models.telugu.foreign import is_foreign
from models.telugu.languages import RIVALS, Evidence, mark_telugu, weigh
from models.telugu.script import TELUGU_WORD
from models.telugu.words import latin_words

LETTERS_READ = 2000
TURNS_READ = 4
PRIOR_NATS = (-4.5, *[-6.5] * (len(RIVALS) - 2), -7.0)
"""The log odds of each rival against English, before the message is read."""
PRIOR_NATS_IN_CONTEXT = -0.5
_BEST_PRIOR = max(PRIOR_NATS)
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
        return _conversation_language(context)
    language = _by_words(evidence, context)
    if language != "other" and _mostly_unseen(evidence, language) and is_foreign(words):
        return "other"
    return language


def _by_script(text: str, words: list[str], evidence: list[Evidence]) -> Language | None:
    telugu = TELUGU_WORD.findall(text)
    other_letters = sum(map(len, _OTHER_SCRIPT.findall(text)))
    if telugu and sum(map(len, telugu)) >= other_letters:
        return "te" if len(telugu) >= sum(mark_telugu(evidence)) else "te-Latn"
    return "other" if 3 * other_letters > sum(map(len, words)) else None


def _by_words(evidence: list[Evidence], context: Sequence[str]) -> Language:
    ceiling = sum([word.strongest for word in evidence])
    if ceiling + (PRIOR_NATS_IN_CONTEXT if context else _BEST_PRIOR) <= 0:
        return "en"
    priors = list(PRIOR_NATS)
    conversation = _conversation_language(context)
    if conversation == "other":
        priors[1:] = [PRIOR_NATS_IN_CONTEXT - 2] * (len(RIVALS) - 1)
    elif conversation != "en":
        priors[0] = PRIOR_NATS_IN_CONTEXT
    telugu, *others = map(sum, zip(priors, *(word.rivals for word in evidence), strict=True))
    if max(telugu, *others) <= 0:
        return "en"
    return "te-Latn" if telugu >= max(others) else "other"


def _conversation_language(context: Sequence[str]) -> Language:
    """The latest language other than English: bilingual chats are full of English turns."""
    turns = (identify(turn) for turn in reversed(context[-TURNS_READ:]))
    return next((language for language in turns if language != "en"), "en")


def _mostly_unseen(evidence: list[Evidence], language: Language) -> bool:
    unseen = [word for word in evidence if not word.seen_in_english]
    if language == "te-Latn":
        if any(word.seen_in_telugu for word in unseen):
            return False
    return len(unseen) >= 4 and 3 * len(unseen) >= 2 * len(evidence)
