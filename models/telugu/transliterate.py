"""Turns romanized Telugu into Telugu script."""

import re
import unicodedata
from collections.abc import Container
from functools import cache
from pathlib import Path

from models.languages.evidence import RIVALS, mark_words, weigh
from models.languages.identify import by_evidence
from models.languages.tables import load_arrays
from models.telugu import endings, rts
from models.telugu.speller import Choices, Speller
from models.text.latin import LONGEST_WORD, SENTENCE_END, TOKEN, plain

MODEL_FILE = Path(__file__).with_name("speller.npz")
UNMISTAKABLE_NATS = 6.0
"""How clearly Telugu a word must be to change in a message that is otherwise English."""
COMMONLY_ENGLISH_NATS = -8.0
_INITIALS_OR_BRAND = re.compile("[B-DF-HJ-NP-TV-Z]+|(?:[A-Z][a-z]{2,})+[A-Z][a-z]+")
_NOT_A_TO_Z = re.compile("[^a-z]")


@cache
def _speller() -> Speller:
    return Speller(load_arrays(MODEL_FILE))


def transliterate(text: str, everything: bool = False) -> str:
    """Write the Telugu words in Telugu script, and with `everything` the English ones too.

    Names with @, tags, links, code, emoji, numbers, punctuation and spacing stay as they are.
    """
    words = [found for found in TOKEN.finditer(text) if found["word"]]
    in_rts = {found["word"] for found in words if _is_rts(found["word"])}
    if not everything:
        words = telugu_only(words, in_rts)
    pieces, done = [], 0
    for sentence in by_sentence(text, words):
        speller = _speller()
        choices = [
            _rts_choices(found["word"], letters) if in_rts else speller.choices(letters)
            for found, letters in sentence
        ]
        for (found, _), sounds in zip(sentence, speller.best_path(choices), strict=True):
            pieces += [text[done : found.start()], endings.write(sounds, speller.commonness)]
            done = found.end()
    return "".join(pieces) + text[done:]


def by_sentence(text: str, words: list[re.Match[str]]) -> list[list[tuple[re.Match[str], str]]]:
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


def _is_rts(word: str) -> bool:
    """Whether a word has a mark of RTS and spells a known word in it, unlike iPhone or vaccine."""
    if len(word) > LONGEST_WORD:
        return False
    if rts.has_capitals(word):
        is_english = weigh([word])[0].belongs["te-Latn"] < COMMONLY_ENGLISH_NATS
    else:
        is_english = not rts.has_bare_c(word) or word.isupper() or weigh([word])[0].seen_in_english
    return not is_english and _speller().commonness(rts.read(word)) > 0


def _rts_choices(word: str, letters: str) -> Choices:
    """RTS is exact, but few keep to it in every word, and phones capitalize the first."""
    speller = _speller()
    usual = speller.choices(letters)
    if len(word) > LONGEST_WORD or (len(word) > 1 and word.isupper()):
        return usual
    exact = rts.read(word)
    own, rival = speller.commonness(exact), speller.commonness(usual[0][1])
    if rts.has_capitals(word) or _is_rts(word):
        is_meant = own > 0 or not rival
    else:
        is_meant = own > rival or any(sounds == exact for _, sounds in usual if own)
    return ((0.0, exact),) if exact and is_meant else usual


def telugu_only(words: list[re.Match[str]], certain: Container[str] = ()) -> list[re.Match[str]]:
    """The words that are Telugu, by their letters and their neighbours or by being `certain`."""
    evidence = weigh([found["word"] for found in words])
    # Asking for Telugu script says as much as a Telugu conversation does.
    if by_evidence(evidence, "te") == "en":
        marks = [word.rivals[RIVALS.index("te")] > UNMISTAKABLE_NATS for word in evidence]
    else:
        marks = mark_words(evidence, "te-Latn")
    return [
        found
        for found, is_telugu in zip(words, marks, strict=True)
        if found["word"] in certain
        or (is_telugu and not _INITIALS_OR_BRAND.fullmatch(found["word"]))
    ]
