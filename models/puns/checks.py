"""What a candidate must pass before it is ranked: form, originality and safety."""

import re
from functools import cache
from pathlib import Path
from zlib import crc32

import numpy as np

from models.safety import is_offensive
from models.text.inflection import base_form
from models.text.words import words as split_words

FINGERPRINTS = Path(__file__).with_name("trained") / "training_fingerprints.npy"
NEAR_COPY = 0.75
"""The share of content words in common (Jaccard) from which two sentences count as the same."""

_SENTENCE = re.compile(r"[A-Z][A-Za-z0-9 ,.?!;:'\"-]{20,170}[.?!][\"']?")
_LINK = re.compile(r"[a-z]\.[a-z]{2}")
_FUNCTION_WORDS = frozenset(
    split_words(
        "a an the i me my he him his she her it its they them their we us our you your one s t "
        "be is was were are been do did does have has had get got to of in on at for with from "
        "and but so as because since why what how when that this very too just always"
    )
)


def content_words(text: str) -> list[str]:
    """The base forms of the words that carry a sentence's meaning."""
    words = split_words(text)
    return [base_form(word) for word in words if word not in _FUNCTION_WORDS]


def fingerprint(text: str) -> list[int]:
    """Hashes of a sentence's distinct content words."""
    return sorted({crc32(word.encode()) for word in content_words(text)})


def uses_of(word: str, text: str) -> int:
    """How often `text` has `word`, in any inflection."""
    words = split_words(text)
    inflected = re.compile(rf"{re.escape(word)}(?:.?(?:s|d|ed|ing|er|est))?")
    return sum(bool(inflected.fullmatch(other)) or base_form(other) == word for other in words)


def is_near_copy(text: str) -> bool:
    """Whether the generator was trained on this sentence, give or take a word."""
    training, sizes = _training_sentences()
    hashes = fingerprint(text)
    shared = np.isin(training, hashes).sum(axis=1)
    return bool((shared >= NEAR_COPY * (sizes + len(hashes) - shared)).any())


def is_servable(text: str, word: str) -> bool:
    """A finished plain sentence that has the pun word once, does not loop, and is new and clean."""
    words = content_words(text)
    return (
        bool(_SENTENCE.fullmatch(text))
        and not _LINK.search(text)
        and uses_of(word, text) == 1
        and len(words) - len(set(words)) < 2
        and not is_offensive(text)
        and not is_near_copy(text)
    )


@cache
def _training_sentences() -> tuple[np.ndarray, np.ndarray]:
    table = np.load(FINGERPRINTS)  # One row a sentence, padded with zeros.
    return table, np.count_nonzero(table, axis=1)
