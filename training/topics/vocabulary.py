"""Build the vocabulary table: `python -m training.topics.vocabulary DATA`."""

import re
import tomllib
from collections import defaultdict
from dataclasses import dataclass
from math import log10
from pathlib import Path

import numpy as np
import typer

from models.text.inflection import regular_plural
from models.text.vocabulary import FREQUENCY_STEPS, LONGEST_ENTRY, TABLE, Trait
from training.corpora import DEBIAN_WORDNET, DataFolder, WordNetFolder, read_lines
from training.topics.meanings import BARRED, is_also_name, is_substance, traits_of
from training.wordnet import WordNet

SPELLING = re.compile(r"[a-z]+(?:['-][a-z]+)*(?: [a-z]+)?")
NEW_WORD_PER_BILLION = 3000.0
COUNT_MARKERS = ("a", "an", "another", "each", "every")
RARE_PLURAL = 0.05
MOST_COUNTED_USES = 0.17
CLOSED_CLASS_PER_BILLION = 1e6


@dataclass
class Counts:
    """Uses per billion words, of words and of pairs."""

    uses: dict[str, float]

    def __getitem__(self, phrase: str) -> float:
        return self.uses.get(phrase, 0.0)

    def is_mostly_mass(self, noun: str, plural: str) -> bool:
        """A mass noun is seldom plural and seldom follows "a"."""
        counted = sum(self[f"{marker} {noun}"] for marker in COUNT_MARKERS)
        return self[noun] > 100 and self[plural] + 2 * counted < MOST_COUNTED_USES * self[noun]


