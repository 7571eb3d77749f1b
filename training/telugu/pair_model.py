"""Aligns romanized words with their sounds, and builds the decoder's n-gram model."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from models.languages.tables import END, START, code_points
from training.telugu.ngrams import kneser_ney

MOST_SOUNDS = 2
"""The most sounds that one letter spells: x is two, and so is the n of "unav"."""
ROUNDS = 4
RAREST_PAIR = 6
MIN_COUNTS = (1, 1, 1, 1, 1, 2, 2)
NATS_PER_STEP = 1 / 12
_SOUND_CODES = 128
_CHUNK_CODES = _SOUND_CODES**MOST_SOUNDS

Spelling = tuple[str, str]
"""A romanized word and its sounds."""


def align(spellings: Iterable[Spelling]) -> dict[Spelling, list[str]]:
    """Split each word into pairs: a letter followed by the sounds that it spells."""
    by_shape = defaultdict(list)
    for letters, sounds in dict.fromkeys(spellings):
        if len(sounds) <= MOST_SOUNDS * len(letters):
            by_shape[len(letters), len(sounds)].append((letters, sounds))
    groups = list(by_shape.values())
    lattices = [_lattice(group) for group in groups]
    chunk = np.arange(26 * _CHUNK_CODES) % _CHUNK_CODES
    # Left alone, expectation maximization favours long chunks.
    bias = np.select([chunk == 0, chunk < _SOUND_CODES], [0.3, 1.0], 0.03)
    weights = bias
    for _ in range(ROUNDS):
        counts = np.zeros(len(weights))
        for lattice in lattices:
            _add_expected_counts(counts, lattice, weights)
        by_letter = counts.reshape(26, -1)
        weights = bias * (by_letter / by_letter.sum(axis=1, keepdims=True)).ravel() + 1e-12
    aligned: dict[Spelling, list[str]] = {}
    for group, lattice in zip(groups, lattices, strict=True):
        aligned.update(zip(group, _best_paths(group, lattice, weights), strict=True))
    return aligned


def _lattice(group: Sequence[Spelling]) -> list[np.ndarray]:
    """For each chunk size, pair codes indexed by [letter, first sound, word]."""
    letters = code_points("".join(word for word, _ in group)).reshape(len(group), -1).T - ord("a")
    sounds = code_points("".join(word for _, word in group)).reshape(len(group), -1).T
    sounds = sounds % _SOUND_CODES
    chunks = [np.zeros((len(sounds) + 1, len(group)), np.uint32)]
    for size in range(MOST_SOUNDS):
        chunks.append(chunks[-1][:-1] * _SOUND_CODES + sounds[size:])
    return [letters[:, None] * _CHUNK_CODES + chunk for chunk in chunks]


def _add_expected_counts(
    counts: np.ndarray, lattice: list[np.ndarray], weights: np.ndarray
) -> None:
    length, stops, words = lattice[0].shape
    steps = [weights[codes] for codes in lattice]
    forward, backward = np.zeros((2, length + 1, stops, words))
    forward[0, 0] = backward[-1, -1] = 1
    for ahead, behind in zip(range(length), reversed(range(length)), strict=True):
        for size, step in enumerate(steps):
            forward[ahead + 1, size:] += forward[ahead, : stops - size] * step[ahead]
            backward[behind, : stops - size] += backward[behind + 1, size:] * step[behind]
    for size, (codes, step) in enumerate(zip(lattice, steps, strict=True)):
        share = forward[:-1, : stops - size] * step * backward[1:, size:] / forward[-1, -1]
        np.add.at(counts, codes.ravel(), share.ravel())


def _best_paths(
    group: Sequence[Spelling], lattice: list[np.ndarray], weights: np.ndarray
) -> Iterator[list[str]]:
    length, stops, words = lattice[0].shape
    best = np.zeros((stops, words))
    best[0] = 1
    sizes = np.zeros((length, stops, words), np.int64)
    for letter in range(length):
        options = np.zeros((len(lattice), stops, words))
        for size, codes in enumerate(lattice):
            # The slight tilt settles ties the same way in every word: "aa" is ఆ, then nothing.
            tilt = 1 - 1e-6 * size * letter
            options[size, size:] = best[: stops - size] * weights[codes[letter]] * tilt
        best, sizes[letter] = options.max(axis=0), options.argmax(axis=0)
    cuts = np.full((length + 1, words), stops - 1)
    for letter in reversed(range(length)):
        cuts[letter] = cuts[letter + 1] - sizes[letter, cuts[letter + 1], np.arange(words)]
    for (letters, sounds), cut in zip(group, cuts.T.tolist(), strict=True):
        yield [letter + sounds[cut[i] : cut[i + 1]] for i, letter in enumerate(letters)]


def pair_model(words: Sequence[list[str]]) -> dict[str, np.ndarray]:
    """The arrays of a `Decoder`. Words with a very rare pair are mostly mistakes, and go."""
    counts = Counter(pair for word in words for pair in word)
    common = {pair for pair, count in counts.items() if count >= RAREST_PAIR}
    pairs = [START, END, *sorted(common)]
    numbers = {pair: number for number, pair in enumerate(pairs)}
    symbols = [
        numbers[pair] for word in words if common.issuperset(word) for pair in (START, *word, END)
    ]
    levels = kneser_ney(np.array(symbols), numbers[START], MIN_COUNTS)
    # Node 0 is the root, and each level's nodes follow those of the level below.
    firsts = np.cumsum([0, 1, *(len(level.symbol) for level in levels)])
    below = list(zip(firsts, levels, strict=False))
    parents = np.concatenate([first + level.context for first, level in below])
    children = np.bincount(parents, minlength=firsts[-1])

    def nodes(columns: Iterable[np.ndarray], dtype: type) -> np.ndarray:
        return np.concatenate([[0], *columns]).astype(dtype)

    def steps(log_probability: np.ndarray) -> np.ndarray:
        return (-log_probability / NATS_PER_STEP).round().clip(0, 255)

    return {
        "pairs": np.array(pairs),
        "nats_per_step": np.array(NATS_PER_STEP),
        "node_pair": nodes((level.symbol for level in levels), np.uint16),
        "node_cost": nodes((steps(level.log_probability) for level in levels), np.uint8),
        "node_backoff_cost": nodes((steps(level.log_backoff) for level in levels), np.uint8),
        "node_shorter": nodes((first + level.shorter for first, level in below), np.int32),
        "node_children_starts": np.concatenate([[1], children]).cumsum(dtype=np.uint32),
    }
