"""Fit `models/jokes/ranker.npz`: python -m training.jokes.ranker DATA"""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import typer
from scipy import sparse
from scipy.sparse.linalg import lsqr

from models.jokes.candidates import open_candidates, punchline
from models.jokes.factors import FEATURES, Ranker, features, offset_names
from models.jokes.knowledge import Kind, Knowledge
from models.jokes.subjects import Subjects
from models.options import ModelOptions
from models.runtime import Runtime
from training.corpora import DataFolder, read_table
from training.jokes.human_jokes import RatedJoke, read_rated

LABELS = Path(__file__).with_name("labels.tsv")
OFFSET_SHRINKAGE = {"z": 1.5, "y": 3.0, "y and z": 2.0, "x and z": 1.0}
WEIGHT_SHRINKAGE = 0.5
SET_WEIGHTS = {"wanted": 0.1, "doubt": -1.0}
"""These replace fitted weights. The labels hold few doubtful fits, which spoil any joke, and they
do not ask whether anyone would want Z."""
PET_SHARE, PET_STEP, PET_ROUNDS, CONTENDERS = 0.015, 0.02, 40, 20


@dataclass(frozen=True)
class Examples:
    """Labelled candidates: 0 is not funny, 1 somewhat funny and 2 funny."""

    topics: np.ndarray
    features: np.ndarray
    offsets: np.ndarray
    labels: np.ndarray

    def where(self, chosen: np.ndarray) -> "Examples":
        """Some of the rows."""
        return Examples(*(column[chosen] for column in vars(self).values()))


def labelled_candidates(knowledge: Knowledge, runtime: Runtime) -> Examples:
    """The model-labelled candidates that the tables still compose."""
    labels: dict[str, dict[tuple[str, str], int]] = defaultdict(dict)
    for row in read_table(LABELS):
        labels[row["topic"]][row["y"], row["z"]] = int(row["label"])
    subjects, rows = Subjects(knowledge, runtime), []
    for topic, labelled in labels.items():
        x = subjects.find(topic)
        for candidate in open_candidates(knowledge, x):
            label = labelled.pop((candidate.y, punchline(knowledge, x.form, candidate)), None)
            if label is not None:
                values = features(knowledge, x, [candidate])[0]
                rows.append((topic, values, offset_names(knowledge, x, candidate), label))
    return Examples(*map(np.array, zip(*rows, strict=True)))


def rated_examples(
    knowledge: Knowledge, runtime: Runtime, jokes: list[RatedJoke]
) -> tuple[np.ndarray, np.ndarray]:
    """Features and labels of people's ratings, both centred.

    These jokes lie outside the lexicons, so they speak only to the factors that need none.
    """
    texts = [noun for joke in jokes for noun in (joke.x, joke.y)]
    vectors = runtime.embedder().embed(texts) @ knowledge.projection
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    likeness = (vectors[::2] * vectors[1::2]).sum(axis=1)
    columns = {
        "unlike": 1 - likeness,
        "words": np.log([max(1, len(joke.z.split(" and ")[-1].split())) for joke in jokes]),
        "pair": np.array([" and " in joke.z for joke in jokes]),
    }
    values = np.column_stack([columns.get(name, np.zeros(len(jokes))) for name in FEATURES])
    labels = np.array([joke.share(3) + joke.share(4) for joke in jokes])
    return values - values.mean(axis=0), labels - labels.mean()


def fit(examples: Examples, rated: tuple[np.ndarray, np.ndarray], offsets: bool = True) -> Ranker:
    """Ridge regression over the factors and, if asked, the offsets."""
    count, mean = len(examples.labels), examples.features.mean(axis=0)
    names, columns = np.unique(examples.offsets, return_inverse=True)
    scales = np.zeros(len(names))
    scales[columns.reshape(count, -1)] = offsets / np.sqrt(list(OFFSET_SHRINKAGE.values()))
    places = (np.arange(count).repeat(len(OFFSET_SHRINKAGE)), columns.ravel())
    indicators = sparse.csr_array((scales[columns.ravel()], places))
    scale = WEIGHT_SHRINKAGE**-0.5
    design = sparse.block_array(
        [[scale * (examples.features - mean), indicators], [scale * rated[0], None]]
    )
    targets = np.append(examples.labels - examples.labels.mean(), rated[1])
    solution = lsqr(design, targets, damp=1)[0]
    weights = scale * solution[: len(FEATURES)]
    learnt = (scales * solution[len(FEATURES) :]).round(3)
    return Ranker(
        weights,
        bias=float(examples.labels.mean() - mean @ weights),
        offsets=dict(zip(names.tolist(), learnt.tolist(), strict=True)),
    )


def rein_in_pets(ranker: Ranker, knowledge: Knowledge, subjects: Subjects) -> None:
    """Lower the offset of every Y and Z that would lead for too many topics."""
    listed = knowledge.noun_listed
    rng = np.random.default_rng(0)
    rows = [
        *rng.choice(np.flatnonzero(listed), 900),
        *np.flatnonzero(~listed)[:1500:5],
        *np.flatnonzero(~listed & (knowledge.noun_kinds == Kind.PEOPLE))[:200],
    ]
    scores, names = [], []
    for row in rows:
        x = subjects.find(knowledge.noun_keys[row])
        candidates = open_candidates(knowledge, x)
        scored = ranker.scores(knowledge, x, candidates)
        if len(best := np.argsort(-scored)[:CONTENDERS]) == CONTENDERS:
            scores.append(scored[best])
            names.append([offset_names(knowledge, x, candidates[index])[:2] for index in best])
    distinct, ids = np.unique(names, return_inverse=True)
    ids, cuts = ids.reshape(np.shape(names)), np.zeros(len(distinct))
    for _ in range(PET_ROUNDS):
        leaders = ids[np.arange(len(ids)), (scores - cuts[ids].sum(axis=2)).argmax(axis=1)]
        cuts += PET_STEP * (
            np.bincount(leaders.ravel(), minlength=len(cuts)) > PET_SHARE * len(ids)
        )
    for name, cut in zip(distinct[cuts > 0].tolist(), cuts[cuts > 0].tolist(), strict=True):
        ranker.offsets[name] = ranker.offsets.get(name, 0) - cut


def main(data: DataFolder) -> None:
    """Fit the factors' weights to the model-written labels and to JokeJudger's ratings."""
    knowledge, runtime = Knowledge.load(), Runtime(ModelOptions(threads=1))
    examples = labelled_candidates(knowledge, runtime)
    ranker = fit(examples, rated_examples(knowledge, runtime, read_rated(data)[0]))
    ranker.weights[[FEATURES.index(name) for name in SET_WEIGHTS]] = list(SET_WEIGHTS.values())
    rein_in_pets(ranker, knowledge, Subjects(knowledge, runtime))
    ranker.save()
    print(f"{len(examples.labels)} labelled candidates")
    print(*(f"{name} {w:+.2f}" for name, w in zip(FEATURES, ranker.weights, strict=True)), sep=", ")


if __name__ == "__main__":
    typer.run(main)
