"""Find terms by their sound, so that one entry serves both scripts and most spellings.

The lists are written as for `Lexicon`, in either script. A phrase also matches without its spaces,
and may end in a stem. No plural is implied.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from itertools import product
from pathlib import Path

from models.safety.lexicon import Hit, Labels, read_terms
from models.text.caching import short_words_cache

_OPENING_LETTERS = 4


class SoundLexicon:
    """Labelled terms, kept as keys with a space at each end that has no star."""

    def __init__(self, files: Iterable[Path], sound_key: Callable[[str], str]) -> None:
        # A number has no sounds, and stands for itself.
        self._key = short_words_cache(lambda word: sound_key(word) or word)
        self._terms: dict[str, Labels] = {}
        self._lengths: dict[str, set[int]] = defaultdict(set)
        for path in files:
            for term, labels in read_terms(path):
                for key in _keys_of_term(term, self._key):
                    self._terms[key] = self._terms.get(key, labels) | labels
                    self._lengths[key[:_OPENING_LETTERS]].add(len(key))

    def find(self, words: list[str]) -> list[Hit]:
        """The longest term that starts at each place, left to right. They may overlap."""
        text = f" {' '.join(map(self._key, words))} "
        hits = []
        for place in range(len(text)):
            if lengths := self._lengths.get(text[place : place + _OPENING_LETTERS]):
                pieces = (text[place : place + length] for length in lengths)
                if key := max(filter(self._terms.__contains__, pieces), key=len, default=""):
                    start = text.count(" ", 0, place + 1) - 1
                    hits.append(Hit(start, start + len(key.split()), self._terms[key]))
        return hits


def _keys_of_term(term: str, key: Callable[[str], str]) -> list[str]:
    first, *rest = term.strip("*").split()
    before = "" if term.startswith("*") else " "
    after = "" if term.endswith("*") else " "
    endings = product(*((word, f" {word}") for word in rest))
    spellings = ((first + "".join(ending)).split() for ending in endings)
    return [before + " ".join(map(key, words)) + after for words in spellings]
