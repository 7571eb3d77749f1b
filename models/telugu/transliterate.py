"""Turns romanized Telugu into Telugu script."""

import re
import unicodedata
from functools import cache
from itertools import compress

from models.telugu.identify import by_evidence
from models.telugu.languages import mark_telugu, weigh
from models.telugu.speller import Speller
from models.telugu.tables import FOLDER, load_arrays
from models.telugu.words import LONGEST_WORD, TOKEN, plain

MODEL_FILE = FOLDER / "speller.npz"
UNMISTAKABLE_NATS = 6.5
"""How clearly Telugu a word must be to change in a message that is otherwise English."""
_NOT_A_TO_Z = re.compile("[^a-z]")


@cache
def _speller() -> Speller:
    return Speller(load_arrays(MODEL_FILE))


def transliterate(text: str, everything: bool = False) -> str:
    """Write the Telugu words in Telugu script, and with `everything` the English ones too.

    Names with @, tags, links, code, emoji, numbers, punctuation and spacing stay as they are.
    """
    words = [found for found in TOKEN.finditer(text) if found["word"]]
    if not everything:
        words = _telugu_only(words)
    letters = {found: _letters(found["word"]) for found in words}
    words = [found for found in words if 0 < len(letters[found]) <= LONGEST_WORD]
    if not words:
        return text
    pieces, done = [], 0
    for found, spelt in zip(words, _speller().spell([letters[w] for w in words]), strict=True):
        pieces += [text[done : found.start()], spelt]
        done = found.end()
    return "".join(pieces) + text[done:]


def _telugu_only(words: list[re.Match[str]]) -> list[re.Match[str]]:
    evidence = weigh([found["word"] for found in words])
    # Asking for Telugu script says as much as a Telugu conversation does.
    if by_evidence(evidence, "te") == "en":
        marks = [word.rivals[0] > UNMISTAKABLE_NATS for word in evidence]
    else:
        marks = mark_telugu(evidence)
    return list(compress(words, marks))


def _letters(word: str) -> str:
    return _NOT_A_TO_Z.sub("", unicodedata.normalize("NFD", plain(word)))
