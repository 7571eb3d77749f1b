"""Which nouns stand for people, and which may never be what a joke compares its topic to."""

from models.safety.checks import is_offensive, is_unsafe_topic, subjects
from models.safety.spelling import fold
from models.text.vocabulary import Trait, look_up
from models.text.words import words as split_words

_LINKS = frozenset({"of", "in", "from", "at", "with", "for", "on", "next", "who"})


def names_people(noun: str) -> bool:
    """Whether a noun or noun phrase is a person or a group: boss, best friends, amma."""
    words = split_words(fold(noun))
    for hit in subjects().find(words):
        if hit.end == _head_end(words) and hit.labels & {"person", "thing"}:
            return "person" in hit.labels
    return _is_a(words, "PERSON", "GROUP")


def is_barred_comparison(noun: str) -> bool:
    """Whether a noun is a person, a group, a body part, an illness, an atrocity or unsafe."""
    return (
        names_people(noun)
        or _is_a(split_words(fold(noun)), "BODY", "ILLNESS", "VIOLENCE")
        or is_unsafe_topic(noun)
        or is_offensive(noun)
    )


def _head_end(words: list[str]) -> int:
    """Where the head noun ends: "friend" in "old friend from school"."""
    return next((i for i, word in enumerate(words) if i and word in _LINKS), len(words))


def _is_a(words: list[str], *kinds: str) -> bool:
    head = words[: _head_end(words)]
    for phrase in (words, head[-2:], head[-1:]):
        if entry := look_up(" ".join(phrase)):
            # A counted word that no dictionary has is most often somebody's name.
            traits = entry.traits or Trait.PERSON
            return any(Trait[kind] in traits for kind in kinds)
    return False