class Builder:
    """Collects the dictionary forms, then adds their inflections."""

    def __init__(self, wordnet: WordNet, counts: Counts, folder: Path) -> None:
        self.wordnet, self.counts = wordnet, counts
        written = tomllib.loads(Path(__file__).with_name("words.toml").read_text("utf-8"))
        self.chosen_plurals: dict[str, str] = written.pop("plurals")
        self.chosen_singulars = {form: noun for noun, form in self.chosen_plurals.items()}
        self.lists = {name: set(re.split(r",\s*", text.strip())) for name, text in written.items()}
        self.irregular_nouns = _read_exceptions(folder / "noun.exc")
        self.irregular_verbs = _read_exceptions(folder / "verb.exc")
        self.irregular_adjectives = _read_exceptions(folder / "adj.exc")
        self.traits: dict[str, Trait] = defaultdict(lambda: Trait(0))
        self.base: dict[str, str] = {}
        self.singular: dict[str, str] = {}
        self.plural: dict[str, str] = {}

    def build(self) -> dict[str, np.ndarray]:
        """The table's columns."""
        self._add_lemmas()
        self._apply_lists()
        # The commonest go last, and so claim any form that two words share.
        lemmas = sorted(self.traits.items(), key=lambda item: self.counts[item[0]])
        for word, traits in lemmas:
            self._inflect_verb_or_adjective(word, traits)
        for word, traits in lemmas:
            if Trait.NOUN in traits:
                self._inflect_noun(word, traits)
        self._add_counted_words()
        return self._columns()

    def _add_lemmas(self) -> None:
        for word, senses in self.wordnet.senses.items():
            if SPELLING.fullmatch(word):
                traits = traits_of(word, senses, self.wordnet)
                is_useful = self.counts[word] or (traits & BARRED and Trait.NAME not in traits)
                if " " not in word or (Trait.NOUN in traits and is_useful):
                    self.traits[word] = traits

    def _apply_lists(self) -> None:
        noun = Trait.NOUN | Trait.MOSTLY_NOUN | Trait.CONCRETE
        for name, traits in (
            ("new_count_nouns", noun),
            ("new_mass_nouns", noun),
            ("new_people", noun | Trait.PERSON),
        ):
            for word in self.lists[name]:
                self.traits[word] = self.traits[word] & ~(BARRED | Trait.NAME) | traits
                self.counts.uses[word] = max(self.counts[word], NEW_WORD_PER_BILLION)
        for name, traits in (
            ("not_people", Trait.PERSON | Trait.GROUP),
            ("not_body", Trait.BODY),
            ("not_ill", Trait.ILLNESS),
            ("not_topics", Trait.MOSTLY_NOUN | Trait.NOUN),
        ):
            for word in self.lists[name]:
                self.traits[word] &= ~traits
        for name, traits in (
            ("people", Trait.PERSON),
            ("body", Trait.BODY),
            ("ill", Trait.ILLNESS),
            ("invariable", Trait.NOUN),
        ):
            for word in self.lists[name]:
                self.traits[word] |= traits

    def _inflect_verb_or_adjective(self, word: str, traits: Trait) -> None:
        if " " in word:
            return
        if Trait.VERB in traits:
            for form in self._verb_forms(word):
                if self._may_inflect(word, form):
                    self.base[form] = word
                self.traits[form] |= Trait.VERB
        if Trait.ADJECTIVE in traits:
            stem = word.removesuffix("e")
            for form in (*self.irregular_adjectives[word], stem + "er", stem + "est"):
                if self.counts[form]:
                    self.traits[form] |= Trait.ADJECTIVE

    def _verb_forms(self, verb: str) -> list[str]:
        irregular = self.irregular_verbs[verb]
        stem = verb.removesuffix("e")
        endings = {"ing": verb if verb.endswith(("ee", "oe", "ye")) else stem, "ed": stem}
        regular = [
            start + ending
            for ending, start in endings.items()
            if not any(form.endswith(ending) for form in irregular)
            and (not irregular or ending == "ing" or self.counts[start + ending])
        ]
        third_person = verb + "es" if verb in ("do", "go") else regular_plural(verb)
        return [*irregular, *regular, third_person]

    def _may_inflect(self, verb: str, form: str) -> bool:
        """Running is run's, but "bed" is not be's, nor "evening" even's."""
        senses = self.wordnet.senses.get(form, [])
        as_itself = sum(sense.count + 0.1 for sense in senses)
        as_verb = sum(s.count + 0.1 for s in self.wordnet.senses[verb] if s.synset.pos == "v")
        is_verb_itself = any(sense.synset.pos == "v" for sense in senses)
        is_own_word = is_verb_itself or form in self.lists["own_base"] or as_itself > as_verb
        return not is_own_word

    def _inflect_noun(self, noun: str, traits: Trait) -> None:
        if noun in self.lists["invariable"]:
            self.base.pop(noun, None)
            if noun in self.lists["mass"]:
                self.traits[noun] |= Trait.MASS
            return
        plural = self._plural_of(noun)
        if self._is_mass(noun, plural, traits):
            self.traits[noun] |= Trait.MASS
        if self._is_own_word(plural, noun) or len(plural) > LONGEST_ENTRY:
            return
        if self.counts[plural] or not self.traits[noun] & (Trait.MASS | Trait.NAME):
            self.plural[noun] = plural
        variants = [form for form in self.irregular_nouns[noun] if form not in self.wordnet.senses]
        for form in (plural, *variants):
            owner = self.chosen_singulars.get(form, noun)
            if form != noun and owner == noun and form not in self.lists["invariable"]:
                self.singular[form] = self.base[form] = noun
                self.traits[form] = self.traits[form] & Trait.VERB | traits

    def _is_own_word(self, plural: str, noun: str) -> bool:
        """Whether the plural only looks like one: "gas" of "ga", "his" of "hi"."""
        if plural in self.lists["not_plurals"] or len(noun) == 1:
            return True
        is_obscure = Trait.NAME in self.traits[noun] or len(noun) < 3 or not self.counts[noun]
        is_known = plural in self.wordnet.senses or self.counts[plural] > CLOSED_CLASS_PER_BILLION
        return is_known and is_obscure and self.counts[plural] > self.counts[noun]

    def _plural_of(self, noun: str) -> str:
        if noun in self.chosen_plurals:
            return self.chosen_plurals[noun]
        before, _, head = noun.rpartition(" ")
        if before:
            return f"{before} {self._plural_of(head)}"
        if noun in self.lists["invariable"] or self._looks_plural(noun):
            return noun
        forms = [regular_plural(noun), *self.irregular_nouns[noun]]
        if noun.endswith("man") and (noun[:-3] in self.traits or self.counts[noun[:-2] + "en"]):
            forms.insert(0, noun[:-2] + "en")
        if noun.endswith(("sis", "-law")):
            forms.reverse()
        if noun.endswith(("ch", "o")):
            forms += [noun + "s", noun + "es"]
        forms = [form for form in forms if form not in self.lists["invariable"]] or [noun]
        return max(forms, key=self.counts.__getitem__)

    def _looks_plural(self, noun: str) -> bool:
        ends_so = noun.endswith("s") and not noun.endswith(("ss", "us", "is"))
        is_irregular = noun in ("men", "teeth", "dice")
        return is_irregular or (ends_so and not self.counts[noun + "es"])

    def _is_mass(self, noun: str, plural: str, traits: Trait) -> bool:
        if noun in self.lists["mass"] or noun in self.lists["new_mass_nouns"]:
            return True
        is_listed = noun in self.lists["countable"] or noun in self.lists["new_count_nouns"]
        if is_listed or traits & (Trait.PERSON | Trait.GROUP):
            return False
        if Trait.NAME in traits or noun.endswith("ing"):
            return self.counts[plural] <= RARE_PLURAL * self.counts[noun]
        head = noun.rpartition(" ")[2]
        if head != noun:
            return self._is_mass(head, self._plural_of(head), traits)
        # A verb's or a surname's uses make its plural look rare: "watch", "fox".
        is_inflated = Trait.MOSTLY_NOUN not in traits or is_also_name(noun, self.wordnet)
        if is_inflated and self.counts[plural] > RARE_PLURAL / 10 * self.counts[noun]:
            return is_substance(noun, self.wordnet) and self.counts.is_mostly_mass(noun, plural)
        if not self.counts[plural] and is_substance(noun, self.wordnet):
            return True
        return self.counts.is_mostly_mass(noun, plural)

    def _add_counted_words(self) -> None:
        """Function words and names, which WordNet lacks."""
        for word in self.counts.uses:
            if " " not in word and SPELLING.fullmatch(word):
                self.traits.setdefault(word, Trait(0))

    def _columns(self) -> dict[str, np.ndarray]:
        words = sorted(word for word in self.traits if len(word) <= LONGEST_ENTRY)
        rows = {word: row for row, word in enumerate(words)}
        plurals = {noun: form for noun, form in self.plural.items() if noun not in self.singular}

        def offsets(forms: dict[str, str]) -> np.ndarray:
            found = [rows.get(forms.get(word, word), row) - row for word, row in rows.items()]
            return np.array(found, np.int32)

        steps = [round(FREQUENCY_STEPS * log10(max(self.counts[word], 1))) for word in words]
        return {
            "words": np.array(words, f"S{LONGEST_ENTRY}"),
            "frequency": np.array(steps, np.uint8),
            "traits": np.array([self.traits[word] for word in words], np.uint16),
            "base": offsets(self.base),
            "singular": offsets(self.singular),
            "plural": offsets(plurals),
        }


