"""Reduce text to plain lower-case words, so that a disguised term equals the listed one."""

import re
import unicodedata
from itertools import groupby

import regex

from models.text.words import INVISIBLE, words

MASK = "*"

_LOOK_ALIKES = {
    "a": "аαɑᴀ",
    "b": "вβьʙб",
    "c": "сςϲᴄ¢©",
    "d": "ԁᴅđð",
    "e": "еεєᴇэ€",
    "f": "ꜰƒғ",
    "g": "ɡɢԍց",
    "h": "нһʜħհ",
    "i": "іιıɪɩ¡",
    "j": "јᴊϳ",
    "k": "кκᴋ",
    "l": "ʟłӏ",
    "m": "мᴍ",
    "n": "пηɴиո",
    "o": "оοσᴏøօ",
    "p": "рρᴘ",
    "r": "гʀя®",
    "s": "ѕꜱ§",
    "t": "тτᴛ",
    "u": "υᴜμս",
    "v": "νᴠѵ",
    "w": "ωᴡшԝ",
    "x": "хχ×",
    "y": "уγʏ¥",
    "z": "ᴢζ",
    "'": "’‘ʼ",
}
# Greek capitals that resemble a different Latin letter than their lower case does.
_CAPITALS = str.maketrans("ΗΝΜΥ", "HNMY")
_LATIN = {ord(char): letter for letter, chars in _LOOK_ALIKES.items() for char in chars}
# Boxed and flag letters, which Unicode normalisation leaves alone.
_LATIN |= {a + i: chr(ord("a") + i) for a in (0x1F150, 0x1F170, 0x1F1E6) for i in range(26)}
_LEET = [
    str.maketrans("0123456789@$!|+", letters)
    for letters in ("oizeasgtbgasiit", "olzeasbtbgaslit", "uizeusgtbgusiit")
]

_ACCENT = re.compile("[\u0300-\u036f\u1ab0-\u1aff\u1dc0-\u1dff\u20d0-\u20ff\ufe20-\ufe2f]")
_FOREIGN = re.compile("[^\x00-\x7f]+")
_CODED_WORD = re.compile(r"[!|]?[a-z0-9@$*]+(?:[!|+#]+[a-z0-9@$*]+)*")
_CODE = re.compile(r"[0-9@$*]|[!|+#][a-z]")
_LETTER = re.compile("[a-z]")
# Unlike `re`, `regex` counts a vowel sign as part of its word, and so not as a gap.
_SPELT_OUT = regex.compile(r"(?<![^\W_])[^\W_]([\W_])(?:[^\W_]\1)*[^\W_](?![^\W_])")
_REPEAT = re.compile(r"(.)\1+")


def fold(text: str) -> str:
    """Drop case, accents, apostrophes and invisible characters, and undo look-alike letters."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", _FOREIGN.sub(_to_latin, text))
    # Without its apostrophe "who're" is another word.
    return text.lower().replace("'re", " are").replace("'", "")


def readings(text: str) -> list[list[str]]:
    """The words of a text as typed, then with digits and symbols read as letters."""
    folded = fold(text)
    found = [words(folded)]
    if _CODE.search(folded):
        coded = _CODED_WORD.findall(folded)
        for table in _LEET:
            decoded = [_decode(word, table) for word in coded]
            if decoded not in found:
                found.append(decoded)
    return found


def close_up(text: str) -> str:
    """Join words that are spelt out letter by letter: "t.e.a  b a g" -> "tea  bag"."""
    return _SPELT_OUT.sub(lambda word: word[0][::2], fold(text))


def squeeze(word: str) -> str:
    """Write each repeated letter once."""
    return _REPEAT.sub(r"\1", word)


def stretches(word: str, term: str) -> bool:
    """Whether a word with the term's squeezed form repeats each letter at least as often."""
    runs = zip(groupby(word), groupby(term), strict=True)
    return all(len(list(typed)) >= len(list(listed)) for (_, typed), (_, listed) in runs)


def _to_latin(run: re.Match[str]) -> str:
    text = unicodedata.normalize("NFKD", run[0].translate(_CAPITALS).lower().translate(_LATIN))
    return _ACCENT.sub("", INVISIBLE.sub("", text)).lower().translate(_LATIN)


def _decode(word: str, table: dict[int, int]) -> str:
    if word.isalpha():
        return word
    word = word.strip(MASK).replace("#", MASK)
    # A number is only a number, unless it is one digit in a spelt-out word: "s 3 x".
    is_number = len(word) > 1 and not _LETTER.search(word) and "@" not in word
    return word if is_number else word.translate(table)
