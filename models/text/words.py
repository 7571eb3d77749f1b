"""Cleans people's text, and cuts it into words."""

import unicodedata

import regex

LINK = regex.compile(
    r"\b(?:\w{2,8}://|www\.)\S+|\b[\w-]{1,63}\.(?:com|org|net|io|gg|me|ly)/\S*", regex.I
)
MENTION = regex.compile(r"<[@#][^<>\s]{1,60}>|(?<!\w)@[\w.-]*\w")
INVISIBLE = regex.compile(r"\p{Default_Ignorable_Code_Point}")
"""Zero-width characters, direction marks, variation selectors and blank fillers."""

# Indian scripts and emoji need the joiners, the selectors and the tags of flags.
_HIDDEN = regex.compile(
    r"[[\p{Cc}\p{Cs}\p{Default_Ignorable_Code_Point}]"
    r"--[\t-\r\u200c\u200d\ufe0e\ufe0f\U000e0020-\U000e007f]]",
    regex.V1,
)
# Normalizing sorts a letter's marks in quadratic time. No script needs more than Unicode's 30.
_MARK = r"[\p{M}\p{Default_Ignorable_Code_Point}]"
_PILED_MARKS = regex.compile(f"({_MARK}{{30}}){_MARK}+")
# Symbols go before text is normalized, or "™" would turn into letters.
_SYMBOL = regex.compile(r"[\p{So}\p{Me}ℹ]")
_LATIN_ACCENT = regex.compile(r"(?<=[a-z])[\u0300-\u036f]+")
_JOINING_MARKS = str.maketrans("’‘ʼ‐‑", "'''--")
# A run of Latin letters ends where another script starts: "phoneలో" is two words.
_PIECE = r"(?:[a-z0-9]+|[[\p{L}\p{N}]--[a-z0-9]][[\p{L}\p{M}\p{N}]--[a-z0-9]]*)"
_WORD = regex.compile(_PIECE, regex.V1)
_COMPOUND = regex.compile(f"{_PIECE}(?:['-]?{_PIECE})*+", regex.V1)
_SKIN_TONE = regex.compile(r"(?<=.)\p{Emoji_Modifier}")
_CUSTOM_EMOJI_NAME = regex.compile(r"^<a?:\w+:")


def visible(text: str) -> str:
    """The text without characters that hide, or that turn the rest of a reply around."""
    return _PILED_MARKS.sub(r"\1", _HIDDEN.sub("", text)).strip()


def words(text: str, compounds: bool = False) -> list[str]:
    """Lower-case words without accents. `compounds` keeps "don't" and "ice-cream" whole."""
    if not text.isascii():
        text = _SYMBOL.sub(" ", text).translate(_JOINING_MARKS)
    return (_COMPOUND if compounds else _WORD).findall(without_accents(text))


def without_accents(text: str) -> str:
    """The text in lower case, with plain letters for accented, wide and decorative ones."""
    if text.isascii():
        return text.lower()
    apart = unicodedata.normalize("NFKD", INVISIBLE.sub("", text)).casefold()
    return unicodedata.normalize("NFKC", _LATIN_ACCENT.sub("", apart))


def emoji_id(emoji: str) -> str:
    """An emoji without a keyboard's selector, and a custom one without its changeable name."""
    return _CUSTOM_EMOJI_NAME.sub("<:_:", emoji.replace("\ufe0f", ""))


def bare_emoji(emoji: str) -> str:
    """The `emoji_id`, whatever the skin tone."""
    return _SKIN_TONE.sub("", emoji_id(emoji))
