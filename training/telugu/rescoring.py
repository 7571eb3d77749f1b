"""Learns how much to trust each kind of evidence about a reading."""

from collections.abc import Sequence

import numpy as np
import typer
from scipy.optimize import minimize

from models.telugu.script import to_sounds
from models.telugu.speller import Speller
from training.telugu.sources import Pair

CONTEXT_WEIGHTS = (0.0, 0.25, 0.5, 0.75, 1.0, 1.5)
WEIGHT_DECAY = 0.1


def fit_weights(speller: Speller, lone: Sequence[Pair], running: Sequence[Pair]) -> np.ndarray:
    """Maximize the probability of the right reading, for lone words and words of running text."""
    tables, answers, is_lone = [], [], []
    for place, (latin, telugu) in enumerate([*lone, *dict.fromkeys(running)]):
        readings, features = speller.features(latin)
        if to_sounds(telugu) in readings:
            tables.append(features)
            answers.append(readings.index(to_sounds(telugu)))
            is_lone.append(place < len(lone))
    rows, sizes = np.concatenate(tables), [len(table) for table in tables]
    starts = np.cumsum([0, *sizes[:-1]])
    right = starts + answers

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        scores = rows @ weights
        log_shares = scores - np.repeat(np.logaddexp.reduceat(scores, starts), sizes)
        slope = np.exp(log_shares) @ rows - rows[right].sum(axis=0)
        penalty = WEIGHT_DECAY * weights
        return penalty @ weights - log_shares[right].sum(), slope + 2 * penalty

    weights: np.ndarray = minimize(loss, np.zeros(rows.shape[1]), jac=True, method="L-BFGS-B").x
    scores = rows @ weights
    wins = (scores[right] == np.maximum.reduceat(scores, starts))[is_lone]
    typer.echo(
        f"Tuning words: {len(wins) / len(lone):.1%} in the beam, {wins.sum() / len(lone):.1%} first"
    )
    return weights


def fit_context_weight(speller: Speller, sentences: Sequence[Sequence[Pair]]) -> float:
    """The weight of neighbouring words that gets the most words right."""
    choices = [[speller.choices(latin) for latin, _ in sentence] for sentence in sentences]
    expected = [to_sounds(telugu) for sentence in sentences for _, telugu in sentence]
    accuracy = {}
    for weight in CONTEXT_WEIGHTS:
        spelt = [word for sentence in choices for word in speller.best_path(sentence, weight)]
        accuracy[weight] = np.mean(
            [to_sounds(a) == b for a, b in zip(spelt, expected, strict=True)]
        )
    typer.echo("Tuning sentences: " + ", ".join(f"{a:.1%} at {w}" for w, a in accuracy.items()))
    return max(accuracy, key=accuracy.__getitem__)
