"""Read the term lists in each pack's `terms/`, and find their terms among words.

A list has `[label label]` headings, each followed by comma-separated terms. `{a|b}` is either
word, `stem*` is any word that starts so, `*part*` any word that holds it. Plurals are implied.
A term gathers the labels of every entry that covers it, unless it is listed as `innocent`.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import product
from pathlib import Path
from typing import NamedTuple

from models.languages import PACKS
from models.safety.spelling import MASK, fold, squeeze, stretches
from models.text.inflection import plurals

Labels = frozenset[str]
EXCUSED = frozenset({"innocent"})

_SHORTEST_STEM = 3
_LONGEST_WORD = 24
_STRETCH = re.compile(r"([a-z])\1\1+")
_CHOICE = re.compile(r"\{(.*?)\}")


class Hit(NamedTuple):
    """A term that covers `words[start:end]`."""

    start: int
    end: int
    labels: Labels


class Lexicon:
    """Labelled terms. The longest wins, so "baby corn" can be listed to excuse "baby"."""

    def __init__(self, files: Iterable[Path]) -> None:
        self._terms: dict[str, Labels] = {}
        self._openings: set[str] = set()
        self._stems: dict[str, list[tuple[str, Labels]]] = defaultdict(list)
        self._parts: dict[str, Labels] = {}
        for path in files:
            for term, labels in read_terms(path):
                self._add(term, labels)
        self._any_part = re.compile("|".join(self._parts) or "(?!)")
        for term, labels in list(self._terms.items()):
            for plural in _plurals(term):
                self._label(plural, labels)
            if " " not in term and (inherited := self._match_inside(term)):
                self._label(term, inherited)

    def find(self, words: list[str]) -> list[Hit]:
        """The terms among the words, left to right."""
        hits = []
        covered = 0
        has_part = self._any_part.search(" ".join(words))
        for start, word in enumerate(words):
            labels, end = self._terms.get(word), start + 1
            if labels is None and (has_part or word[:_SHORTEST_STEM] in self._stems):
                labels = self._match_inside(word)
            phrase, stop = word, end
            while phrase in self._openings and stop < len(words):
                phrase = f"{phrase} {words[stop]}"
                stop += 1
                if phrase in self._terms:
                    labels, end = self._terms[phrase], stop
            if labels is not None and end > covered:
                hits.append(Hit(start, end, labels))
                covered = end
        return hits

    def labels_of(self, letters: str) -> Labels:
        """The labels of the term that has exactly these letters, spaces aside."""
        return self._by_joined.get(letters, frozenset())

    def respell(self, word: str) -> str:
        """The listed word that this one stretches ("sexxx") or stars out ("s*x"), else itself."""
        if word in self._terms or len(squeezed := squeeze(word)) > _LONGEST_WORD:
            return word
        if MASK in word:
            fits = (
                term
                for term in self._by_outline.get((word[0], len(word)), ())
                if all(typed in (MASK, listed) for typed, listed in zip(word, term, strict=True))
            )
            return max(
                fits, key=lambda term: len(self._terms[term]), default=word.replace(MASK, "")
            )
        for term in self._by_squeezed.get(squeezed, ()):
            if stretches(word, term):
                return term
        guesses = (word, _STRETCH.sub(r"\1\1", word), squeezed)
        return next(filter(self._match_inside, guesses), _STRETCH.sub(r"\1", word))

    @cached_property
    def _by_joined(self) -> dict[str, Labels]:
        return {term.replace(" ", ""): labels for term, labels in self._terms.items()} | self._terms

    @cached_property
    def _by_squeezed(self) -> dict[str, list[str]]:
        index = defaultdict(list)
        for term in sorted(self._single_words(), key=len, reverse=True):
            index[squeeze(term)].append(term)
        return index

    @cached_property
    def _by_outline(self) -> dict[tuple[str, int], list[str]]:
        index = defaultdict(list)
        for term in self._single_words():
            index[term[0], len(term)].append(term)
        return index

    def _single_words(self) -> Iterator[str]:
        return (term for term in self._terms if " " not in term)

    def _match_inside(self, word: str) -> Labels | None:
        if part := self._any_part.search(word):
            return self._parts[part[0]]
        for stem, labels in self._stems.get(word[:_SHORTEST_STEM], ()):
            if word.startswith(stem):
                return labels
        return None

    def _label(self, term: str, labels: Labels) -> None:
        known = self._terms.setdefault(term, labels)
        if known is not labels and known != EXCUSED:
            self._terms[term] = labels if labels == EXCUSED else known | labels

    def _add(self, term: str, labels: Labels) -> None:
        words = term.strip("*").split()
        key = " ".join(words)
        self._label(key, labels)
        if term.startswith("*"):
            self._parts[key] = labels
        elif term.endswith("*"):
            self._stems[key[:_SHORTEST_STEM]].append((key, labels))
        for length in range(1, len(words)):
            self._openings.add(" ".join(words[:length]))


def read_terms(path: Path) -> Iterator[tuple[str, Labels]]:
    """Each term of a list with its labels, once for every choice in its braces."""
    labels: Labels = frozenset()
    for line in fold(path.read_text(encoding="utf-8")).splitlines():
        if line.startswith("["):
            labels = frozenset(line.strip("[]").split())
        elif not line.startswith("#"):
            for entry in filter(None, map(str.strip, line.split(","))):
                if "{" in entry:
                    choices = (piece.split("|") for piece in _CHOICE.split(entry))
                    yield from (("".join(pieces), labels) for pieces in product(*choices))
                else:
                    yield entry, labels


def _plurals(term: str) -> Iterable[str]:
    return plurals(term) if term.isascii() else (term + pack.plural_ending for pack in PACKS)
