"""What the Telugu reader sees of a conversation. It is the same in either script."""

import re
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache

from models.humor.linear import word_features
from models.telugu.loans import split_loan
from models.telugu.romanize import phonetic_key

OPENING_WORDS = 6
ENDING_WORDS = 5
DIALOGUE_WORDS = 80
STEM_LETTERS = 4

_QUESTION = re.compile("enduk|ent[aiu]|e[mn]?dr?a$|em$|em[aiu]|ela|ekad|epud|evar|eni$|edi$")
_POSTPOSITION = re.compile("(.{3,})(lo|ki|ga|to)")
# In printed jokes these give the label away, and in chat they say nothing.
_TITLES = """sir teacher doctor madam master సార్ సర్ సారూ టీచర్ టీచరు టీచరూ డాక్టర్ డాక్టరు డాక్టరూ
డాక్టర్గారూ డాక్టరుగారూ మేడమ్ మేడం మాస్టారు మాస్టారూ మాష్టారు"""


@cache
def _title_keys() -> frozenset[str]:
    return frozenset(map(phonetic_key, _TITLES.split()))


@lru_cache(maxsize=20_000)
def _keys_of_word(word: str) -> tuple[str, ...]:
    if word.isdigit():
        return ("0",)
    keys: list[str] = []
    for piece in split_loan(word) or (word,):
        key = phonetic_key(piece)
        # People type these endings with a space before them or without.
        parts = _POSTPOSITION.fullmatch(key)
        keys += parts.groups() if parts else [key]
    return tuple(key for key in keys if key and key not in _title_keys())


def keys_of(words: Iterable[str]) -> list[str]:
    """The words without their spelling: ఫోన్లో, "phonelo" and "phone lo" give the same keys."""
    return [key for word in words for key in _keys_of_word(word)]


def bags_of(words: Sequence[str], context: Sequence[Sequence[str]]) -> list[list[str]]:
    """Six bags of features. The first three are the same for a dialogue in turns or in one text."""
    message = keys_of(words[-DIALOGUE_WORDS:])
    earlier = keys_of(word for turn in context for word in turn[-DIALOGUE_WORDS:])
    dialogue = [*earlier, *message][-DIALOGUE_WORDS:]
    return [
        _letter_runs("", dialogue),
        word_features(dialogue),
        _letter_runs("opening ", dialogue[:OPENING_WORDS]),
        _letter_runs("message ", message),
        [f"message word {feature}" for feature in word_features(message)],
        _ending(message, dialogue),
    ]


def _letter_runs(role: str, keys: Sequence[str]) -> list[str]:
    return [role, *(role + run for key in keys for run in _runs_of_key(key))]


@lru_cache(maxsize=5_000)
def _runs_of_key(key: str) -> tuple[str, ...]:
    marked = f"<{key}>"
    return tuple(marked[i : i + size] for size in (3, 4, 5) for i in range(len(marked) - size + 1))


def _ending(message: list[str], dialogue: list[str]) -> list[str]:
    """The last words, and whether they answer a question or echo the set-up."""
    ending = message[-ENDING_WORDS:]
    set_up = dialogue[: len(dialogue) - len(ending)]
    stems = {key[:STEM_LETTERS] for key in set_up if len(key) >= STEM_LETTERS}
    return [
        f"echoes {sum(key[:STEM_LETTERS] in stems for key in ending)}",
        *(f"answers {asked[0]}" for key in set_up if (asked := _QUESTION.match(key))),
        *(f"ending {feature}" for feature in word_features(ending)),
        *(f"last letters {key[-3:]}" for key in ending[-1:]),
    ]
