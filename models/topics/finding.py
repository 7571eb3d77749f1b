"""Find what an English request is about. A sentence is never quoted: only its topic is."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from itertools import pairwise

import regex

from models.languages.requests import wish_in
from models.results import MAX_TOPIC_LENGTH, MAX_TOPIC_WORDS, Refusal, Refused
from models.safety import is_put_down, is_unsafe_topic
from models.safety.insults import find_labelled, is_given_name, points_at_someone
from models.text.inflection import base_form, frequency, singular
from models.text.vocabulary import Trait, look_up
from models.text.words import LINK
from models.text.words import words as split_words
from models.topics.cleaning import clean_topic
from models.topics.declining import refusal_of_request
from models.topics.forms import as_noun, is_noun_phrase, is_small_word
from models.topics.mishaps import mishap_in
from models.topics.naming import is_a_name_of_its_own, is_rare_title, reads_as_name
from models.topics.people import names_people
from models.topics.repeating import VERSUS, refusal_to_repeat
from models.topics.sentences import is_plain_use, subject_of
from models.topics.things import (
    SAID_OF_ANYTHING,
    Thing,
    named_exactly,
    plain_words,
    thing_named,
    things,
)

Knows = Callable[[str], bool]
"""Says whether a maker has good material on a noun."""

_LONGEST_NAME = 7
_ASKING = re.compile(
    r"(?:(?:please|pls|plz|hey|ok|just|can|could|will|would|do|you|u|tell|give|gimme|make|say"
    r"|hit|with|i|want|need|know|got|have|me|us|a|an|any|some|one|another|more|your|best|good"
    r"|funny|random|new|quick) )*"
    r"(?:(?:jokes?|puns?|something|anything)(?: funny| good| random| else)?|random"
    r"|(?:me|us) (?:laugh|smile)|whatever|idk|surprise me|you (?:pick|choose)"
    r"|another one|cheer me up|be funny)"
    r"(?: please| pls| plz)?"
)
_BEFORE_NAME = re.compile(f"(?:{_ASKING.pattern} (?=about|on |for ))?(?:(?:about|on|for) )?")
_AFTER_TOPIC = re.compile(r" (?:jokes?|puns?)$")
_EMOJI = regex.compile(r"\p{Regional_Indicator}{2}|(?=\p{Extended_Pictographic})\X")
_CUSTOM_EMOJI = re.compile(r"<a?:(\w+):\d+>")
_GRIM = Trait.ILLNESS | Trait.VIOLENCE
_NOUN = Trait.NOUN | Trait.MOSTLY_NOUN
_SCORELINE = re.compile(r"\b(?:lost|won|drew|losing|winning) \d+ (?:\d+|nil)\b")
_INSTALMENT = re.compile(r" (?:season|episode) \d+$")
_PLAIN_FREQUENCY = 4.5


def leaves_the_choice(text: str) -> bool:
    """Whether a request names no topic: nothing, "tell me a joke", "surprise me"."""
    if len(text) > MAX_TOPIC_LENGTH:
        return not text.strip()
    wish = wish_in(text, ("joke", "pun"))
    is_bare = bool(wish and not wish.topic) or bool(_ASKING.fullmatch(" ".join(plain_words(text))))
    return not text.strip() or (is_bare and not thing_named(text))


def find_topic(text: str, knows: Knows, in_english: Callable[[str], str] = str) -> str:
    """A listed thing, a noun, a noun phrase, "X vs Y", or else the cleaned request.

    Raises `Refused` when the text is too long, unsafe or holds no word.
    """
    if len(text) > MAX_TOPIC_LENGTH:
        raise Refused(Refusal.TOO_LONG)
    text = _CUSTOM_EMOJI.sub(r"\1", text)
    if is_unsafe_topic(text):
        raise Refused(Refusal.UNSAFE)
    # Titles come first, since cleaning would turn "The Office" into an office and drop "67".
    plain = " ".join(plain_words(text))
    if thing := _named(_BEFORE_NAME.sub("", plain, count=1)):
        return thing.topic
    if LINK.search(text):
        raise Refused(Refusal.UNKNOWN)
    if not split_words(text) and (emoji := _EMOJI.search(text)):
        return _emoji_topic(emoji[0], knows)
    topic = in_english(clean_topic(text, MAX_TOPIC_LENGTH))
    if not _named(topic) and (refusal := refusal_of_request(text)):
        raise Refused(refusal)
    sides = VERSUS.split(topic)
    if len(sides) == 2 and not _named(topic):
        _refuse_insult(topic)
        return " vs ".join(_topic_in(clean_topic(side, MAX_TOPIC_LENGTH), knows) for side in sides)
    found = _topic_in(topic, knows, plain)
    # An unlisted title keeps its article: "the expanse".
    is_title = plain == f"the {found}" and not knows(found) and not named_exactly(found)
    return plain if is_title and reads_as_name(plain) else found


def thing_in(message: str) -> Thing | None:
    """The longest name in a message that cannot be an ordinary word."""
    return things().get(_name_in(plain_words(message)))


def _name_in(words: list[str]) -> str:
    spans = (
        span
        for start, span in _spans(words)
        if span in things()
        and not (things()[span].is_added and is_plain_use(words, start, start + len(span.split())))
    )
    names = (span for span in spans if things()[span].details and _is_distinct(span))
    return max(names, key=len, default="")


def _named(phrase: str) -> Thing | None:
    """Without its spaces, a dictionary word could be another thing: "therapist", "so up"."""
    return things().get(phrase) if look_up(phrase) else thing_named(phrase)


def _topic_in(topic: str, knows: Knows, typed: str = "") -> str:
    for phrase in dict.fromkeys((topic, _AFTER_TOPIC.sub("", topic))):
        if thing := _named(phrase):
            return thing.topic
        if is_given_name(phrase):
            return phrase
        if (thing := things().get(singular(phrase))) and not _is_added_title(thing):
            return thing.topic
        if knows(phrase):
            return phrase
        if compound := _hyphenated(phrase, knows):
            return compound
    if " " not in phrase:
        thing = None if look_up(phrase) else thing_named(f"the {phrase}") or _misspelt(phrase)
        return thing.topic if thing else as_noun(phrase, knows) or phrase
    if look_up(phrase):
        return phrase
    series = _INSTALMENT.sub("", phrase)
    if thing := thing_named(f"the {series}") or _misspelt(phrase):
        return thing.topic
    subject = subject_of(typed.split())
    # In "my dog bit the postman" the dog is a dog, and nobody is called one.
    is_literal = bool(subject and subject.is_acting and len(subject.words) == 1)
    _refuse_insult(phrase, is_literal and typed.startswith(("my ", "our ")))
    words = phrase.split()
    if find_labelled("claims", words) and any(map(is_given_name, words)):
        raise Refused(Refusal.UNKNOWN)
    if subject and (noun := _subject_topic(subject.words, typed.split(), knows)):
        return noun
    thing = thing_in(typed) or thing_in(phrase)
    if not subject and is_a_name_of_its_own(phrase, thing, knows):
        return phrase
    if thing:
        return thing.topic
    if (mishap := mishap_in(typed)) and is_a_name_of_its_own(mishap, None, knows):
        return mishap
    if _SCORELINE.search(typed):
        return "sports"
    is_quotable = len(words) <= MAX_TOPIC_WORDS and not refusal_to_repeat(phrase)
    if is_quotable and is_noun_phrase(words, knows) and not any(map(is_rare_title, words)):
        return phrase
    scores = {noun: score for score, noun in sorted(_nouns(plain_words(phrase), knows))}
    return max(scores, key=scores.__getitem__, default=phrase)


def _is_added_title(thing: Thing) -> bool:
    return thing.is_added and not thing.form.islower()


def _hyphenated(phrase: str, knows: Knows) -> str:
    """The known compound that was typed with spaces: "mother in law"."""
    compound = phrase.replace(" ", "-")
    return compound if compound != phrase and look_up(compound) and knows(compound) else ""


def _subject_topic(subject: list[str], words: list[str], knows: Knows) -> str:
    """A sentence's subject, unless a title, or a listed situation that it is part of, says more."""
    name = _name_in(words)
    if any(map(is_given_name, words)):
        return ""
    if name and (
        not things()[name].form.islower()
        or subject[-1] in name.split()
        or names_people(subject[-1])
    ):
        return ""
    for start in range(len(subject)):
        noun, entry = " ".join(subject[start:]), look_up(subject[-1])
        thing = things().get(noun)
        if (thing and not thing.form.islower()) or (entry and entry.traits & _GRIM):
            break
        if knows(noun):
            return thing.topic if thing else noun
    return ""


