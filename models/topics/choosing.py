"""Choose words from the vocabulary: corrections of a misspelling, and a message's topic."""

import re
from functools import cache

import regex

from models.safety import is_offensive, is_unsafe_topic
from models.text.inflection import frequency, is_word
from models.text.vocabulary import FREQUENCY_STEPS, LONGEST_ENTRY, Entry, Trait, look_up, table
from models.text.words import LINK, MENTION
from models.text.words import words as split_words
from models.topics.finding import thing_in
from models.topics.repeating import refusal_to_repeat
from models.topics.things import named_exactly

_MOST_SUGGESTIONS = 3
_RAREST_SUGGESTION = 2.3
_LONG_WORD = 7
_EDIT_COST = 2.5
_WORST_SHORTFALL = 1.5
_KEY_ROWS = "qwertyuiop asdfghjkl zxcvbnm"

_LONGEST_MESSAGE = 4096
_IDEAL_FREQUENCY = 4.0
_NOT_PROSE = regex.compile(rf"{LINK.pattern}|{MENTION.pattern}|<a?:[^ >]*>|(?<!\S)/\S+")
_DETERMINERS = frozenset({"a", "an", "the", "my", "your", "our", "his", "her", "their", "some"})
_GRIM = Trait.BODY | Trait.ILLNESS | Trait.VIOLENCE


def suggest(word: str) -> tuple[str, ...]:
    """Up to three safe words that this one is likely a misspelling of, the likeliest first."""
    word = word.lower()
    if " " in word:
        return _suggest_phrase(word.split(" "))
    if not 3 <= len(word) <= LONGEST_ENTRY or not word.isascii() or _is_keyboard_mash(word):
        return ()
    # Imported late: most topics are spelt well.
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    most_edits = 2 if len(word) >= _LONG_WORD else 1
    near = process.extract(
        word, _common_words(), scorer=OSA.distance, score_cutoff=most_edits, limit=None
    )
    scores = {
        other: _likelihood(word, other) - _EDIT_COST * edits
        for other, edits, _ in near
        if edits and _is_safe(other)
    }
    ranked = sorted(scores, key=scores.__getitem__, reverse=True)[:_MOST_SUGGESTIONS]
    return tuple(other for other in ranked if scores[ranked[0]] - scores[other] < _WORST_SHORTFALL)


def topic_of(message: str) -> str | None:
    """The noun of a chat message that best makes a safe topic, if it has one."""
    prose = _NOT_PROSE.sub(" ", message[:_LONGEST_MESSAGE])
    thing = thing_in(prose)
    if (whole := named_exactly(prose)) and not whole.is_added:
        thing = whole
    if thing and (" " in thing.form or not thing.form.islower()) and thing.kind != "emojis":
        return thing.topic
    words = split_words(prose, compounds=True)
    scores: dict[str, float] = {}
    for start in range(len(words)):
        previous = words[start - 1] if start else ""
        for length in (1, 2):
            noun = " ".join(words[start : start + length])
            entry = look_up(noun)
            if entry and _reads_as_noun(entry, previous) and _is_safe(noun):
                scores[noun] = _interest(entry) + (previous in _DETERMINERS) / 2 + 2 * (" " in noun)
    return max(scores, key=scores.__getitem__, default=None)


def _suggest_phrase(words: list[str]) -> tuple[str, ...]:
    unknown = [i for i, word in enumerate(words) if not is_word(word)]
    if len(unknown) != 1:
        return ()
    at = unknown[0]
    phrases = (" ".join([*words[:at], fix, *words[at + 1 :]]) for fix in suggest(words[at]))
    return tuple(sorted(filter(_is_safe, phrases), key=frequency, reverse=True))


@cache
def _common_words() -> list[str]:
    rows = table()
    is_common = rows.frequency >= _RAREST_SUGGESTION * FREQUENCY_STEPS
    return [word.decode() for word in rows.words[is_common & (rows.traits != 0)].tolist()]


def _likelihood(typed: str, word: str) -> float:
    """Typists keep the first letter, mostly slip on doubling and order, and ask for nouns."""
    entry = look_up(word)
    is_noun = entry is not None and Trait.MOSTLY_NOUN in entry.traits
    return frequency(word) + is_noun + (typed[0] == word[0]) + 1.5 * (set(typed) == set(word))


def _is_keyboard_mash(word: str) -> bool:
    along_a_row = len(word) > 3 and (word in _KEY_ROWS or word[::-1] in _KEY_ROWS)
    return along_a_row or len(set(word)) == 1 or not re.search("[aeiouy]", word)


def _is_safe(word: str) -> bool:
    return not (is_unsafe_topic(word) or is_offensive(word) or refusal_to_repeat(word))


def _reads_as_noun(entry: Entry, previous: str) -> bool:
    if entry.traits & _GRIM or not entry.frequency:
        return False
    after_article = previous in _DETERMINERS and Trait.ADJECTIVE not in entry.traits
    return Trait.MOSTLY_NOUN in entry.traits or (after_article and Trait.NOUN in entry.traits)


def _interest(entry: Entry) -> float:
    """Things that one can picture beat abstractions, and middling frequency beats either end."""
    concrete, name = Trait.CONCRETE in entry.traits, Trait.NAME in entry.traits
    return 1.5 * concrete - name - abs(entry.frequency - _IDEAL_FREQUENCY)
