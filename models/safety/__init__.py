"""What the bot declines to joke about, to say, and to laugh at, in every language."""

from models.safety.checks import is_hurtful, is_offensive, is_unfit_to_repeat, is_unsafe_topic
from models.safety.grave import has_grave_words
from models.safety.insults import is_put_down

__all__ = [
    "has_grave_words",
    "is_hurtful",
    "is_offensive",
    "is_put_down",
    "is_unfit_to_repeat",
    "is_unsafe_topic",
]
