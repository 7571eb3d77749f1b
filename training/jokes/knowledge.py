"""Build `models/jokes/knowledge.npz`: python -m training.jokes.knowledge DATA"""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any

import numpy as np
import typer
from scipy import sparse

from models.jokes.knowledge import FIT_STEPS, VECTOR_STEPS, Kind, Knowledge, noun_key
from models.jokes.subjects import form_of, kind_of
from models.options import ModelOptions
from models.runtime import Runtime
from models.safety import is_unsafe_topic
from models.text.inflection import base_form
from models.topics import is_barred_comparison
from training.corpora import DEBIAN_WORDNET, DataFolder, WordNetFolder
from training.jokes.counts import Counts, corpus_counts
from training.jokes.encoding import Encodings, common_nouns, noun_sense
from training.jokes.lexicon import read_descriptions, read_sexes, read_twists, read_unflattering
from training.jokes.spreading import Spreader, principal_axes, unit
from training.wordnet import WordNet

ATTRIBUTES_PER_NOUN = 32
DIMENSIONS = 128
ANIMAL_LEXFILE = 5
FIRST_SENSE_HEAD_START = 0.06
# The lexicons list the most telling first, so a fit falls with each place in a list.
DESCRIBED_FIT, MEMBER_FIT, FIT_STEP, GROUP_COST = 1.0, 0.92, 0.015, 0.07
SECOND_MENTION = 0.04
COMPARISON_STEP = 0.08
SUREST_ESTIMATE = 0.8
SUREST_BESIDE_LISTED = 0.4
SURE_CHANCE = 0.25
ANYONE = "people"
ANYONE_FIT = 0.75

CacheFolder = Annotated[Path, typer.Option(help="Where transformer outputs are kept.")]


