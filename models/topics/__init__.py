"""Turn what people type into a topic, and answer questions about English words."""

from models.topics.choosing import suggest, topic_of
from models.topics.cleaning import MAX_TOPIC_WORDS, clean_topic
from models.topics.grammar import base_form, frequency, is_mass_noun, is_word, plural, singular

__all__ = [
    "MAX_TOPIC_WORDS",
    "base_form",
    "clean_topic",
    "frequency",
    "is_mass_noun",
    "is_word",
    "plural",
    "singular",
    "suggest",
    "topic_of",
]
