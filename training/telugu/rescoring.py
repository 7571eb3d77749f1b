"""Learns how to rank the readings of a word."""

from collections.abc import Iterable, Sequence
from itertools import chain
from random import Random

import numpy as np
import torch
import typer
from torch import nn

from models.languages.tables import Arrays
from models.telugu.context import Context
from models.telugu.readings import CLUE_KINDS, Proposer, Readings
from models.telugu.speller import Speller
from training.telugu.pair_model import Spelling

CONTEXT_WEIGHTS = (0.0, 0.25, 0.5, 0.75, 1.0, 1.5)
CLUE_SIZE, FIRST_SIZE, SECOND_SIZE = 8, 64, 32
EPOCHS, BATCH = 4, 128
LEARNING_RATE, WEIGHT_DECAY, CLUE_DROPOUT = 6e-3, 0.4, 0.4

Example = tuple[Readings, int]
"""A word's readings, and the place of the right one."""


def examples(proposer: Proposer, spellings: Iterable[Spelling]) -> list[Example]:
    """The words whose right reading is one of several proposed."""
    proposed = ((proposer.readings(latin), sounds) for latin, sounds in spellings)
    return [
        (each, each.sounds.index(right))
        for each, right in proposed
        if right in each.sounds and len(each.sounds) > 1
    ]


def fit_ranker(words: Sequence[Example]) -> dict[str, np.ndarray]:
    """The arrays of the network that `Speller` runs, fitted to make the right reading likeliest."""
    torch.manual_seed(0)
    rng = Random(0)
    rows = np.concatenate([readings.measures for readings, _ in words])
    mean, spread = torch.tensor(rows.mean(axis=0)), torch.tensor(rows.std(axis=0) + 0.1)
    clues = nn.EmbeddingBag(CLUE_KINDS, CLUE_SIZE, mode="sum")
    nn.init.zeros_(clues.weight)
    first, second = nn.Linear(len(mean) + CLUE_SIZE, FIRST_SIZE), nn.Linear(FIRST_SIZE, SECOND_SIZE)
    last = nn.Linear(SECOND_SIZE, 1, bias=False)
    layers = nn.Sequential(first, nn.ReLU(), second, nn.ReLU(), last)

    shuffled = rng.sample(words, len(words))
    batches = [_batch(shuffled[start : start + BATCH]) for start in range(0, len(words), BATCH)]
    optimizer = torch.optim.AdamW([clues.weight, *layers.parameters()], weight_decay=WEIGHT_DECAY)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, LEARNING_RATE, EPOCHS * len(batches))
    for _ in range(EPOCHS):
        for measures, kinds, starts, present, answers in rng.sample(batches, len(batches)):
            # A clue is dropped from all of a batch's readings alike, so they stay comparable.
            kept = nn.functional.dropout(torch.ones(CLUE_KINDS), CLUE_DROPOUT)[kinds]
            scores = layers(torch.hstack([(measures - mean) / spread, clues(kinds, starts, kept)]))
            table = torch.full(present.shape, -torch.inf).masked_scatter(present, scores)
            optimizer.zero_grad()
            nn.functional.cross_entropy(table, answers).backward()  # type: ignore[no-untyped-call]
            optimizer.step()
            schedule.step()

    with torch.no_grad():
        first.weight[:, : len(mean)] /= spread
        first.bias -= first.weight[:, : len(mean)] @ mean
    weights = {
        "clues": clues.weight.half(),
        "first": first.weight.T,
        "first_bias": first.bias,
        "second": second.weight.T,
        "second_bias": second.bias,
        "last": last.weight[0],
    }
    return {f"ranker_{name}": each.detach().numpy() for name, each in weights.items()}


def _batch(words: Sequence[Example]) -> tuple[torch.Tensor, ...]:
    clues = [each for readings, _ in words for each in readings.clues]
    sizes = torch.tensor([len(readings.sounds) for readings, _ in words])
    return (
        torch.tensor(np.concatenate([readings.measures for readings, _ in words])),
        torch.tensor(np.fromiter(chain(*clues), np.int64)),
        torch.tensor(np.cumsum([0, *map(len, clues[:-1])])),
        torch.arange(int(sizes.max())) < sizes[:, None],
        torch.tensor([answer for _, answer in words]),
    )


def fit_context_weight(arrays: Arrays, sentences: Sequence[Sequence[Spelling]]) -> float:
    """The weight of neighbouring words that gets the most words right."""
    speller = Speller(arrays)
    choices = [[speller.choices(latin) for latin, _ in sentence] for sentence in sentences]
    expected = [sounds for sentence in sentences for _, sounds in sentence]
    accuracy = {}
    for weight in CONTEXT_WEIGHTS:
        context = Context({**arrays, "context_weight": np.array(weight)})
        spelt = [word for sentence in choices for word in context.best_path(sentence)]
        accuracy[weight] = np.mean([a == b for a, b in zip(spelt, expected, strict=True)])
    typer.echo("Tuning sentences: " + ", ".join(f"{a:.1%} at {w}" for w, a in accuracy.items()))
    return max(accuracy, key=accuracy.__getitem__)
