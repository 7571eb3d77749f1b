"""Turns romanized Telugu into Telugu script."""

import re
import unicodedata
from collections.abc import Container
from functools import cache
from pathlib import Path

from models.languages.evidence import RIVALS, mark_words, weigh
from models.languages.identify import by_evidence
from models.languages.tables import load_arrays
from models.telugu import rts
from models.telugu.answers import Choices
from models.telugu.context import GAP
from models.telugu.speller import Speller
from models.text.latin import LONGEST_WORD, TOKEN, plain

MODEL_FILE = Path(__file__).with_name("speller.npz")
UNMISTAKABLE_NATS = 6.0
"""How clearly Telugu a word must be to change in a message that is otherwise English."""
COMMONLY_ENGLISH_NATS = -8.0
_INITIALS_OR_BRAND = re.compile("[B-DF-HJ-NP-TV-Z]+|(?:[A-Z][a-z]{2,})+[A-Z][a-z]+")
_NOT_A_TO_Z = re.compile("[^a-z]")
_LETTER_OR_DIGIT = re.compile(r"[^\W_]")
CLAUSE_END = re.compile('[.!?…\n,;:"”]')

Clause = list[tuple[re.Match[str] | None, str]]


@cache
def _speller() -> Speller:
    return Speller(load_arrays(MODEL_FILE))


def transliterate(text: str, everything: bool = False) -> str:
    """Write the Telugu words in Telugu script, and with `everything` the English ones too.

    Names with @, tags, links, code, emoji, numbers, punctuation and spacing stay as they are.
    """
    words = [found for found in TOKEN.finditer(text) if found["word"]]
    marked = words if rts.may_be_in(text) else ()
    in_rts = {found["word"] for found in marked if _is_rts(found["word"])}
    if not everything:
        words = telugu_only(words, in_rts)
    pieces, done = [], 0
    for clause in by_clause(text, words):
        speller = _speller()
        choices = [
            _rts_choices(found["word"], letters) if found and in_rts else speller.choices(letters)
            for found, letters in clause
        ]
        for (found, _), sounds in zip(clause, speller.best_path(choices), strict=True):
            if found:
                pieces += [text[done : found.start()], speller.write(sounds)]
                done = found.end()
    return "".join(pieces) + text[done:]


def by_clause(text: str, words: list[re.Match[str]]) -> list[Clause]:
    """The words that can be spelt, each with its letters from a to z, grouped by clause.

    Where a clause goes on with other words, a `GAP` stands for them.
    """
    clauses: list[Clause] = []
    previous_end = 0
    for found in words:
        letters = _letters(found["word"])
        if 0 < len(letters) <= LONGEST_WORD:
            between = text[previous_end : found.start()]
            if not clauses or (between != " " and _ends_clause(clauses[-1], between)):
                clauses.append([])
            clauses[-1].append((found, letters))
            previous_end = found.end()
    if clauses:
        _ends_clause(clauses[-1], text[previous_end:])
    return clauses


def _ends_clause(clause: Clause, following: str) -> bool:
    """Whether the text that follows a clause's latest word ends it. Words in it add a gap."""
    rest, *later = CLAUSE_END.split(following, maxsplit=1)
    if _LETTER_OR_DIGIT.search(rest):
        clause.append((None, GAP))
    return bool(later)


def _letters(word: str) -> str:
    letters = plain(word)
    if letters.isascii() and letters.isalpha():
        return letters
    return _NOT_A_TO_Z.sub("", unicodedata.normalize("NFD", letters))


def _is_rts(word: str) -> bool:
    """Whether a word has a mark of RTS and spells a known word in it, unlike iPhone or vaccine."""
    if len(word) > LONGEST_WORD or not rts.may_be_in(word):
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
