"""Turns romanized Telugu into Telugu script."""

import re
import unicodedata
from functools import cache
from itertools import compress
from pathlib import Path

from models.languages.evidence import RIVALS, mark_words, weigh
from models.languages.identify import by_evidence
from models.languages.tables import load_arrays
from models.telugu.speller import Speller
from models.text.latin import LONGEST_WORD, SENTENCE_END, TOKEN, plain

MODEL_FILE = Path(__file__).with_name("speller.npz")
UNMISTAKABLE_NATS = 6.0
"""How clearly Telugu a word must be to change in a message that is otherwise English."""
_INITIALS = re.compile("[B-DF-HJ-NP-TV-Z]+")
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
    pieces, done = [], 0
    for sentence in _sentences(text, words):
        spellings = _speller().spell([letters for _, letters in sentence])
        for (found, _), spelt in zip(sentence, spellings, strict=True):
            pieces += [text[done : found.start()], spelt]
            done = found.end()
    return "".join(pieces) + text[done:]


def _sentences(text: str, words: list[re.Match[str]]) -> list[list[tuple[re.Match[str], str]]]:
    """The words that can be spelt, each with its letters from a to z, grouped by sentence."""
    sentences: list[list[tuple[re.Match[str], str]]] = []
    previous_end = 0
    for found in words:
        letters = _NOT_A_TO_Z.sub("", unicodedata.normalize("NFD", plain(found["word"])))
        if 0 < len(letters) <= LONGEST_WORD:
            if not sentences or SENTENCE_END.search(text, previous_end, found.start()):
                sentences.append([])
            sentences[-1].append((found, letters))
            previous_end = found.end()
    return sentences


def _telugu_only(words: list[re.Match[str]]) -> list[re.Match[str]]:
    evidence = weigh([found["word"] for found in words])
    # Asking for Telugu script says as much as a Telugu conversation does.
    if by_evidence(evidence, "te") == "en":
        marks = [word.rivals[RIVALS.index("te")] > UNMISTAKABLE_NATS for word in evidence]
    else:
        marks = mark_words(evidence, "te-Latn")
    return [found for found in compress(words, marks) if not _INITIALS.fullmatch(found["word"])]
