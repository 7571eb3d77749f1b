"""Reduce a request, as people type it, to its topic."""

import re
import unicodedata

from models.results import MAX_TOPIC_LENGTH, Refusal, Refused
from models.safety import is_unsafe_topic
from models.safety.spelling import INVISIBLE

MAX_TOPIC_WORDS = 4

_REQUEST = re.compile(
    r"(?:please |pls )?(?:(?:can|could) you )?(?:(?:tell|give|make|say) (?:me |us )?)?"
    r"(?:(?:an?|some|one|another) )?(?:(?:good|funny) )?(?:jokes?|puns?|something) "
    r"(?:about|on|with|for|regarding) (?=.)"
)
_LEAD_IN = re.compile(r"(?:(?:about|regarding|an?|the|my|our|your|some|నా|మా|ఒక) (?=.))*")
_SIGN_OFF = re.compile(r" (?:please|pls|plz|gurinchi|గురించి)$")
_WORD = re.compile(r"[^ '-]+(?:['-][^ '-]+)*")
_MARKS = str.maketrans("’‘ʼ‐‑", "'''--")
_LATIN_ACCENT = re.compile("(?<=[a-z])[\u0300-\u036f]+")


def clean_topic(text: str) -> str:
    """The bare lower-case topic, in the number that it was typed in.

    Raises `Refused` when the text is too long, unsafe or holds no word.
    """
    if len(text) > MAX_TOPIC_LENGTH:
        raise Refused(Refusal.TOO_LONG)
    topic = " ".join(plain_words(text))
    for lead_in in (_REQUEST, _LEAD_IN):
        if found := lead_in.match(topic):
            topic = topic[found.end() :]
    topic = _SIGN_OFF.sub("", topic)
    if is_unsafe_topic(text) or is_unsafe_topic(topic):
        raise Refused(Refusal.UNSAFE)
    if not any(map(str.isalpha, topic)):
        raise Refused(Refusal.EMPTY)
    if topic.count(" ") >= MAX_TOPIC_WORDS or len(topic) > MAX_TOPIC_LENGTH:
        raise Refused(Refusal.TOO_LONG)
    return topic


def plain_words(text: str) -> list[str]:
    """Lower-case words without accents, keeping only the hyphens and apostrophes inside them."""
    # Symbols go first, or "™" would turn into letters.
    text = "".join(map(_keep_word_character, INVISIBLE.sub("", text).translate(_MARKS)))
    text = _LATIN_ACCENT.sub("", unicodedata.normalize("NFKD", text).casefold())
    text = "".join(map(_keep_word_character, unicodedata.normalize("NFKC", text)))
    return [word for word in _WORD.findall(text) if any(map(str.isalnum, word))]


def _keep_word_character(char: str) -> str:
    category = unicodedata.category(char)
    is_emoji_part = category == "Me" or char == "ℹ"
    return char if char in "'-" or (category[0] in "LMN" and not is_emoji_part) else " "
