"""Fits the linear second opinion of `models/humor/votes.py`."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array, diags_array
from sklearn.linear_model import LogisticRegression

from models.humor.inputs import OUTPUTS
from models.humor.votes import BUCKETS, FILE_NAME, SHARES, buckets_of, words_of
from models.pack import Pack
from training.reader.network import Example

INVERSE_PENALTY = 8


def write_votes(pack: Pack, examples: Sequence[Example]) -> None:
    """Logistic regression on TF-IDF, with each run's rarity folded into its weights."""
    rows = [[bucket for word in words_of(e.text) for bucket in buckets_of(word)] for e in examples]
    starts = np.cumsum([0, *map(len, rows)], dtype=np.int32)
    columns = np.concatenate(rows).astype(np.int32)
    counts = csr_array((np.ones(len(columns)), columns, starts), (len(rows), BUCKETS))
    counts.sum_duplicates()
    rarity = np.log((1 + len(rows)) / (1 + (counts > 0).sum(axis=0))) + 1
    inputs = diags_array((counts @ rarity**2) ** -0.5) @ counts @ diags_array(rarity)
    targets = np.array([example.targets for example in examples])
    table, bias = [], []
    for name in SHARES:
        target = targets[:, OUTPUTS.index(name)]
        known = np.flatnonzero(~np.isnan(target))
        line = LogisticRegression(C=INVERSE_PENALTY, solver="liblinear", dual=True, random_state=0)
        line.fit(inputs[known], target[known] > 0.5)
        table.append(line.coef_[0] * rarity)
        bias.append(line.intercept_[0])
    weights = np.column_stack([*table, rarity**2]).astype(np.float16)
    np.savez_compressed(pack.folder / FILE_NAME, table=weights, bias=bias)
