"""Text GCN (Yao et al., 2019): two graph convolutions over a graph of words and documents."""

import numpy as np
import torch
from scipy import sparse
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer

from training.reader.published.split import Split

WINDOW = 20
HIDDEN = 200
FEWEST_DOCUMENTS = 3
MOST_EPOCHS = 200
PATIENCE = 10


def graph_of(documents: list[list[str]]) -> sparse.coo_array:
    """The normalized adjacency, documents first: TF-IDF to their words, and PMI between words."""
    tfidf = TfidfVectorizer(analyzer=list, min_df=FEWEST_DOCUMENTS)
    uses = tfidf.fit_transform(documents)
    windows = CountVectorizer(analyzer=list, vocabulary=tfidf.vocabulary_, binary=True).transform(
        words[start : start + WINDOW]
        for words in documents
        for start in range(max(1, len(words) - WINDOW + 1))
    )
    together = sparse.coo_array(windows.T @ windows)
    alone, (first, second) = together.diagonal(), together.coords
    pmi = np.log(together.data * windows.shape[0] / (alone[first] * alone[second]))
    kept = (pmi > 0) & (first != second)
    words = sparse.coo_array((pmi[kept], (first[kept], second[kept])), shape=together.shape)
    edges = sparse.block_array([[None, uses], [uses.T, words]])
    edges += sparse.eye_array(edges.shape[0])
    by_degree = sparse.diags_array(edges.sum(axis=1) ** -0.5)
    return sparse.coo_array(by_degree @ edges @ by_degree)


def text_gcn(split: Split) -> np.ndarray:
    """Test scores at the epoch that does best on a tenth of the training rows."""
    torch.manual_seed(0)
    edges = graph_of(split.documents)
    graph = torch.sparse_coo_tensor(
        np.array(edges.coords), edges.data, edges.shape, dtype=torch.float32, check_invariants=True
    ).coalesce()
    # Each node's input is one-hot, so the first layer's weights are a table of vectors.
    table = torch.nn.init.xavier_uniform_(torch.empty(edges.shape[0], HIDDEN, requires_grad=True))
    head = torch.nn.Linear(HIDDEN, 1)
    optimizer = torch.optim.Adam([table, *head.parameters()], lr=0.02)
    labels, weights = torch.tensor(split.labels[split.training]), torch.tensor(split.class_weights)
    checking = torch.arange(len(labels)) % 10 == 0

    def logits_of(hidden: torch.Tensor) -> torch.Tensor:
        return (graph @ head(hidden))[: len(split.labels), 0]

    def loss_on(rows: torch.Tensor, logits: torch.Tensor) -> torch.Tensor:
        return torch.nn.functional.binary_cross_entropy_with_logits(
            logits[split.training][rows], labels[rows].float(), weights[rows].float()
        )

    losses: list[float] = []
    scores = []
    while len(losses) < MOST_EPOCHS and (not losses or len(losses) - np.argmin(losses) <= PATIENCE):
        hidden = (graph @ table).relu()
        logits = logits_of(hidden).detach()
        losses.append(loss_on(checking, logits).item())
        scores.append(logits.sigmoid().numpy()[~split.training])
        optimizer.zero_grad()
        loss_on(~checking, logits_of(torch.nn.functional.dropout(hidden, 0.5))).backward()
        optimizer.step()
    return scores[np.argmin(losses)]
