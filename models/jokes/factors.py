"""Score candidates as a weighted sum of factors, the published model's four among them."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from models.jokes.candidates import Candidate, Link
from models.jokes.knowledge import VECTOR_STEPS, Knowledge
from models.jokes.subjects import Subject

RANKER = Path(__file__).with_name("ranker.npz")
DOUBTFUL_FIT = 0.6

FACTORS = {
    # Petrović and Matthews' assumptions.
    "Z describes both nouns": ("x_fit", "y_fit", "weaker_fit", "doubt"),
    "Z is uncommon": ("rarity",),
    "Z has many senses": ("senses",),
    "X and Y are unlike": ("unlike",),
    # What they left out.
    "Z changes meaning": ("puns",),
    "Z is wanted of X and wry of Y": ("wanted", "wry"),
    "The punchline is rich": ("words", "pair", "opener_fit", "opener_crosses", "opener_overlap"),
}
FEATURES = tuple(feature for features in FACTORS.values() for feature in features)


def features(knowledge: Knowledge, x: Subject, candidates: Sequence[Candidate]) -> np.ndarray:
    """One row per candidate, one column per name in `FEATURES`."""
    punch = _columns([candidate.punch for candidate in candidates])
    opener = _columns([candidate.opener or candidate.punch for candidate in candidates])
    pair = np.array([candidate.opener is not None for candidate in candidates])
    likeness = np.stack([candidate.y_vector for candidate in candidates]) @ x.vector
    weaker_fit = np.minimum(punch.x_fit, punch.y_fit)
    crosses = punch.x_sense != punch.y_sense
    attribute_vectors = knowledge.attribute_vectors[[opener.attribute, punch.attribute]]
    overlap = np.prod(attribute_vectors / VECTOR_STEPS, axis=0).sum(axis=1)
    columns = {
        "x_fit": punch.x_fit,
        "y_fit": punch.y_fit,
        "weaker_fit": weaker_fit,
        "doubt": np.maximum(0, DOUBTFUL_FIT - weaker_fit),
        "rarity": knowledge.attribute_rarity[punch.attribute],
        "senses": knowledge.attribute_senses[punch.attribute],
        "unlike": 1 - likeness,
        "puns": crosses & knowledge.attribute_puns[punch.attribute],
        "wanted": knowledge.sense_wanted[punch.x_sense],
        "wry": crosses & punch.wry,
        "words": np.log([len(knowledge.attributes[c.punch.attribute].split()) for c in candidates]),
        "pair": pair,
        "opener_fit": pair * (opener.x_fit * opener.y_fit - 1),
        "opener_crosses": pair & (opener.x_sense != opener.y_sense),
        "opener_overlap": pair * overlap,
    }
    return np.column_stack([columns[name] for name in FEATURES])


def _columns(links: list[Link]) -> np.recarray:
    return np.rec.fromrecords(links, formats=None, names=Link._fields)


def offset_names(knowledge: Knowledge, x: Subject, candidate: Candidate) -> tuple[str, ...]:
    """What a candidate has learnt offsets for: its Z, its Y, and Z with each noun."""
    z = knowledge.attributes[candidate.punch.attribute]
    return f"z {z}", f"y {candidate.y}", f"y {candidate.y}: {z}", f"x {x.form}: {z}"


@dataclass(frozen=True)
class Ranker:
    """Predicts funniness, from 0 (not funny) to 2 (funny). `training.jokes.ranker` fits it."""

    weights: np.ndarray
    bias: float
    offsets: dict[str, float]

    @classmethod
    def load(cls, path: Path = RANKER) -> "Ranker":
        """Read the weights."""
        with np.load(path) as file:
            names = file["names"].item().decode().split("\n")
            offsets = dict(zip(names, file["offsets"].tolist(), strict=True))
            return cls(file["weights"], float(file["bias"]), offsets)

    def save(self, path: Path = RANKER) -> None:
        """Write the weights."""
        names, offsets = "\n".join(self.offsets).encode(), list(self.offsets.values())
        np.savez(path, weights=self.weights, bias=self.bias, names=names, offsets=offsets)

    def scores(
        self, knowledge: Knowledge, x: Subject, candidates: Sequence[Candidate]
    ) -> np.ndarray:
        """One score per candidate."""
        offsets = [
            sum(self.offsets.get(name, 0) for name in offset_names(knowledge, x, candidate))
            for candidate in candidates
        ]
        return features(knowledge, x, candidates) @ self.weights + self.bias + offsets