def _refuse_insult(phrase: str, is_literal: bool = False) -> None:
    """Even a joke on one of its other words would seem to agree with it."""
    words = split_words(phrase)
    is_aimed = any(points_at_someone(word) and not is_small_word(word) for word in words)
    is_short = len(words) <= MAX_TOPIC_WORDS and not is_literal
    if is_put_down(phrase) or (
        (is_short or is_aimed) and refusal_to_repeat(phrase) is Refusal.UNSAFE
    ):
        raise Refused(Refusal.UNSAFE)


def _spans(words: list[str]) -> Iterator[tuple[int, str]]:
    for start in range(len(words)):
        for end in range(start + 1, min(len(words), start + _LONGEST_NAME) + 1):
            yield start, " ".join(words[start:end])


def _is_distinct(name: str) -> bool:
    """Whether a spelling means its thing in any sentence, as "steam" and "the boys" do not."""
    words = [word for word in name.split() if not is_small_word(word)]
    if len(words) != 1:
        return bool(words)
    entry = look_up(words[0])
    if entry is None:
        return len(words[0]) > 2 and not words[0].isdigit()
    is_name = not entry.traits or Trait.NAME in entry.traits
    return is_name and entry.frequency < _PLAIN_FREQUENCY and not is_given_name(words[0])