def _read_exceptions(path: Path) -> dict[str, list[str]]:
    forms = defaultdict(list)
    for line in read_lines(path):
        form, *bases = line.split()
        for base in bases:
            if SPELLING.fullmatch(form) and form != base:
                forms[base].append(form)
    return forms


def _read_counts(folder: Path, wordnet: WordNet) -> Counts:
    """Every word, and the pairs that are compound nouns or show that a noun is counted."""
    _, *unigrams = (line.split("\t") for line in read_lines(folder / "unigrams.tsv.gz"))
    uses = {word: 1e9 * 10 ** float(log_p) for word, log_p, _ in unigrams}
    bigrams = read_lines(folder / "bigrams.tsv.gz")
    next(bigrams)
    for line in bigrams:
        first, second, log_p = line.split("\t")
        pair = f"{first} {second}"
        if first in COUNT_MARKERS or pair in wordnet.senses:
            uses[pair] = uses[first] * 10 ** float(log_p)
    return Counts(uses)


def main(data: DataFolder, wordnet: WordNetFolder = DEBIAN_WORDNET) -> None:
    """Write models/text/vocabulary.npz."""
    senses = WordNet(wordnet)
    counts = _read_counts(data / "jokes" / "bigrams_pocketsphinx", senses)
    columns = Builder(senses, counts, wordnet).build()
    np.savez_compressed(TABLE, allow_pickle=False, **columns)
    typer.echo(f"{len(columns['words']):,} entries, {TABLE.stat().st_size / 1e6:.2f} MB")


if __name__ == "__main__":
    typer.run(main)
