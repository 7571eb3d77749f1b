"""LOL-likelihood, ROFL and each factor's worth: python -m evaluation.jokes.ablation DATA"""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np
import typer
from scipy.special import softmax

from evaluation.jokes.samples import shipped_maker
from models.jokes.candidates import Candidate, Link
from models.jokes.factors import FACTORS, FEATURES, Ranker
from models.jokes.knowledge import FIT_STEPS, noun_key
from models.jokes.maker import JokeMaker
from models.options import ModelOptions
from models.results import Refused
from models.runtime import Runtime
from models.text.inflection import singular
from training.corpora import DEBIAN_WORDNET, DataFolder, WordNetFolder
from training.jokes.counts import corpus_counts
from training.jokes.human_jokes import RatedJoke, read_rated
from training.jokes.published import PublishedModel
from training.jokes.ranker import Examples, fit, labelled_candidates, rated_examples
from training.wordnet import WordNet

FOLDS = 5
SENSES_WEIGHT = 0.1
PUBLISHED_VARIANTS: dict[str, dict[str, int]] = {
    "as printed": {},
    "times senses(z)": {"ambiguity": 1},
    "without senses": {"ambiguity": 0},
    "without 1/f(z)": {"rarity": 0},
    "without 1/sim(x,y)": {"unlikeness": 0},
}
Placing = tuple[np.ndarray, np.ndarray]
"""The probabilities of all (Y, Z) for a joke's X, and which of them is the joke."""


def likelihood(placings: Iterable[Placing | None]) -> str:
    """Mean log-probability of the human jokes among the candidates, and mean relative rank."""
    found = [(all_, all_[it].max()) for all_, it in filter(None, placings) if it.any()]
    lol = np.mean([np.log(chance) for _, chance in found])
    uniform = np.mean([-np.log(len(all_)) for all_, _ in found])
    rofl = np.mean([(all_ >= chance).mean() for all_, chance in found])
    return f"n={len(found)}, LOL-likelihood {lol:.2f} (uniform {uniform:.2f}), ROFL {rofl:.3f}"


def place_published(model: PublishedModel, joke: RatedJoke, **exponents: int) -> Placing | None:
    """None where the counts lack one of the words."""
    y, z = model.rows.get(singular(joke.y.lower())), model.columns.get(joke.z.lower())
    if y is None or z is None:
        return None
    chances = model.distribution(joke.x.lower(), **exponents)
    return None if chances is None else (chances.data, (chances.row == y) & (chances.col == z))


def place_shipped(maker: JokeMaker, joke: RatedJoke) -> Placing | None:
    """As for "X vs Y", with every noun in the table as a possible Y."""
    knowledge = maker.knowledge
    y = knowledge.rows.get(noun_key(joke.y))
    if y is None or joke.z.lower() not in knowledge.attributes:
        return None
    try:
        x = maker.subjects.widened(maker.subjects.find(joke.x.lower()))
    except Refused:
        return None
    of_x = dict(zip(knowledge.sense_attributes[x.senses].tolist(), range(len(x.fits)), strict=True))
    attributes = knowledge.sense_attributes[knowledge.noun_senses]
    is_y = knowledge.noun_listed | np.isin(np.arange(len(attributes)), knowledge.comparison_nouns)
    shared = np.isin(attributes, list(of_x)) & (knowledge.noun_fits > 0) & is_y[:, None]
    rows, places = np.nonzero(shared)
    is_joke = (rows == y) & (attributes[shared] == knowledge.attributes.index(joke.z.lower()))
    if not is_joke.any():
        return None
    wry = knowledge.comparison_wry
    wry_pairs = set(
        zip(knowledge.comparison_nouns[wry], knowledge.comparison_senses[wry], strict=True)
    )
    candidates = []
    for row, place, vector in zip(rows, places, knowledge.vectors(rows), strict=True):
        z, sense = attributes[row, place], knowledge.noun_senses[row, place]
        y_fit, at = knowledge.noun_fits[row, place] / FIT_STEPS, of_x[z]
        link = Link(z, x.senses[at], x.fits[at], sense, y_fit, (row, sense) in wry_pairs)
        candidates.append(Candidate(knowledge.noun_forms[row], vector, link))
    return softmax(maker.ranker.scores(knowledge, x, candidates)), is_joke


def cross_validated(
    examples: Examples, rated: tuple[np.ndarray, np.ndarray], offsets: bool = False
) -> np.ndarray:
    """Each labelled candidate's score from a ranker that saw no label of its topic."""
    folds = np.unique(examples.topics, return_inverse=True)[1] % FOLDS
    scores = np.zeros(len(folds))
    for fold in range(FOLDS):
        ranker = fit(examples.where(folds != fold), rated, offsets)
        scores[folds == fold] = _scores(ranker, examples.where(folds == fold))
    return scores


def _scores(ranker: Ranker, examples: Examples) -> np.ndarray:
    offsets = [sum(ranker.offsets.get(name, 0) for name in row) for row in examples.offsets]
    return examples.features @ ranker.weights + ranker.bias + offsets


def main(data: DataFolder, wordnet: WordNetFolder = DEBIAN_WORDNET) -> None:
    """Place the human jokes under both models, then take out each factor in turn."""
    maker, published = shipped_maker(), PublishedModel(corpus_counts(data), WordNet(wordnet))
    for_training, kept_back = read_rated(data)
    human = [joke for joke in for_training + kept_back if joke.by_a_person]
    print(f"{len(human)} human jokes")
    for name, exponents in PUBLISHED_VARIANTS.items():
        placings = (place_published(published, joke, **exponents) for joke in human)
        print(f"published, {name}: {likelihood(placings)}")
    print(f"shipped: {likelihood(place_shipped(maker, joke) for joke in human)}")

    runtime = Runtime(ModelOptions(threads=1))
    examples = labelled_candidates(maker.knowledge, runtime)
    rated = rated_examples(maker.knowledge, runtime, for_training)
    variants = {
        "all factors and offsets": cross_validated(examples, rated, offsets=True),
        "all factors": cross_validated(examples, rated),
    }
    for factor, names in FACTORS.items():
        kept = ~np.isin(FEATURES, names)
        without = replace(examples, features=examples.features * kept)
        variants[f"without: {factor}"] = cross_validated(without, (rated[0] * kept, rated[1]))
    senses = SENSES_WEIGHT * examples.features[:, FEATURES.index("senses")]
    variants["more senses rewarded"] = variants["without: Z has many senses"] + senses
    variants["fewer senses rewarded"] = variants["without: Z has many senses"] - senses
    for name, scores in variants.items():
        print(
            f"{name}: correlation with the labels {np.corrcoef(scores, examples.labels)[0, 1]:.3f}"
        )


if __name__ == "__main__":
    typer.run(main)
