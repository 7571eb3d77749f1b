"""From a request as it was typed to a maker's answer, or its refusal."""

from collections.abc import Callable
from dataclasses import replace

from models.languages import PACK_OF, PACKS
from models.results import Answer, Item, Refusal, Refused
from models.topics.cleaning import clean_topic
from models.topics.finding import Knows, find_topic
from models.topics.repeating import VERSUS
from models.topics.safe_sides import safe_side
from models.topics.spelling import respelt


def in_english(topic: str) -> str:
    for pack in PACKS:
        topic = pack.english_topic(topic)
    return topic


def english_finder(knows: Knows) -> Callable[[str], str]:
    return lambda typed: find_topic(safe_side(typed), knows, in_english)


def corrected_topic(typed: str, knows: Knows) -> str:
    """The known topic that a request has only once its spelling is corrected, if there is one."""
    if safe_side(typed) != typed:
        return ""
    find, as_typed = english_finder(knows), ""
    try:
        as_typed = find(typed)
    except Refused as refusal:
        if refusal.reason is not Refusal.UNKNOWN:
            return ""
    try:
        fixed = respelt(typed, lambda word: knows(word) or in_english(word) != word)
        topic = find(fixed) if fixed else as_typed
    except Refused:
        return ""
    return topic if topic != as_typed and all(map(knows, VERSUS.split(topic))) else ""


def answered_in_english(
    typed: str, knows: Knows, make: Callable[[str], Answer[Item]]
) -> Answer[Item]:
    """As `answered`, but a plain misspelling is corrected, and the answer says so."""
    if topic := corrected_topic(typed, knows):
        return replace(answered(topic, str, make), is_respelt=True)
    return answered(typed, english_finder(knows), make)


def cleaner(language: str) -> Callable[[str], str]:
    return lambda typed: clean_topic(safe_side(typed), PACK_OF[language].topic_words)


def answered(
    typed: str, find: Callable[[str], str], make: Callable[[str], Answer[Item]]
) -> Answer[Item]:
    """Find the topic and make its answer. A request whose topic is refused is not echoed."""
    topic = ""
    try:
        topic = find(typed)
        return make(topic)
    except Refused as refusal:
        return Answer(topic, refused=refusal.reason, suggestions=refusal.suggestions)
