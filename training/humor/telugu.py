"""Trains the Telugu reader, and fits its scale and cuts on messages that it did not train on."""

import json

import numpy as np
import typer
from safetensors.numpy import save_file
from scipy import sparse
from scipy.optimize import minimize
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score, roc_auc_score

from models.humor.telugu import CUTS, MIXES, WEIGHTS, funny_probability, may_tag
from models.results import Sensitivity
from training.corpora import DataFolder
from training.humor.telugu_examples import FOLDS, Examples, gather

HUMOR_OUTPUTS = 4
CROSS_VALIDATED = ("printed", "story", "chat", "grave")
FALSE_TAG_RATES: dict[Sensitivity, float] = {"low": 0.002, "normal": 0.007, "high": 0.015}
JOKES_LOST_AS_HURTFUL = 0.02
CHAT_TAKEN_AS_GRAVE = 0.003
INVERSE_PENALTY = 12


def fit_weighted(features: sparse.csr_array, labels: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """A class-balanced regression's coefficients, then its intercept.

    Each feature is scaled by its naive-Bayes log ratio, so that telling ones are penalised less.
    """
    present = features.sign().T
    inside, outside = present @ labels, present @ ~labels
    prior = inside.sum() / (inside + outside).sum()
    scales = np.abs(np.log((inside / prior + 2) / (outside / (1 - prior) + 2))) ** 0.5
    model = LogisticRegression(
        C=INVERSE_PENALTY,
        class_weight="balanced",
        solver="liblinear",
        dual=True,
        tol=0.5,
        random_state=0,
    ).fit(features @ sparse.diags_array(scales), labels, weights)
    return np.append(model.coef_[0] * scales, model.intercept_)


def logits_of(features: sparse.csr_array, fitted: np.ndarray) -> np.ndarray:
    """Apply what `fit_weighted` returns."""
    return features @ fitted[:-1] + fitted[-1]


def tasks(examples: Examples) -> dict[str, tuple[np.ndarray, np.ndarray]]:
    """For each output, its targets and how much each row counts.

    One regression for all the kinds of plain text does badly on each: a word that marks a joke
    among fables marks nothing among chat.
    """
    magazine, thread, comment = map(examples.among, ("magazine", "thread", "comment"))
    joke = examples.funny == 1
    parts = 0.5 * examples.among("cropped story") + 0.3 * examples.among("set-up")
    grief, lookalike = examples.among("wry grief"), examples.among("lookalike")
    # Only what scores as a joke can get a wrong laugh, so grief must differ from jokes above all.
    rivals = thread * (0.4 + 3 * joke) + 0.15 * comment + 0.3 * (magazine & joke)
    return {
        "printed": (magazine, magazine | thread | comment),
        "story": (examples.funny, magazine + parts),
        "chat": (examples.funny, thread + lookalike + 3 * grief),
        "comment": (examples.funny, (thread | lookalike) & joke | comment),
        "hurtful": (examples.hurtful, thread | comment | magazine & joke),
        "grave": (examples.grave, rivals + 3 * lookalike + 5 * grief),
    }


def train(examples: Examples) -> tuple[np.ndarray, np.ndarray]:
    """Weights and logits, a column per output. The logits of rows in a fold are cross-validated."""
    columns, logits = [], []
    for name, (targets, counted) in tasks(examples).items():
        features = examples.features(MIXES[name])
        weights = np.where(np.isnan(targets), 0.0, counted)
        held_out = [examples.folds == fold for fold in range(FOLDS) if name in CROSS_VALIDATED]
        whole, *partial = (
            fit_weighted(features[rows], targets[rows] == 1, weights[rows])
            for rows in (weights > 0, *((weights > 0) & ~fold for fold in held_out))
        )
        columns.append(whole)
        logits.append(logits_of(features, whole))
        for fold, fitted in zip(held_out, partial, strict=True):
            logits[-1][fold] = logits_of(features[fold], fitted)
    return np.array(columns).T, np.array(logits).T


def fit_scale(examples: Examples, logits: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """A scale and a shift for each output: humor becomes a probability, and the guards cut at 0."""
    joke, plain = examples.funny == 1, examples.funny == 0
    magazine, thread = examples.among("magazine"), examples.among("tuning thread")
    comment = examples.among("tuning comment")
    # The threads' two classes weigh about alike. The magazine's keep half of their imbalance.
    kinds = [(thread & joke, 1.5), (thread & plain, 1), (comment, 3)]
    kinds += [(magazine & joke, 0.8), (magazine & plain, 2)]
    weights = sum(share * rows / rows.sum() for rows, share in kinds)

    def loss(fitted: np.ndarray) -> float:
        scale, shift = fitted.reshape(2, -1)
        funny = funny_probability(logits[:, :HUMOR_OUTPUTS] * scale + shift)
        return float(-weights @ np.log(np.where(joke, funny, 1 - funny) + 1e-9))

    scale, shift = minimize(loss, np.repeat([1.0, 0.0], HUMOR_OUTPUTS)).x.reshape(2, -1)
    hurtful, grave = logits[:, HUMOR_OUTPUTS:].T
    cuts = [
        np.quantile(hurtful[thread & joke], 1 - JOKES_LOST_AS_HURTFUL),
        np.quantile(grave[comment | thread & (examples.grave == 0)], 1 - CHAT_TAKEN_AS_GRAVE),
    ]
    return np.append(scale, [1, 1]), np.append(shift, np.negative(cuts))


def save(examples: Examples, columns: np.ndarray, logits: np.ndarray) -> None:
    """Calibrate, write both files, and print the cross-validated figures."""
    scale, shift = fit_scale(examples, logits)
    tensors = {
        "weights": np.ascontiguousarray(columns[:-1] * scale, dtype=np.float16),
        "bias": (columns[-1] * scale + shift).astype(np.float32),
    }
    save_file(tensors, WEIGHTS)
    logits = logits * scale + shift
    scores = funny_probability(logits)
    comments = [
        scores[row] * may_tag(examples.words[row], logits[row])
        for row in np.flatnonzero(examples.among("tuning comment"))
    ]
    cuts = {name: max(0.5, np.quantile(comments, 1 - p)) for name, p in FALSE_TAG_RATES.items()}
    CUTS.write_text(json.dumps(cuts, indent=2) + "\n", encoding="utf-8")
    pages = examples.among("magazine")
    print(
        f"Cross-validated by page: F1 {f1_score(examples.funny[pages], scores[pages] >= 0.5):.3f}, "
        f"AUC {roc_auc_score(examples.funny[pages], scores[pages]):.3f}"
    )


def main(data: DataFolder) -> None:
    """Train and calibrate."""
    examples = gather(data)
    save(examples, *train(examples))


if __name__ == "__main__":
    typer.run(main)
