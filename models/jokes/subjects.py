"""Find what describes a topic: from the tables if it is there, else from its neighbours."""

import string
from collections import Counter
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import numpy as np

from models.jokes.knowledge import FIT_STEPS, Kind, Knowledge, noun_key
from models.results import Refusal, Refused
from models.runtime import Runtime
from models.safety.insults import is_given_name, may_be_someone
from models.text.inflection import is_mass_noun, is_word, plural
from models.text.vocabulary import Trait, look_up
from models.topics import is_barred_comparison, names_people, repeatable, suggest
from models.topics.forms import is_noun, is_noun_phrase, is_small_word

WIDER_SUBJECTS = Path(__file__).with_name("wider.tsv")
NARROW_KIND = 20
NEIGHBOURS = 12
NEIGHBOUR_SHARPNESS = 14
LISTED_HEAD_START = 0.08
HEAD_NOUN_SHARE = 0.6
ESTIMATED_ATTRIBUTES = 32
WIDE_NEIGHBOURS = 150
WIDE_SHARE = 0.5
_LINKS = frozenset({"of", "in", "on", "at", "for", "from", "with"})


@dataclass(frozen=True)
class Subject:
    """A noun as it follows "my", with one sense and one fit for each attribute it can take."""

    form: str
    kind: Kind
    vector: np.ndarray
    senses: np.ndarray
    fits: np.ndarray


def kind_of(noun: str) -> Kind:
    """A noun's kind as far as the safety module can tell, which knows nothing of animals.

    A name may be a person's or a nation's, so it gets the same care as people.
    """
    if names_people(noun) or _is_name(noun):
        return Kind.PEOPLE
    return Kind.BODY if is_barred_comparison(noun) else Kind.THING


def form_of(noun: str) -> str:
    """A noun as it follows "my": count nouns in the plural, and names with their capitals."""
    if _is_name(noun):
        return string.capwords(noun)
    return noun if is_mass_noun(noun) else plural(noun)


def _is_name(noun: str) -> bool:
    entry = look_up(noun)
    return entry is not None and Trait.NAME in entry.traits


@cache
def _listed_kinds() -> dict[str, str]:
    lines = WIDER_SUBJECTS.read_text(encoding="utf-8").splitlines()
    return dict(line.split("\t") for line in lines)


@cache
def _members() -> Counter[str]:
    return Counter(_listed_kinds().values())


def narrow_kind(noun: str, however_wide: bool = False) -> str:
    """A rare thing's listed kind, if what is true of that is likely true of it: not "birds"."""
    kind = _listed_kinds().get(noun_key(noun), "")
    return kind if however_wide or _members()[kind] <= NARROW_KIND else ""


