"""Which topics the bot may repeat. A joke quotes its topic, so a topic must say nothing itself."""

import re
from collections.abc import Sequence

from models.results import Refusal, Refused
from models.safety.insults import find_labelled, is_namesake, may_be_someone, points_at_someone
from models.text.caching import short_words_cache
from models.text.inflection import base_form
from models.text.vocabulary import Trait, look_up
from models.text.words import words as split_words
from models.topics.forms import is_small_word
from models.topics.things import named_exactly

VERSUS = re.compile(r" (?:vs|versus) ")


def refusal_to_repeat(topic: str) -> Refusal | None:
    """Why a cleaned topic, or "X vs Y", must not be quoted, if it must not."""
    sides = VERSUS.split(topic)
    unknown = [side for side in sides if not look_up(side)]
    if not unknown and len(sides) == 1:
        return None
    words = split_words(topic)
    slights = {at for hit in find_labelled("slight", words) for at in range(hit.start, hit.end)}
    others = [word for at, word in enumerate(words) if at not in slights]
    # A phrase that no dictionary has could be anybody: "the blue shirt vs garbage".
    is_compared = len(sides) > 1 and any(" " in side and not is_slight(side) for side in unknown)
    if slights and (is_compared or any(map(may_be_someone, others))):
        return Refusal.UNSAFE
    return Refusal.UNKNOWN if any(_is_remark(split_words(side)) for side in unknown) else None


def repeatable(topic: str) -> str:
    """The topic. Raises `Refused` if it must not be quoted."""
    if refusal := refusal_to_repeat(topic):
        raise Refused(refusal)
    return topic


@short_words_cache
def is_slight(noun: str) -> bool:
    """Whether being compared to this would demean somebody."""
    return bool(find_labelled("slight", split_words(noun)))


def has_named_owner(words: Sequence[str]) -> bool:
    """Whether a name, or a word that no dictionary has, owns something: "vexlorn's wig"."""
    if look_up(" ".join(words)) or named_exactly(" ".join(words)):
        return False
    owners = [word.removesuffix("'s") for word in words[:-1] if word.endswith("'s")]
    owned = look_up(words[-1]) if owners else None
    # Any noun may be a surname where a body is in question: "gosling's abs".
    is_bodily = bool(owned and owned.traits & (Trait.BODY | Trait.ILLNESS))
    return is_bodily or any(map(_may_be_named, owners))


def _may_be_named(word: str) -> bool:
    entry = look_up(word)
    if not entry or points_at_someone(word) or is_namesake(word):
        return not is_small_word(word)
    return Trait.NAME in entry.traits and not is_small_word(word)


def _is_remark(words: list[str]) -> bool:
    """Whether a phrase makes a claim, or does more with a name than "Taylor Swift" does."""
    if len(words) < 2:
        return False
    if find_labelled("claims", words) or has_named_owner(words):
        return True
    if all(map(points_at_someone, words)) or not any(map(points_at_someone, words)):
        return False
    return len(words) > 2 or points_at_someone(words[1]) or _is_inflected_verb(words[1])


def _is_inflected_verb(word: str) -> bool:
    entry = look_up(word)
    return bool(entry and Trait.VERB in entry.traits and base_form(word) != word)