def _nouns(words: list[str], knows: Knows) -> Iterator[tuple[float, str]]:
    """Each topic in a sentence, scored: long, listed, picturable and early ones are best."""
    is_someone = any(map(is_given_name, words))
    for start, span in _spans(words):
        pieces, entry = span.split(), look_up(span)
        if all(map(is_small_word, pieces)) or is_given_name(span):
            continue
        traits = entry.traits if entry else Trait.MOSTLY_NOUN
        is_owned = start > 0 and words[start - 1] in {"my", "the", "a", "an", "your", "our"}
        is_noun = Trait.MOSTLY_NOUN in traits or (is_owned and Trait.NOUN in traits)
        thing = things().get(span) or things().get(singular(span))
        if thing and _is_added_title(thing) and span not in things():
            thing = None
        if is_plain_use(words, start, start + len(pieces)):
            noun, bonus = singular(span), 0.0
            if noun in things() or len(pieces) > 1 or not knows(noun):
                continue
        elif compound := _hyphenated(span, knows):
            noun, bonus = compound, 0.5
        elif thing and is_rare_title(span):
            noun, bonus = thing.topic, 2.0
        elif thing and thing.kind in SAID_OF_ANYTHING and len(pieces) == 1:
            noun, bonus = thing.topic, -1.5
        elif thing and (is_noun or len(pieces) > 1 or thing.form.islower()):
            noun, bonus = thing.topic, 0.5
        elif knows(span) and traits & _NOUN and not traits & _GRIM:
            noun, bonus = span, 0.0
        elif len(pieces) == 1 and (noun := as_noun(span, knows) or ""):
            bonus = -1.0
        else:
            continue
        is_activity = len(pieces) > 1 or any(word.endswith("ing") for word in words[:start])
        if is_someone and not is_activity:
            continue  # It would describe them: "bald ravi", "ravi the doorknob".
        commonness = max(0, frequency(base_form(span)) - _PLAIN_FREQUENCY)
        length = sum(not is_small_word(piece) for piece in pieces) + len(pieces) / 2
        picturable = Trait.CONCRETE in traits
        yield bonus + length + is_noun + (picturable + is_owned) / 2 - commonness - start / 5, noun


def _misspelt(phrase: str) -> Thing | None:
    """The thing that a long name is one slip away from."""
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    if len(phrase) < 7 or all(map(look_up, phrase.split())):
        return None
    near = process.extractOne(phrase, list(things()), scorer=OSA.distance, score_cutoff=1)
    return things()[near[0]] if near and not things()[near[0]].form.islower() else None


def _emoji_topic(emoji: str, knows: Knows) -> str:
    """Its entry in the lexicon, or else the last noun of its Unicode name: "slice of pizza"."""
    if thing := thing_named(emoji) or thing_named(emoji[0]):
        return thing.topic
    name = unicodedata.name(emoji[0], "").lower()
    if is_unsafe_topic(name):
        raise Refused(Refusal.UNSAFE)
    words = re.split(" with | and ", name)[0].removesuffix(" face").split()
    nouns = (" ".join(words), *map(" ".join, pairwise(words)), *reversed(words))
    is_pictured = not {"face", "sign", "symbol", "hand", "indicator"} & set(words)
    return next((noun for noun in nouns if is_pictured and knows(noun)), "emojis")