class Builder:
    """Joins the two lexicons with the common nouns."""

    def __init__(self, wordnet: WordNet, encodings: Encodings) -> None:
        self.wordnet, self.encodings = wordnet, encodings
        self.twists, self.descriptions = read_twists(), read_descriptions()
        self.attributes = [twist.text for twist in self.twists]
        self.columns = {text: column for column, text in enumerate(self.attributes)}
        self.sense_starts = np.cumsum([0, *(len(twist.senses) for twist in self.twists)])

        forms: dict[str, str] = {}
        topics = [topic for line in self.descriptions for topic in line.topics]
        members = [m.form for twist in self.twists for sense in twist.senses for m in sense]
        for form in (*topics, *members, *map(form_of, common_nouns(wordnet))):
            forms.setdefault(noun_key(form), form)
        self.keys = [key for key, form in forms.items() if not is_unsafe_topic(form)]
        self.forms = [forms[key] for key in self.keys]
        self.rows = {key: row for row, key in enumerate(self.keys)}

        kinds: dict[str, Kind] = {}
        for line in self.descriptions:
            for key in map(noun_key, line.topics):
                kinds[key] = kinds.get(key) or line.kind
        self.is_listed = np.array([key in kinds for key in self.keys])
        self.kinds = np.array(
            [kinds[key] if key in kinds else self._kind(key) for key in self.keys], np.uint8
        )

    def build(self, counts: Counts) -> Knowledge:
        """Every table."""
        spreader = Spreader(self.keys, self.attributes, self.encodings, self.wordnet, counts)
        allowed, listed = self._allowed(), self._listed_fits()
        fits = self._fits(spreader, listed, allowed)
        best = np.argsort(FIT_STEPS - fits, axis=1, kind="stable")[:, :ATTRIBUTES_PER_NOUN]
        words = self.encodings.words(self.keys)
        projection = principal_axes(words - words.mean(axis=0), DIMENSIONS)
        senses = [sense for twist in self.twists for sense in twist.senses]
        return Knowledge(
            noun_keys=self.keys,
            noun_forms=self.forms,
            noun_kinds=self.kinds,
            noun_listed=self.is_listed,
            noun_vectors=_in_bytes(words @ projection),
            noun_senses=self._senses(best, spreader.vectors),
            noun_fits=np.take_along_axis(fits, best, axis=1),
            projection=projection,
            attributes=self.attributes,
            attribute_allowed=allowed,
            attribute_puns=np.array([twist.puns for twist in self.twists]),
            attribute_rarity=-np.log1p(listed.sum(axis=0)),
            attribute_senses=np.log([sense_count(self.wordnet, z) for z in self.attributes]),
            attribute_vectors=_in_bytes(self.encodings.words(self.attributes) @ projection),
            sense_attributes=np.repeat(np.arange(len(self.twists)), np.diff(self.sense_starts)),
            sense_wanted=np.array([np.mean([m.wanted for m in sense]) for sense in senses]) > 0.4,
            **self._comparisons(),
        )

    def _kind(self, key: str) -> Kind:
        senses = (s.synset for s in self.wordnet.senses.get(key, ()) if s.synset.pos == "n")
        if (usual := next(senses, None)) and key.title() in usual.words:
            return Kind.PEOPLE  # Japan is a nation before it is a lacquer.
        synset = noun_sense(self.wordnet, key) or noun_sense(self.wordnet, key.split()[-1])
        is_animal = synset is not None and synset.lexfile == ANIMAL_LEXFILE
        return kind_of(key) or (Kind.ANIMAL if is_animal else Kind.THING)

    def _allowed(self) -> np.ndarray:
        """What may be guessed: of people, only the kind; of animals and bodies, the listed."""
        allowed = np.zeros((len(Kind), len(self.twists)), bool)
        for line in self.descriptions:
            allowed[line.kind, [self.columns[text] for text in line.attributes]] = True
        allowed[Kind.THING] = True
        allowed[Kind.PEOPLE] = [twist.kind_to_anyone for twist in self.twists]
        return allowed

    def _listed_fits(self) -> sparse.csr_array:
        listed = np.zeros((len(self.keys), len(self.twists)), np.float32)

        def note(form: str, attribute: str, fit: float) -> None:
            if (row := self.rows.get(noun_key(form))) is not None:
                column = self.columns[attribute]
                before = listed[row, column]
                listed[row, column] = min(1, max(before, fit) + (before > 0) * SECOND_MENTION)

        for line in self.descriptions:
            for topic in line.topics:
                for place, attribute in enumerate(line.attributes):
                    vagueness = FIT_STEP * place + GROUP_COST * np.log(len(line.topics))
                    note(topic, attribute, DESCRIBED_FIT - vagueness)
        for twist in self.twists:
            for sense in twist.senses:
                for place, member in enumerate(sense):
                    note(member.form, twist.text, MEMBER_FIT - FIT_STEP * place)
        return sparse.csr_array(listed)

    def _lines(self) -> sparse.csr_array:
        """Which lines of the topic lexicon each noun stands on."""
        lines = sparse.lil_array((len(self.keys), len(self.descriptions)), dtype=np.float32)
        for column, line in enumerate(self.descriptions):
            lines[self._rows_of(line.topics), column] = 1
        return lines.tocsr()

    def _rows_of(self, nouns: Iterable[str]) -> list[int]:
        return [self.rows[key] for key in map(noun_key, nouns) if key in self.rows]

    def _anyone_fits(self, listed: sparse.csr_array, rows: np.ndarray) -> np.ndarray:
        """The attributes of people in general. Each noun favours those closest to it in meaning."""
        nouns = self.encodings.words([self.keys[row] for row in rows])
        closeness = (nouns - nouns.mean(axis=0)) @ self.encodings.words(self.attributes).T
        general = listed[self._rows_of([ANYONE])].toarray()
        return general * np.minimum(ANYONE_FIT + closeness, 1)

    def _fits(
        self, spreader: Spreader, listed: sparse.csr_array, allowed: np.ndarray
    ) -> np.ndarray:
        """Every noun against every attribute, in bytes."""
        attributes, chances = spreader.spread(listed, self._lines())
        ceilings = np.where(self.is_listed, SUREST_BESIDE_LISTED, SUREST_ESTIMATE)
        fits = np.zeros(listed.shape, np.float32)
        sureness = np.sqrt(chances / np.maximum(SURE_CHANCE, chances.max(axis=1, keepdims=True)))
        np.put_along_axis(fits, attributes, sureness * ceilings[:, None], axis=1)
        people = np.flatnonzero(self.kinds == Kind.PEOPLE)
        fits[people] = np.maximum(fits[people], self._anyone_fits(listed, people))
        # Where the neighbours are all of the wrong kind, the kind's usual attributes remain.
        for kind in Kind:
            usual = listed[self.is_listed & (self.kinds == kind)].mean(axis=0)
            rows = self.kinds == kind
            fits[rows] = np.maximum(fits[rows], usual / 2) * allowed[kind]
        harmless = [twist.harmless for twist in self.twists]
        is_safe = allowed[self.kinds]
        is_safe[self.is_listed] = (self.kinds[self.is_listed] != Kind.PEOPLE)[:, None] | harmless
        is_safe[self._rows_of(read_sexes())] = allowed[Kind.PEOPLE]
        return np.rint(FIT_STEPS * np.maximum(fits, listed.toarray() * is_safe)).astype(np.uint8)

    def _senses(self, attributes: np.ndarray, vectors: np.ndarray) -> np.ndarray:
        """A noun takes an attribute in the sense whose nouns come closest to it."""
        senses = np.zeros(attributes.shape, np.uint16)
        for column, twist in enumerate(self.twists):
            rows, places = np.nonzero(attributes == column)
            nouns = vectors[rows]
            is_people = self.kinds[rows] == Kind.PEOPLE
            nearness = [
                (nouns @ vectors[members].T).max(axis=1, initial=-1)
                + is_people * (Kind.PEOPLE in self.kinds[members])
                for members in (self._rows_of(m.form for m in sense) for sense in twist.senses)
            ]
            nearness[0] += FIRST_SENSE_HEAD_START * ~is_people
            senses[rows, places] = self.sense_starts[column] + np.argmax(nearness, axis=0)
        return senses

    def _comparisons(self) -> dict[str, Any]:
        unflattering = set(map(noun_key, read_unflattering()))
        starts, found = [0], []
        for twist, first_sense in zip(self.twists, self.sense_starts, strict=False):
            for sense, members in enumerate(twist.senses, first_sense):
                for place, member in enumerate(members):
                    row = self.rows.get(noun_key(member.form))
                    if row is None or self.kinds[row] in (Kind.PEOPLE, Kind.BODY):
                        continue
                    if not is_barred_comparison(member.form):
                        words = set(map(noun_key, member.form.split()))
                        flatters = self.kinds[row] == Kind.THING and not words & unflattering
                        fit = 1 / (1 + COMPARISON_STEP * place)
                        found.append((member.form, row, sense, fit, member.wry, flatters))
            starts.append(len(found))
        forms, *arrays = zip(*found, strict=True)
        names = ("nouns", "senses", "fits", "wry", "flattering")
        return {
            "comparison_starts": np.array(starts),
            "comparison_forms": list(forms),
            **{f"comparison_{name}": np.array(a) for name, a in zip(names, arrays, strict=True)},
        }


