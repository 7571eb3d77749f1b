"""Telugu script as a plain sequence of sounds, which lines up with Latin letters."""

import re
import unicodedata

CONSONANT = "[క-హ]"
VOWELS = "అఆఇఈఉఊఋౠఎఏఐఒఓఔ"
VIRAMA = "్"
TELUGU_WORD = re.compile("[అ-హ][ఁ-ౣ\u200c\u200d]*")

USUAL_LETTERS = dict(
    zip(
        VOWELS + "కఖగఘఙచఛజఝఞటఠడఢణతథదధనపఫబభమయరఱలళవశషసహంః",
        """a a i i u u ru ru e e ai o o au k kh g gh n ch ch j jh n t t d d n t th d dh n
        p f b bh m y r r l l v s sh s h m h""".split(),  # noqa: SIM905
        strict=True,
    )
)
"""The commonest way to type each sound."""

_SIGNS = dict(zip(VOWELS, ["", *"ాిీుూృౄెేైొోౌ"], strict=True))
_SIGNS_TO_VOWELS = str.maketrans(
    {sign: vowel for vowel, sign in _SIGNS.items() if sign} | dict.fromkeys("్ఁ\u200c\u200d", "")
)
_INHERENT_VOWEL = re.compile(f"(?<={CONSONANT})(?![ా-్])")
_WITH_VIRAMA = {code: chr(code) + VIRAMA for code in range(ord("క"), ord("హ") + 1)}
_JOINS = [(VIRAMA + vowel, sign) for vowel, sign in _SIGNS.items()]


def to_sounds(text: str) -> str:
    """Write every consonant bare and every vowel in full: నువ్వు becomes నఉవవఉ."""
    composed = unicodedata.normalize("NFC", text)
    return _INHERENT_VOWEL.sub("అ", composed).translate(_SIGNS_TO_VOWELS)


def from_sounds(sounds: str) -> str:
    """Join sounds into syllables, as Telugu is written."""
    text = sounds.translate(_WITH_VIRAMA)
    for apart, sign in _JOINS:
        text = text.replace(apart, sign)
    return text
