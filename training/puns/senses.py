"""Derives senses for words outside the written lexicon, and embeds the written senses."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
import typer

from models.options import ModelOptions
from models.puns.associations import quantize
from models.puns.lexicon import FOLDER, written_lexicon
from models.puns.planner import SENSE_VECTORS
from models.runtime import Runtime
from models.safety import is_offensive
from models.text.inflection import frequency
from training.corpora import DEBIAN_WORDNET, DataFolder, WordNetFolder, open_text, read_table
from training.puns.associations import common_words
from training.puns.keywords import STOP_WORDS
from training.wordnet import Sense, WordNet

WORDS = 14_000
PHRASES_PER_WORD = 8
MOST_ALIKE = 0.35
"""Two definitions with a higher cosine are shades of one meaning."""


class Vectors:
    """Embeds a known set of texts in one go."""

    def __init__(self, runtime: Runtime, texts: Iterable[str]) -> None:
        self._rows = {text: row for row, text in enumerate(dict.fromkeys(texts))}
        self._matrix = runtime.embedder().embed(list(self._rows))

    def of(self, texts: Iterable[str]) -> np.ndarray:
        """One row per text."""
        return self._matrix[[self._rows[text] for text in texts]]


def label(wordnet: WordNet, word: str, sense: Sense) -> str:
    """Synonyms and broader words, since WordNet's glosses are not shipped."""
    synsets = [sense.synset, *wordnet.linked(sense.synset, "@"), *wordnet.linked(sense.synset, "&")]
    names = [name for synset in synsets for name in synset.words[:3] if word not in name.lower()]
    return ", ".join(list(dict.fromkeys(names))[:3])


def gloss(sense: Sense) -> str:
    """The start of the definition, which says most of it."""
    return sense.synset.definition[:80]


def everyday_senses(wordnet: WordNet, word: str) -> list[Sense]:
    """The first few senses that are clean and are not names."""
    return [
        sense
        for sense in wordnet.senses[word][:4]
        if word in sense.synset.words
        and label(wordnet, word, sense)
        and not is_offensive(f"{label(wordnet, word, sense)} {sense.synset.definition}")
    ]


def set_phrases(data: Path, wordnet: WordNet, words: set[str]) -> dict[str, list[str]]:
    """Each word's idioms, then its tightest bigrams, with WordNet's collocations favoured."""
    scored = defaultdict(list)
    for row in read_table(data / "puns/idioms/idioms.tsv"):
        if re.fullmatch(r"[a-z']+( [a-z']+){1,4}", idiom := row["phrase"].lower()):
            for word in words.intersection(idiom.split()):
                scored[word].append((20.0, idiom))
    for row in read_table(data / "jokes/bigrams_pocketsphinx/bigrams.tsv.gz"):
        pair = (row["w1"], row["w2"])
        if words.isdisjoint(pair) or not all(w in wordnet.senses and len(w) > 2 for w in pair):
            continue
        if STOP_WORDS.isdisjoint(pair):
            phrase, given_first = " ".join(pair), float(row["log10_p_w2_given_w1"])
            # The mean of the pair's log frequency and its pointwise mutual information.
            tightness = given_first + (frequency(pair[0]) - frequency(pair[1]) + 9) / 2
            for word in words.intersection(pair):
                scored[word].append((tightness + (phrase in wordnet.senses), phrase))
    return {
        word: [
            p for _, p in sorted(set(found), reverse=True)[:PHRASES_PER_WORD] if not is_offensive(p)
        ]
        for word, found in scored.items()
    }


def homonym_clusters(data: Path) -> dict[str, int]:
    """ChainNet's cluster number for each sense key."""
    with open_text(data / "puns/chainnet/chainnet_homonymy.json.gz") as file:
        entries = json.load(file)["content"]
    return {key: n for entry in entries for n, keys in enumerate(entry["clusters"]) for key in keys}


def distinct_pair(
    senses: Sequence[Sense], vectors: Vectors, clusters: dict[str, int]
) -> list[Sense]:
    """The main sense and the one least like it, homonyms first; nothing if all are alike."""
    main, *others = senses
    cosines = vectors.of(map(gloss, others)) @ vectors.of([gloss(main)])[0]
    for index, other in enumerate(others):
        is_homonym = {main.key, other.key} <= clusters.keys() and (
            clusters[main.key] != clusters[other.key]
        )
        cosines[index] += 0.03 * index - 0.2 * is_homonym - 0.05 * (other.count > 0)
    return [main, others[cosines.argmin()]] if cosines.min() < MOST_ALIKE else []


def main(data: DataFolder, wordnet_folder: WordNetFolder = DEBIAN_WORDNET) -> None:
    """Write the sense vectors and the derived lexicon."""
    runtime, wordnet, written = Runtime(ModelOptions()), WordNet(wordnet_folder), written_lexicon()
    known = [written[row] for row in range(len(written))]
    np.save(SENSE_VECTORS, quantize(runtime.embedder().embed([s.description for s in known])))

    candidates = {
        word: senses
        for word in common_words(wordnet, WORDS)
        if word not in written.words and len(senses := everyday_senses(wordnet, word)) > 1
    }
    glosses = Vectors(runtime, (gloss(s) for senses in candidates.values() for s in senses))
    clusters = homonym_clusters(data)
    pairs = {w: p for w, s in candidates.items() if (p := distinct_pair(s, glosses, clusters))}
    phrases = set_phrases(data, wordnet, set(pairs))
    subjects = sorted({subject for sense in known for subject in sense.subjects})
    vectors = Vectors(runtime, [*subjects, *(p for found in phrases.values() for p in found)])
    subject_vectors = vectors.of(subjects)

    lines = []
    for word, pair in sorted(pairs.items()):
        meanings, own = glosses.of(map(gloss, pair)), phrases.get(word, [])
        nearer_sense = (vectors.of(own) @ meanings.T).argmax(axis=1)
        for index, sense in enumerate(pair):
            nearest = np.argsort(subject_vectors @ (0.3 * meanings[1 - index] - meanings[index]))
            actors = [subjects[row] for row in nearest[:8] if word not in subjects[row]][:3]
            angles = [f">{p}" for p, side in zip(own, nearer_sense, strict=True) if side == index]
            fields = [word, label(wordnet, word, sense), ", ".join(actors), ";".join(angles[:3])]
            lines.append("|".join(fields) + "\n")
    (FOLDER / "derived.txt").write_text("".join(lines), encoding="utf-8")


if __name__ == "__main__":
    typer.run(main)
