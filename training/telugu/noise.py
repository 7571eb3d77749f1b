"""Samples the ways in which people spell Telugu in Latin letters."""

import re
from dataclasses import dataclass
from functools import cache
from random import Random

from models.telugu.loans import split_loan
from models.telugu.script import TELUGU_WORD, USUAL_LETTERS, VOWELS, to_sounds
from training.telugu.lexicon import chat_words

_LONG = {"ఆ": ["aa"], "ఈ": ["ee", "ee", "ee", "ii"], "ఊ": ["oo", "uu"]}
_QUIRKS = {
    "ఏ": ["ey", "ee", "ae"],
    "ఓ": ["oo"],
    "ఐ": ["ay", "ayi"],
    "ఔ": ["ou", "ow"],
    "ఋ": ["ri"],
    "ఖ": ["k"],
    "ఘ": ["g"],
    "జ": ["z", "j", "j"],
    "ఠ": ["th"],
    "థ": ["t", "d"],
    "ధ": ["d"],
    "ఫ": ["ph", "p"],
    "భ": ["b"],
    "వ": ["w", "v", "v", "v"],
    "శ": ["sh"],
    "ష": ["s", "sh"],
}
_TAKES_N = set("కఖగఘచఛజఝటఠడఢతథదధన")
_POSTPOSITION = re.compile("(.{2,}[^్])(లో|గా|తో|(?<!ని)కి)")
_CLIPPED_ENDING = re.compile("(?<=[aeiou][vm])u$|(?<=ay)i$")
_INNER_VOWEL = re.compile("(?<=[^aeiou])[aeiou]+(?=[^aeiou])")


@dataclass(frozen=True)
class Habits:
    """How often one writer does each thing."""

    doubles_long_vowels: float
    writes_th: float
    writes_dh: float
    drops_double_consonants: float
    has_quirks: float
    splits_endings: float

    @classmethod
    def sample(cls, rng: Random) -> "Habits":
        """A random writer."""
        return cls(
            rng.betavariate(1, 2),
            rng.betavariate(1, 0.7),
            rng.betavariate(0.6, 1),
            rng.betavariate(0.6, 4),
            rng.betavariate(1.5, 7),
            rng.betavariate(1, 1.5),
        )


def noisy_romanize(text: str, rng: Random) -> str:
    """Write the Telugu-script words as one random person might type them, and leave the rest.

    Most loans come out in English, and everyday words often in a spelling of the chat lexicon.
    """
    habits = Habits.sample(rng)
    typed = TELUGU_WORD.sub(lambda found: _type_word(found[0], habits, rng), text)
    return typed[:1].upper() + typed[1:] if text[:1] != typed[:1] and rng.random() < 0.4 else typed


@cache
def _chat_spellings() -> dict[str, list[str]]:
    spellings: dict[str, list[str]] = {}
    for latin, telugu in chat_words():
        spellings.setdefault(telugu, []).append(latin)
    return spellings


def _type_word(word: str, habits: Habits, rng: Random) -> str:
    usual = _chat_spellings().get(word)
    if usual and rng.random() < 0.5:
        return rng.choices(usual, [0.5**rank for rank in range(len(usual))])[0]
    if not usual and (loan := split_loan(word)) and rng.random() < 0.85:
        english, ending = loan
        gap = " " if ending and rng.random() < 0.7 else ""
        return english + gap + spell_sounds(to_sounds(ending), habits, rng)
    parts = _POSTPOSITION.fullmatch(word)
    pieces = parts.groups() if parts and rng.random() < habits.splits_endings else [word]
    return " ".join(spell_sounds(to_sounds(piece), habits, rng) for piece in pieces)


def spell_sounds(sounds: str, habits: Habits, rng: Random) -> str:
    """One spelling of one word."""
    word = "".join(_spell_sound(sounds, place, habits, rng) for place in range(len(sounds)))
    if len(word) > 5 and rng.random() < 2 * habits.has_quirks:
        word = _CLIPPED_ENDING.sub("", word)
    if word.startswith(("e", "u")) and rng.random() < habits.has_quirks:
        word = {"ఎ": "y", "ఏ": "y", "ఉ": "v"}.get(sounds[0], "") + word
    if word.endswith(tuple("aeiou")) and rng.random() < habits.has_quirks / 5:
        word += word[-1]
    return word


def drop_vowels(word: str, rng: Random) -> str:
    """A spelling with one of its inner vowels left out, or some of them, or all."""
    vowels = [found.start() for found in _INNER_VOWEL.finditer(word)]
    how_many = rng.choice([1, 1, 2, len(vowels)])
    dropped = rng.sample(vowels, min(how_many, len(vowels)))
    return _INNER_VOWEL.sub(lambda found: "" if found.start() in dropped else found[0], word)


def _spell_sound(sounds: str, place: int, habits: Habits, rng: Random) -> str:
    sound, following = sounds[place], sounds[place + 1 : place + 2]
    chance = rng.random()
    if sound == following and sound not in VOWELS:
        if sound == "చ":
            return rng.choice(["", "", "", "c", "ch"])
        return "" if chance < habits.drops_double_consonants else USUAL_LETTERS.get(sound, "")[:1]
    if sound == "ం" and following in _TAKES_N:
        return "m" if chance < habits.has_quirks / 5 else "n"
    if sound == "జ" and following == "ఞ":
        return "g"
    if sound in _LONG:
        # The first vowel is the one that people most often bother to double.
        keenness = {"ఈ": 2.5, "ఆ": 1.5}.get(sound, 1.0) if place < 2 else 0.6
        if chance < habits.doubles_long_vowels * keenness:
            return rng.choice(_LONG[sound])
    if sound == "త" and chance < habits.writes_th:
        return "th"
    if sound == "ద" and chance < habits.writes_dh:
        return "dh"
    if sound in _QUIRKS and chance < habits.has_quirks * (0.5 if sound in "ఏఓ" else 2):
        return rng.choice(_QUIRKS[sound])
    return USUAL_LETTERS.get(sound, "")
