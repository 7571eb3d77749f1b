"""Reduce a request, as people type it, to its topic."""

import re

from models.languages import PACKS
from models.languages.requests import wish_in
from models.results import MAX_TOPIC_LENGTH, MAX_TOPIC_WORDS, Refusal, Refused
from models.safety import is_unsafe_topic
from models.text.words import words

_REQUEST = re.compile(
    r"(?:please |pls )?(?:(?:can|could) you )?(?:(?:tell|give|make|say) (?:me |us )?)?"
    r"(?:(?:an?|some|one|another) )?(?:(?:good|funny) )?(?:jokes?|puns?|something) "
    r"(?:about|on|with|for|regarding) (?=.)"
)
_LEAD_IN = re.compile(f"(?:(?:{'|'.join(w for p in PACKS for w in p.topic_lead_ins)}) (?=.))*")
_SIGN_OFF = re.compile(f" (?:{'|'.join(w for p in PACKS for w in p.topic_sign_offs)})$")


def clean_topic(text: str, most_words: int = MAX_TOPIC_WORDS) -> str:
    """The bare lower-case topic, in the number that it was typed in.

    Raises `Refused` when the text is too long, unsafe or holds no word.
    """
    if len(text) > MAX_TOPIC_LENGTH:
        raise Refused(Refusal.TOO_LONG)
    wish = wish_in(text, ("joke", "pun"))
    topic = " ".join(words(wish.topic if wish and wish.topic else text, compounds=True))
    for lead_in in (_REQUEST, _LEAD_IN):
        if found := lead_in.match(topic):
            topic = topic[found.end() :]
    topic = _SIGN_OFF.sub("", topic)
    if is_unsafe_topic(text) or is_unsafe_topic(topic):
        raise Refused(Refusal.UNSAFE)
    if not any(map(str.isalpha, topic)):
        raise Refused(Refusal.EMPTY)
    if topic.count(" ") >= most_words or len(topic) > MAX_TOPIC_LENGTH:
        raise Refused(Refusal.TOO_LONG)
    return topic