def sense_count(wordnet: WordNet, attribute: str) -> int:
    """WordNet's count of senses for an attribute, or else for its longest word."""
    word = attribute.lower()
    if word not in wordnet.senses:
        word = max(re.findall(r"\w+", word), key=len)
    return max(1, *(len(wordnet.senses.get(form, ())) for form in (word, base_form(word))))


def _in_bytes(vectors: np.ndarray) -> np.ndarray:
    return np.rint(VECTOR_STEPS * unit(vectors)).clip(-127, 127).astype(np.int8)


def main(
    data: DataFolder,
    wordnet: WordNetFolder = DEBIAN_WORDNET,
    cache: CacheFolder = Path("build/jokes"),
) -> None:
    """Build the tables of nouns and attributes."""
    words = WordNet(wordnet)
    encodings = Encodings(Runtime(ModelOptions(threads=1)), words, cache)
    knowledge = Builder(words, encodings).build(corpus_counts(data))
    knowledge.save()
    print(
        f"{len(knowledge.noun_keys)} nouns, {knowledge.noun_listed.sum()} of them listed; "
        f"{len(knowledge.attributes)} attributes, {len(knowledge.sense_attributes)} senses, "
        f"{len(knowledge.comparison_forms)} comparisons"
    )


if __name__ == "__main__":
    typer.run(main)
