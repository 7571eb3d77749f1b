"""The network as it is trained. Its rows are packed with many turns, to spare padding."""

import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from transformers import AutoModel

from models.humor.inputs import MAX_TOKENS, NEAR_TURNS, OUTPUTS
from models.results import CONTEXT_TURNS

CONTEXT_WIDTH = 96
HIDDEN_WIDTH = 256
PASSAGE_TOKENS = 192


@dataclass
class Example:
    """One turn, ready to train on. A target is NaN where it is unknown."""

    text: str
    speaker: str
    targets: np.ndarray
    weight: float = 1
    ids: Sequence[int] = ()


Passage = Sequence[Example]
"""Turns that follow one another."""


@dataclass
class Batch:
    passages: list[Passage]
    rows: list[list[Example]]

    @property
    def examples(self) -> list[Example]:
        return [example for passage in self.passages for example in passage]


def batches(passages: Iterable[Passage], tokens: int) -> Iterator[Batch]:
    """Fill each batch's rows first-fit. A passage that does not fit waits for the next batch."""
    count = tokens // MAX_TOKENS
    source = iter(passages)
    waiting: list[Passage] = []
    while True:
        batch, free = Batch([], [[] for _ in range(count)]), [MAX_TOKENS] * count
        queue, waiting = waiting, []
        while len(waiting) < 12 and (passage := queue.pop(0) if queue else next(source, None)):
            left, placed = free.copy(), []
            for example in passage:
                size = len(example.ids)
                row = next((row for row, room in enumerate(left) if room >= size), None)
                if row is None:
                    waiting.append(passage)
                    break
                left[row] -= size
                placed.append((row, example))
            else:
                free = left
                batch.passages.append(passage)
                for row, example in placed:
                    batch.rows[row].append(example)
        waiting += queue
        if not batch.passages:
            return
        yield batch


class Network(torch.nn.Module):
    """Encodes each turn alone, and reads earlier ones as vectors, like the one in `models`."""

    def __init__(self, base: str) -> None:
        super().__init__()
        self.encoder = AutoModel.from_pretrained(base, attn_implementation="eager")
        self.encoder.pooler = None
        width = self.encoder.config.hidden_size
        self.direct = torch.nn.Linear(width, len(OUTPUTS))
        self.summary = torch.nn.Linear(width, CONTEXT_WIDTH)
        inputs = width + (NEAR_TURNS + 3) * CONTEXT_WIDTH + 2 * NEAR_TURNS
        self.hidden = torch.nn.Linear(inputs, HIDDEN_WIDTH)
        self.output = torch.nn.Linear(HIDDEN_WIDTH, len(OUTPUTS), bias=False)
        torch.nn.init.constant_(self.direct.bias, -2.5)
        torch.nn.init.zeros_(self.output.weight)

    def forward(self, batch: Batch, rng: random.Random | None = None) -> Any:
        vectors = self.vectors(batch)
        earlier, same_speaker = map(torch.from_numpy, _contexts(batch, rng))
        own = torch.tanh(self.summary(vectors)).float()
        present = (earlier >= 0).float()
        context = own[earlier] * present[..., None]
        mean = context.sum(1) / present.sum(1, keepdim=True).clamp(min=1)
        near = slice(NEAR_TURNS)
        features = [vectors, context[:, near].flatten(1), mean, own * context[:, 0], own * mean]
        features += [present[:, near], same_speaker[:, near]]
        return self.direct(vectors) + self.output(self.hidden(torch.cat(features, 1)).relu())

    def states(self, ids: Any, positions: Any, mask: Any) -> Any:
        return self.encoder(ids, attention_mask=mask, position_ids=positions).last_hidden_state

    def vectors(self, batch: Batch) -> Any:
        """The mean of each turn's tokens. A turn sees nothing of the others in its row."""
        number = {id(example): index for index, example in enumerate(batch.examples)}
        ids, positions, turns = np.zeros((3, len(batch.rows), MAX_TOKENS), np.int64)
        turns += len(number)
        for row, examples in enumerate(batch.rows):
            at = 0
            for example in examples:
                size = len(example.ids)
                span = row, slice(at, at + size)
                ids[span], positions[span], turns[span] = (
                    example.ids,
                    range(size),
                    number[id(example)],
                )
                at += size
        mask = np.where(turns[:, :, None] == turns[:, None], 0, -1e4)[:, None].astype(np.float32)
        states = self.states(*map(torch.from_numpy, (ids, positions, mask))).float().flatten(0, 1)
        owner = torch.from_numpy(turns.ravel())
        sums = states.new_zeros(len(number) + 1, states.shape[1]).index_add(0, owner, states)
        return sums[:-1] / torch.bincount(owner)[: len(number), None]


def _contexts(batch: Batch, rng: random.Random | None) -> tuple[np.ndarray, np.ndarray]:
    """Each turn's earlier turns, the latest first, and which of them have its speaker.

    In training, a message that stands alone often borrows another's context, and a turn sometimes
    loses its own: having context must say nothing by itself.
    """
    examples = batch.examples
    earlier = np.full((len(examples), CONTEXT_TURNS), -1)
    same_speaker = np.zeros(earlier.shape, np.float32)
    start, lone = 0, []
    for passage in batch.passages:
        for offset, example in enumerate(passage):
            before = range(start + offset - 1, start - 1, -1)[:CONTEXT_TURNS]
            earlier[start + offset, : len(before)] = before
            same = [examples[index].speaker == example.speaker for index in before]
            same_speaker[start + offset, : len(before)] = same
        lone += [start] * (len(passage) == 1)
        start += len(passage)
    if rng:
        sad = np.array([example.targets[OUTPUTS.index("sad")] > 0.3 for example in examples])
        lenders = [row for row, at in enumerate(earlier) if at[0] >= 0 and not sad[at].any()]
        for row in lone if lenders else ():
            if rng.random() < 0.5:
                lender = rng.choice(lenders)
                earlier[row], same_speaker[row] = earlier[lender], same_speaker[lender]
        for row in range(len(examples)):
            if rng.random() < 0.12:
                kept = rng.randrange(3)
                earlier[row, kept:], same_speaker[row, kept:] = -1, 0
    return earlier, same_speaker
