"""What the bot declines to joke about, to say, and to laugh at, in English and Telugu."""

from models.safety.checks import is_hurtful, is_offensive, is_unsafe_topic
from models.safety.grave import is_grave, is_sombre
from models.safety.nouns import is_barred_comparison, names_people

__all__ = [
    "is_barred_comparison",
    "is_grave",
    "is_hurtful",
    "is_offensive",
    "is_sombre",
    "is_unsafe_topic",
    "names_people",
]
