"""Spread the lexicon's attributes to every noun.

Nouns that are alike vote for their attributes. A classifier weighs the votes against corpus counts
and the masked language model. It learns on the lexicon's own topics, each with its entry hidden.
The topics that share a line with it are hidden too, or it would learn to copy one neighbour.
"""

import re
from collections import defaultdict

import numpy as np
from scipy import sparse
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.utils.extmath import randomized_svd

from training.jokes.counts import Counts
from training.jokes.encoding import Encodings, noun_sense
from training.wordnet import WordNet

VOTERS = 16
WIDE_VOTERS = 48
SHARPNESS = 20
CANDIDATES = 48
MASKED_DIMENSIONS = 192
BLOCK = 2_000
HYPERNYM_LEVELS = 4
LIKENESS_SHARES = np.array([0.35, 0.3, 0.25, 0.1], np.float32)
"""Of the words, their definitions, their masked-word estimates and their ancestry."""


def unit(vectors: np.ndarray) -> np.ndarray:
    """Rows scaled to length one."""
    return vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)


def principal_axes(vectors: np.ndarray, count: int) -> np.ndarray:
    """A projection onto the directions that hold most of the vectors' length."""
    return randomized_svd(vectors, count, n_iter=3, random_state=0)[2].T


class Spreader:
    """Estimates how surely each attribute describes each noun."""

    def __init__(
        self,
        nouns: list[str],
        attributes: list[str],
        encodings: Encodings,
        wordnet: WordNet,
        counts: Counts,
    ) -> None:
        masked = encodings.masked(nouns)
        masked -= masked.mean(axis=0)
        axes = principal_axes(masked[: 2 * BLOCK], MASKED_DIMENSIONS)
        words, definitions = encodings.words(nouns), encodings.definitions(nouns)
        self._spaces = [unit(v - v.mean(axis=0)) for v in (words, definitions, masked @ axes)]
        self.vectors = unit(np.hstack(self._spaces[:2]))
        """What each noun means, by its spelling and its definition."""
        self._ancestry = _ancestry(wordnet, nouns)
        self._categories = _categories(wordnet, nouns)
        self._attribute_vectors = encodings.words(attributes)
        self._masked = masked
        self._masked_words = _word_shares(attributes, list(encodings.masked_words))
        self._counts = _count_matrix(nouns, attributes, counts)

    def spread(
        self, listed: sparse.csr_array, lines: sparse.csr_array
    ) -> tuple[np.ndarray, np.ndarray]:
        """Each noun's likeliest attributes, and the chance that the lexicon would list each.

        `lines` marks the lines of the topic lexicon that each noun stands on.
        """
        voters = np.flatnonzero(lines.sum(axis=1))
        blocks = np.array_split(np.arange(listed.shape[0]), listed.shape[0] // BLOCK)
        found = [self._evidence(rows, listed[voters], voters, lines) for rows in blocks]
        attributes, evidence = (np.concatenate(part) for part in zip(*found, strict=True))
        truth = np.take_along_axis(listed[voters].toarray(), attributes[voters], axis=1) > 0
        model = HistGradientBoostingClassifier(max_iter=60, learning_rate=0.15, random_state=0)
        model.fit(evidence[voters].reshape(truth.size, -1), truth.ravel())
        chances = model.predict_proba(evidence.reshape(attributes.size, -1))[:, 1]
        return attributes, chances.reshape(attributes.shape)

    def _evidence(
        self,
        rows: np.ndarray,
        ballots: sparse.csr_array,
        voters: np.ndarray,
        lines: sparse.csr_array,
    ) -> tuple[np.ndarray, np.ndarray]:
        likeness = [space[rows] @ space[voters].T for space in self._spaces]
        likeness.append((self._ancestry[rows] @ self._ancestry[voters].T).toarray())
        likeness.append(np.tensordot(LIKENESS_SHARES, likeness, axes=1))
        hidden = (lines[rows] @ lines[voters].T).nonzero()
        for matrix in likeness:
            matrix[hidden] = -1
        votes = [_votes(matrix, ballots, SHARPNESS) for matrix in likeness]
        votes.append(_votes(likeness[-1], ballots, SHARPNESS / 4))
        # Synonyms on one line are one opinion, so they share one vote.
        shares = 1 / (lines[voters] @ lines[voters].T > 0).sum(axis=1)
        votes.append(_votes(likeness[-1], ballots, SHARPNESS / 4, WIDE_VOTERS, shares))
        of_category = self._categories[voters].T @ ballots
        of_category /= self._categories[voters].sum(axis=0)[:, None] + 1
        attributes = np.argpartition(-sum(votes), CANDIDATES, axis=1)[:, :CANDIDATES]
        by_pair = [
            *votes,
            self._categories[rows] @ of_category,
            self._masked[rows] @ self._masked_words.T,
            self._counts[rows].toarray(),
            self._spaces[1][rows] @ self._attribute_vectors.T,
        ]
        columns = [np.take_along_axis(matrix, attributes, axis=1) for matrix in by_pair]
        columns.append(ballots.sum(axis=0)[attributes])
        columns.append(likeness[-1].max(axis=1, keepdims=True).repeat(CANDIDATES, axis=1))
        return attributes, np.stack(columns, axis=2, dtype=np.float32)


def _votes(
    likeness: np.ndarray,
    ballots: sparse.csr_array,
    sharpness: float,
    count: int = VOTERS,
    shares: np.ndarray | None = None,
) -> np.ndarray:
    nearest = np.argpartition(-likeness, count, axis=1)[:, :count]
    values = np.take_along_axis(likeness, nearest, axis=1)
    weights = np.exp(sharpness * values) * (values > 0)
    if shares is not None:
        weights *= shares[nearest]
    weights /= weights.sum(axis=1, keepdims=True) + 1e-9
    starts = np.arange(0, weights.size + 1, count)
    voting = sparse.csr_array((weights.ravel(), nearest.ravel(), starts), shape=likeness.shape)
    return (voting @ ballots).toarray()


def _categories(wordnet: WordNet, nouns: list[str]) -> np.ndarray:
    """One column for each of WordNet's broad classes: food, artifact, feeling and so on."""
    synsets = (noun_sense(wordnet, noun) or noun_sense(wordnet, noun.split()[-1]) for noun in nouns)
    classes = np.array([synset.lexfile if synset else -1 for synset in synsets])
    return (classes[:, None] == np.unique(classes)).astype(np.float32)


def _ancestry(wordnet: WordNet, nouns: list[str]) -> sparse.csr_array:
    """Unit vectors over each noun's synset and its nearest hypernyms, the nearer the heavier."""
    columns: dict[object, int] = defaultdict(lambda: len(columns))
    weights = 0.75 ** np.arange(HYPERNYM_LEVELS)
    weights /= np.linalg.norm(weights)
    entries = []
    for row, noun in enumerate(nouns):
        synset = noun_sense(wordnet, noun) or noun_sense(wordnet, noun.split()[-1])
        for weight in weights:
            if synset:
                entries.append((weight, row, columns[synset.definition]))
                synset = next(iter(wordnet.linked(synset, "@")), None)
    values, *places = zip(*entries, strict=True)
    return sparse.csr_array(
        (np.array(values, np.float32), places), shape=(len(nouns), len(columns))
    )


def _word_shares(attributes: list[str], words: list[str]) -> sparse.csr_array:
    """Each attribute as the mean of those of its words that the masked model scores."""
    columns = {word: column for column, word in enumerate(words)}
    shares = sparse.lil_array((len(attributes), len(words)), dtype=np.float32)
    for row, attribute in enumerate(attributes):
        found = {columns[word] for word in re.findall(r"\w{3,}", attribute) if word in columns}
        for column in found:
            shares[row, column] = 1 / len(found)
    return shares.tocsr()


def _count_matrix(nouns: list[str], attributes: list[str], counts: Counts) -> sparse.csr_array:
    """How often each noun follows an attribute's last word: "bitter" for "dark and bitter"."""
    rows = {noun: row for row, noun in enumerate(nouns)}
    columns = defaultdict(list)
    for column, attribute in enumerate(attributes):
        columns[attribute.split()[-1]].append(column)
    entries = [
        (count, rows[noun], column)
        for (adjective, noun), count in counts.items()
        if noun in rows
        for column in columns.get(adjective, ())
    ]
    values, *places = zip(*entries, strict=True)
    return sparse.csr_array(
        (np.array(values, np.float32), places), shape=(len(nouns), len(attributes))
    )