class Subjects:
    """Turns topics into subjects."""

    def __init__(self, knowledge: Knowledge, runtime: Runtime) -> None:
        self._knowledge, self._runtime = knowledge, runtime

    def find(self, topic: str) -> Subject:
        """Raises `Refused` for what is not made of real words."""
        row = self._knowledge.rows.get(noun_key(topic))
        if row is not None and not is_given_name(topic):
            return self._known(row)
        if not all(is_word(word) or self._row(word) is not None for word in topic.split()):
            raise Refused(Refusal.UNKNOWN, suggest(topic))
        return self._estimated(topic)

    def wider(self, topic: str) -> str | None:
        """A rare thing's listed kind, or the noun nearest to a word that cannot follow "my".

        Raises `Refused` for a phrase that cannot, and that holds no topic either.
        """
        words = topic.split()
        row, entry = self._row(topic), look_up(topic)
        if (row is not None and self._knowledge.noun_listed[row]) or is_given_name(topic):
            return None
        if kind := _listed_kinds().get(noun_key(topic)):
            return kind
        if len(words) > 1:
            if entry or is_noun_phrase(words, lambda noun: self._row(noun) is not None):
                return None
            repeatable(topic)
            raise Refused(Refusal.UNKNOWN, suggest(topic))
        if is_small_word(topic) and entry and not may_be_someone(topic):
            raise Refused(Refusal.UNKNOWN)
        if not entry or not entry.traits & (Trait.ADJECTIVE | Trait.VERB | Trait.ADVERB):
            return None
        if Trait.MOSTLY_NOUN in entry.traits or (is_noun(topic) and topic.endswith(("ing", "s"))):
            return None
        knowledge = self._knowledge
        rows, _ = self._neighbours(self._embedded(topic), WIDE_NEIGHBOURS, Kind.THING)
        forms = (knowledge.noun_forms[row] for row in rows if knowledge.noun_listed[row])
        return next(forms, None)

    def widened(self, subject: Subject) -> Subject:
        """The subject with long shots added, so that two given nouns have something in common."""
        votes = WIDE_SHARE * self._votes(*self._neighbours(subject.vector, WIDE_NEIGHBOURS))
        votes[~self._allowed(subject.kind)] = 0
        votes[subject.senses] = subject.fits
        return self._with_votes(subject, votes, len(votes))

    def _row(self, noun: str) -> int | None:
        return self._knowledge.rows.get(noun_key(noun))

    def _known(self, row: int) -> Subject:
        knowledge = self._knowledge
        used = knowledge.noun_fits[row] > 0
        return Subject(
            form=knowledge.noun_forms[row],
            kind=Kind(knowledge.noun_kinds[row]),
            vector=knowledge.vectors(row),
            senses=knowledge.noun_senses[row, used].astype(int),
            fits=knowledge.noun_fits[row, used] / FIT_STEPS,
        )

    def _estimated(self, topic: str) -> Subject:
        knowledge, key = self._knowledge, noun_key(topic)
        vector = self._embedded(key)
        rows, weights = self._neighbours(vector, NEIGHBOURS)
        form, head = form_of(key), self._head(key)
        if head is not None:
            rows = np.append(head, rows)
            weights = np.append(HEAD_NOUN_SHARE, (1 - HEAD_NOUN_SHARE) * weights)
            if knowledge.noun_forms[head] == knowledge.noun_keys[head]:
                form = key
        kind = kind_of(topic) or Kind(knowledge.noun_kinds[rows[0]])
        if any(map(is_given_name, topic.split())):
            form, kind = string.capwords(topic), Kind.PEOPLE
        votes = self._votes(rows, weights) * self._allowed(kind)
        if not votes.any():
            votes = self._votes(*self._neighbours(vector, WIDE_NEIGHBOURS, kind))
            votes *= self._allowed(kind)
        blank = Subject(form, kind, vector, senses=rows[:0], fits=weights[:0])
        return self._with_votes(blank, votes, ESTIMATED_ATTRIBUTES)

    def _embedded(self, text: str) -> np.ndarray:
        vector = self._runtime.embedder().embed([text])[0] @ self._knowledge.projection
        return vector / np.linalg.norm(vector)

    def _head(self, phrase: str) -> int | None:
        """The row of the longest known ending: "ice cream" in "mango ice cream from Goa"."""
        words = phrase.split()
        end = next((i for i, word in enumerate(words) if i and word in _LINKS), len(words))
        rows = (self._row(" ".join(words[start:end])) for start in range(end))
        return next((row for row in rows if row is not None), None)

    def _neighbours(
        self, vector: np.ndarray, count: int, kind: Kind | None = None
    ) -> tuple[np.ndarray, np.ndarray]:
        """The nearest nouns, the nearest first, and weights that sum to one."""
        knowledge = self._knowledge
        nearness = knowledge.cosines(vector)
        nearness += LISTED_HEAD_START * knowledge.noun_listed
        if kind is not None:
            nearness[knowledge.noun_kinds != kind] = -1
        rows = np.argpartition(-nearness, count)[:count]
        rows = rows[np.argsort(-nearness[rows])]
        weights = np.exp(NEIGHBOUR_SHARPNESS * nearness[rows])
        return rows, weights / weights.sum()

    def _votes(self, rows: np.ndarray, weights: np.ndarray) -> np.ndarray:
        """The weighted mean fit of every sense."""
        knowledge = self._knowledge
        fits = knowledge.noun_fits[rows] / FIT_STEPS * weights[:, None]
        senses = knowledge.noun_senses[rows]
        return np.bincount(senses.ravel(), fits.ravel(), len(knowledge.sense_attributes))

    def _allowed(self, kind: Kind) -> np.ndarray:
        return self._knowledge.attribute_allowed[kind, self._knowledge.sense_attributes]

    def _with_votes(self, subject: Subject, votes: np.ndarray, most: int) -> Subject:
        """Keep the best sense of each of the best attributes."""
        senses = np.argsort(-votes, kind="stable")[: np.count_nonzero(votes)]
        _, firsts = np.unique(self._knowledge.sense_attributes[senses], return_index=True)
        senses = senses[np.sort(firsts)[:most]]
        return replace(subject, senses=senses, fits=votes[senses])
