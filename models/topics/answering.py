"""From a request as it was typed to a maker's answer, or its refusal."""

from collections.abc import Callable

from models.languages import PACK_OF, PACKS
from models.results import Answer, Item, Refused
from models.topics.cleaning import clean_topic
from models.topics.finding import Knows, find_topic


def in_english(topic: str) -> str:
    for pack in PACKS:
        topic = pack.english_topic(topic)
    return topic


def english_finder(knows: Knows) -> Callable[[str], str]:
    return lambda typed: find_topic(typed, knows, in_english)


def cleaner(language: str) -> Callable[[str], str]:
    return lambda typed: clean_topic(typed, PACK_OF[language].topic_words)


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
