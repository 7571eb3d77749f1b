"""Telugu script in the plain Latin letters of chat, and a key that ignores spelling habits."""

import re
import unicodedata

from models.telugu.loans import split_loan
from models.telugu.script import TELUGU_WORD, USUAL_LETTERS, to_sounds
from models.text.caching import short_words_cache

# From ISO 15919, applied in order.
_CHAT_SPELLINGS = [
    (re.compile(pattern), spelling)
    for pattern, spelling in (
        ("[\u200c\u200d:]|m̐|~", ""),
        ("r̥̄?", "ru"),
        ("ṁ(?=[kgcjṭḍtdn])", "n"),
        ("jñ", "gn"),
        ("ph", "f"),
        ("ch?(?!c)", "ch"),
        ("t(?![th])", "th"),
        ("[śṣ]", "sh"),
        ("(?<=..)ā$", "a"),
        ("(?<=..)ī$", "i"),
        ("(?<=..)ū$", "u"),
        ("ā", "aa"),
        ("ī", "ee"),
        ("ū", "oo"),
    )
]
_USUAL_LETTERS = str.maketrans(USUAL_LETTERS)
_KEY_RULES = [
    (re.compile(pattern), spelling)
    for pattern, spelling in (
        ("[^a-z]", ""),
        ("x", "ks"),
        ("f", "p"),
        ("w", "v"),
        ("z", "j"),
        ("q|ck", "k"),
        ("(?<=[^aeiou])h+", ""),
        ("tc", "c"),
        ("ee+|ii+", "i"),
        ("oo+", "u"),
        ("ae|ey(?![aeiouy])", "e"),
        ("ay(?![aeouy])i?|ayyi|aiy?i", "ai"),
        ("ou|ov(?![aeiouv])|av(?![aeiov])u?", "au"),
        ("^y(?=[ei])|^v(?=[uo])", ""),
        ("m(?=[^aeioumy])", "n"),
        (r"(.)\1+", r"\1"),
        ("(?<=...m)u$", ""),
    )
]


def romanize(text: str) -> str:
    """Write the Telugu-script words as people type them in chat, and leave the rest."""
    return TELUGU_WORD.sub(lambda found: _romanize_word(found[0]), text)


def phonetic_key(word: str) -> str:
    """A key shared by the usual spellings of a word in either script: పెళ్లి, pelli, Pellii."""
    key = unicodedata.normalize("NFKD", to_sounds(word).translate(_USUAL_LETTERS)).lower()
    for pattern, spelling in _KEY_RULES:
        key = pattern.sub(spelling, key)
    return key


def sound_key(word: str) -> str:
    """A looser key, for the word lists: పోయింది is typed both "poyindi" and "poindi"."""
    return phonetic_key(word).replace("yi", "i")


@short_words_cache
def _romanize_word(word: str) -> str:
    if loan := split_loan(word):
        english, ending = loan
        return f"{english} {_romanize_word(ending)}" if ending else english

    from indic_transliteration import sanscript  # slow to import

    latin = sanscript.transliterate(
        unicodedata.normalize("NFC", word), sanscript.TELUGU, sanscript.ISO
    )
    for pattern, spelling in _CHAT_SPELLINGS:
        latin = pattern.sub(spelling, latin)
    return unicodedata.normalize("NFD", latin).encode("ascii", "ignore").decode()
