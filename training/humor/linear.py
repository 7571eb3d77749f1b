"""Trains the hashed linear models."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np
from safetensors.numpy import save_file
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from models.humor.linear import BUCKETS, buckets_of


def feature_matrix(bags: Iterable[Iterable[str]]) -> sparse.csr_array:
    """One unit-length row per bag of features, as `LinearModel` computes it."""
    rows = [buckets_of(bag) for bag in bags]
    sizes = np.array([len(row) for row in rows])
    columns, starts = np.concatenate(rows), np.concatenate([[0], sizes.cumsum()])
    return sparse.csr_array(
        (np.repeat(sizes**-0.5, sizes), columns.astype(np.int32), starts.astype(np.int32)),
        shape=(len(rows), BUCKETS),
    )


def train_linear(
    features: sparse.csr_array,
    targets: Sequence[tuple[float | None, ...]],
    output: Path,
    weights: Sequence[float] | None = None,
    inverse_penalty: float = 4,
) -> None:
    """Fit a class-balanced regression per column of `targets`, skipping unknown targets."""
    sample_weights = np.ones(len(targets)) if weights is None else np.array(weights)
    fitted = []
    for column in np.array(targets, dtype=float).T:
        known = np.flatnonzero(~np.isnan(column))
        model = LogisticRegression(C=inverse_penalty, class_weight="balanced", solver="liblinear")
        fitted.append(model.fit(features[known], column[known] >= 0.5, sample_weights[known]))
    tensors: dict[str, np.ndarray] = {
        "weights": np.stack([model.coef_[0] for model in fitted], axis=1).astype(np.float16),
        "bias": np.array([model.intercept_[0] for model in fitted], dtype=np.float32),
    }
    save_file(tensors, output)
