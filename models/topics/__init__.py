"""Turn what people type into a topic, and say what kind of thing a noun is."""

from models.results import MAX_TOPIC_WORDS
from models.topics.choosing import suggest, topic_of
from models.topics.cleaning import clean_topic
from models.topics.names import is_first_name
from models.topics.people import is_barred_comparison, names_people
from models.topics.repeating import VERSUS, is_slight, repeatable

__all__ = [
    "MAX_TOPIC_WORDS",
    "VERSUS",
    "clean_topic",
    "is_barred_comparison",
    "is_first_name",
    "is_slight",
    "names_people",
    "repeatable",
    "suggest",
    "topic_of",
]
