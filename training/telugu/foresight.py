"""Trains the network that guesses each letter's sounds from the letters around it."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
import torch
from torch import nn

from models.telugu.foresight import REACH, SYMBOLS, windows
from training.telugu.pair_model import RAREST_PAIR

FIRST_SIZE, SECOND_SIZE = 256, 128
EPOCHS, BATCH, LEARNING_RATE = 4, 1024, 8e-3


def fit_foresight(words: Sequence[list[str]]) -> dict[str, np.ndarray]:
    """The arrays of a `Foresight`, from words that are split into pairs."""
    torch.manual_seed(0)
    counts = Counter(pair[1:] for word in words for pair in word)
    chunks = sorted(sounds for sounds, count in counts.items() if count >= RAREST_PAIR)
    numbers = {sounds: number for number, sounds in enumerate(chunks)}
    spelt = ("".join(pair[0] for pair in word) for word in words)
    inputs = torch.tensor(np.concatenate([windows(word) for word in spelt]))
    targets = torch.tensor([numbers.get(pair[1:], -1) for word in words for pair in word])

    letters = nn.EmbeddingBag((2 * REACH + 1) * SYMBOLS, FIRST_SIZE, mode="sum")
    nn.init.normal_(letters.weight, std=0.1)
    hidden, last = nn.Linear(FIRST_SIZE, SECOND_SIZE), nn.Linear(SECOND_SIZE, len(chunks))
    network = nn.Sequential(letters, nn.ReLU(), hidden, nn.ReLU(), last)
    batches = [rows for _ in range(EPOCHS) for rows in torch.randperm(len(inputs)).split(BATCH)]  # type: ignore[no-untyped-call]
    optimizer = torch.optim.AdamW(network.parameters(), fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, LEARNING_RATE, len(batches))
    for rows in batches:
        optimizer.zero_grad()
        loss = nn.functional.cross_entropy(network(inputs[rows]), targets[rows], ignore_index=-1)
        loss.backward()  # type: ignore[no-untyped-call]
        optimizer.step()
        schedule.step()
    weights = {
        "letters": letters.weight,
        "hidden": hidden.weight.T,
        "hidden_bias": hidden.bias,
        "last": last.weight.T,
        "last_bias": last.bias,
    }
    arrays = {f"foresight_{name}": each.detach().half().numpy() for name, each in weights.items()}
    return arrays | {"foresight_chunks": np.array(chunks)}
