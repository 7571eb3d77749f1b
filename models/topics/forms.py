"""Which words can follow "my" as they are, and the nouns for those that cannot."""

from collections.abc import Callable, Iterator

from models.safety.insults import is_given_name
from models.text.inflection import base_form
from models.text.vocabulary import Trait, look_up

_SMALL_WORDS = """
a about after again all always am an and another any anyone anything are as at be been before
being but by can cant could did didnt do does doesnt doing dont down even ever every everyone
everything for from get gets getting go goes going gonna got had has have having he her here him
his how i if im in into is isnt it its ive just keep keeps like lot me more most much my never no
nobody not nothing now of off on one only or our out over really said says she should so some
someone something still stuff than that the their them then there they thing things this to too u
up ur us very wanna was way we were what whats when where which while who why will with without
wont would you your youre
bro bruh fr kinda lmao lol lowkey ngl rn tbh
"""
_SMALL = frozenset(_SMALL_WORDS.split())
_SHORT_ADJECTIVE = 6
_NOUN_ENDINGS = (
    *(("", "ness"), ("y", "iness"), ("", "ity"), ("e", "ity"), ("ble", "bility"), ("t", "ce")),
    *(("t", "cy"), ("ous", "osity"), ("ous", "on"), ("ed", "ion"), ("ed", "ment"), ("", "y")),
    *(("ed", "ement"), ("ed", "dom"), ("ic", "y"), ("ic", ""), ("ful", ""), ("y", "")),
)


def is_small_word(word: str) -> bool:
    """Whether a word is only grammar, and never a topic."""
    return word.replace("'", "") in _SMALL


def is_noun(word: str) -> bool:
    """Whether a word or compound is in the dictionary as a common noun."""
    entry = look_up(word)
    return bool(entry and Trait.NOUN in entry.traits and not is_small_word(word))


def is_noun_phrase(words: list[str], knows: Callable[[str], bool]) -> bool:
    """Whether only adjectives and nouns come before a known noun: "pistachio ice cream"."""
    entry = look_up(words[-1])
    if not entry or not is_noun(words[-1]) or words[-1].endswith("ing"):
        return False
    is_verb = Trait.MOSTLY_NOUN not in entry.traits and entry.base != words[-1]
    is_verb |= any(word.endswith("ing") for word in words[1:])
    return not is_verb and knows(words[-1]) and all(map(_describes, words[:-1]))


def as_noun(word: str, knows: Callable[[str], bool]) -> str | None:
    """A known noun for a verb or an adjective: swim -> swimming, polite -> politeness."""
    entry = look_up(word)
    if entry is None or Trait.MOSTLY_NOUN in entry.traits:
        return None
    return next(filter(knows, _derived(word, entry.traits)), None)


def _describes(word: str) -> bool:
    entry = look_up(word)
    if entry is None or is_small_word(word) or is_given_name(word) or entry.singular != word:
        return False
    is_action = word.endswith("ing") and Trait.MOSTLY_NOUN not in entry.traits
    return bool(entry.traits & (Trait.ADJECTIVE | Trait.NOUN)) and not is_action


def _derived(word: str, traits: Trait) -> Iterator[str]:
    if Trait.ADJECTIVE in traits:
        for ending, noun_ending in _NOUN_ENDINGS:
            # A short stem makes another word: "missed", "mission".
            if word.endswith(ending) and (noun_ending != "ion" or len(word) > _SHORT_ADJECTIVE):
                yield word.removesuffix(ending) + noun_ending
    if Trait.VERB in traits:
        verb = base_form(word)
        for gerund in (verb + "ing", verb.removesuffix("e") + "ing", verb + verb[-1] + "ing"):
            if base_form(gerund) in (verb, gerund):
                yield gerund
        if word.endswith("ing"):
            yield verb
