"""Write `models/topics/sorts.npz`: each WordNet noun's sort, and a classifier for other names."""

import random
import re
from collections import defaultdict
from pathlib import Path

import numpy as np
import typer

from models.options import ModelOptions
from models.runtime import Runtime
from models.safety.insults import given_names
from models.topics.precedence import everyday_words
from models.topics.sorts import TABLES, noun_hash, sorts
from models.topics.things import plain_words, read_things
from training.corpora import DEBIAN_WORDNET, WordNetFolder
from training.wordnet import Synset, WordNet

EXAMPLES = Path(__file__).with_name("sort_examples.txt")
MOST_FROM_WORDNET = 250
PENALTY = 1e-4
STEPS = 300
FOLDS = 5
_NEVER_GUESSED = ("grave", "barred", "job", "object")
_LANGUAGE = re.compile(r"^(?:the|an?) [\w -]*language\b")
_PEOPLE = 18
"""WordNet's lexicographer file."""
_PERSON_FRAMES = ("films", "highlights", "innings", "routines", "books", "novels", "videos")


def dictionary_sorts(net: WordNet) -> dict[str, str]:
    """Each noun whose usual meaning lies under a sort's roots, with the nearest such sort."""
    roots: dict[Synset, str] = {}
    for sort in sorts().values():
        for root in sort.wordnet:
            word, _, rank = root.partition("#")
            [sense] = (
                sense
                for sense in net.senses[word]
                if sense.synset.pos == "n" and sense.rank == int(rank or 1)
            )
            roots[sense.synset] = sort.name
    found = {}
    for noun, senses in net.senses.items():
        spoken = (sense for sense in senses if _LANGUAGE.search(sense.synset.definition))
        usual = (
            next(spoken, senses[0]).synset
            if noun not in senses[0].synset.words
            else senses[0].synset
        )
        level = [usual] if usual.pos == "n" else []
        is_proper = bool(level) and noun not in level[0].words
        while level and not (names := [roots[each] for each in level if each in roots]):
            level = [up for each in level for link in ("@", "@i") for up in net.linked(each, link)]
        if level and names[0] == "someone" and is_proper and not net.linked(usual, "@i"):
            found[noun] = "barred"  # A member of a people or a party.
        elif level and names[0] == "grave" and usual.lexfile == _PEOPLE and not is_proper:
            continue  # A buccaneer is nobody's bad news.
        elif level and _suits(names[0], is_proper):
            found[noun] = names[0]
    return found


def _suits(name: str, is_proper: bool) -> bool:
    """ "Plateau" is no title, and Rolodex is no common noun."""
    is_named = name in ("town", "place", "someone", "festival", "language")
    return (
        name in ("grave", "barred") or is_proper == is_named or name in ("dish", "drink", "animal")
    )


def examples(nouns: dict[str, str]) -> dict[str, str]:
    """Names with their sorts: listed things, model-written examples, and some of WordNet's."""
    by_sort = defaultdict(list)
    for noun, name in nouns.items():
        by_sort[name].append(noun)
    rng = random.Random(0)
    found: dict[str, str] = {}
    for name, words in by_sort.items():
        found |= dict.fromkeys(rng.sample(words, min(len(words), MOST_FROM_WORDNET)), name)
    found |= dict.fromkeys(given_names(), "someone")
    of_kind = {kind: sort for sort in sorts().values() for kind in sort.kinds}
    for thing, spellings in read_things():
        sort, (*opening, last) = of_kind.get(thing.kind), thing.form.split()
        if opening and last in _PERSON_FRAMES and not thing.form.islower():
            found[" ".join(plain_words(" ".join(opening)))] = "someone"
        elif sort and thing.details and (sort.is_title != thing.form.islower() or sort.takes_my):
            is_framed = opening and last.islower() and sort.is_title
            found[" ".join(plain_words(" ".join(opening) if is_framed else spellings[0]))] = (
                sort.name
            )
    found |= written_examples()
    return {name: sort for name, sort in found.items() if sort not in _NEVER_GUESSED}


def written_examples() -> dict[str, str]:
    lines = (line.split(": ") for line in EXAMPLES.read_text(encoding="utf-8").splitlines()[1:])
    return {name: sort for sort, names in lines for name in names.split(", ")}


def fitted(vectors: np.ndarray, labels: np.ndarray, classes: int) -> tuple[np.ndarray, np.ndarray]:
    """Softmax regression. Small classes are weighted up, by the root of their shortfall."""
    targets = np.eye(classes, dtype=np.float32)[labels]
    shares = targets @ (1 / np.sqrt(np.maximum(targets.sum(axis=0), 1)))
    inputs = np.column_stack([vectors, np.full(len(vectors), 0.3)]).astype(np.float32)
    weights = np.zeros((inputs.shape[1], classes), np.float32)
    speed = np.zeros_like(weights)
    for _ in range(STEPS):
        odds = np.exp(inputs @ weights)
        errors = (odds / odds.sum(axis=1, keepdims=True) - targets) * shares[:, None]
        speed = 0.95 * speed - 10 * (inputs.T @ errors / shares.sum() + PENALTY * weights)
        weights += speed
    return weights[:-1], 0.3 * weights[-1]


def report(vectors: np.ndarray, labels: np.ndarray, classes: int) -> None:
    """Print the cross-validated share that passes each cut, and how much of that is right."""
    folds, chances = np.arange(len(labels)) % FOLDS, np.zeros((len(labels), classes))
    for fold in range(FOLDS):
        weights, biases = fitted(vectors[folds != fold], labels[folds != fold], classes)
        odds = np.exp(vectors[folds == fold] @ weights + biases)
        chances[folds == fold] = odds / odds.sum(axis=1, keepdims=True)
    for cut in (0, 0.3, 0.4, 0.5, 0.6, 0.7):
        is_sure = chances.max(axis=1) >= cut
        right = (chances.argmax(axis=1) == labels)[is_sure].mean()
        print(f"Cut {cut}: {is_sure.mean():.0%} of {len(labels):,} pass, {right:.0%} are right.")


def main(wordnet: WordNetFolder = DEBIAN_WORDNET) -> None:
    nouns = dictionary_sorts(WordNet(wordnet))
    known = examples(nouns)
    names, classes = list(sorts()), sorted(set(known.values()))
    vectors = Runtime(ModelOptions(threads=1)).embedder().embed(list(known))
    labels = np.array([classes.index(name) for name in known.values()])
    report(vectors, labels, len(classes))
    weights, biases = fitted(vectors, labels, len(classes))
    nouns |= {
        name: sort for name, sort in written_examples().items() if name not in everyday_words()
    }
    hashed = sorted({noun_hash(noun): names.index(name) for noun, name in nouns.items()}.items())
    np.savez_compressed(
        TABLES,
        names=np.array(names),
        nouns=np.array([key for key, _ in hashed], np.uint32),
        noun_sorts=np.array([row for _, row in hashed], np.uint8),
        classes=np.array(classes),
        weights=weights.astype(np.float16),
        biases=biases,
    )


if __name__ == "__main__":
    typer.run(main)
