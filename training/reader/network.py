"""The two networks. Both read rows that are packed with many turns, so none is spent on padding."""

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
    rows: list[list[Sequence[Example]]]
    """Each row's segments. A turn sees the earlier turns of its segment, and no others."""

    @property
    def examples(self) -> list[Example]:
        return [example for passage in self.passages for example in passage]


def batches(passages: Iterable[Passage], network: "Network", tokens: int) -> Iterator[Batch]:
    """Fill each batch's rows first-fit. A passage that does not fit waits for the next batch."""
    count = tokens // network.row_tokens
    source = iter(passages)
    waiting: list[Passage] = []
    while True:
        batch, free = Batch([], [[] for _ in range(count)]), [network.row_tokens] * count
        queue, waiting = waiting, []
        while len(waiting) < 12 and (passage := queue.pop(0) if queue else next(source, None)):
            left, placed = free.copy(), []
            for segment in network.segments(passage):
                size = sum(len(example.ids) for example in segment)
                row = next((row for row, room in enumerate(left) if room >= size), None)
                if row is None:
                    waiting.append(passage)
                    break
                left[row] -= size
                placed.append((row, segment))
            else:
                free = left
                batch.passages.append(passage)
                for row, segment in placed:
                    batch.rows[row].append(segment)
        waiting += queue
        if not batch.passages:
            return
        yield batch


class Network(torch.nn.Module):
    """An encoder whose vector for a turn is the mean of that turn's tokens."""

    row_tokens: int

    def __init__(self, base: str, revision: str | None = None) -> None:
        super().__init__()
        self.encoder = AutoModel.from_pretrained(base, revision=revision, attn_implementation="eager")
        self.encoder.pooler = None
        config = self.encoder.config
        self.direct = torch.nn.Linear(config.hidden_size, len(OUTPUTS))
        torch.nn.init.constant_(self.direct.bias, -2.5)

    def segments(self, passage: Passage) -> Sequence[Sequence[Example]]:
        raise NotImplementedError

    def states(self, ids: Any, positions: Any, mask: Any) -> Any:
        return self.encoder(ids, attention_mask=mask, position_ids=positions).last_hidden_state

    def vectors(self, batch: Batch) -> Any:
        number = {id(example): index for index, example in enumerate(batch.examples)}
        ids, positions, segments, turns = np.zeros((4, len(batch.rows), self.row_tokens), np.int64)
        turns += len(number)
        for row, contents in enumerate(batch.rows):
            at = 0
            for label, segment in enumerate(contents, 1):
                start = at
                for example in segment:
                    span = row, slice(at, at + len(example.ids))
                    ids[span], segments[span], turns[span] = example.ids, label, number[id(example)]
                    at += len(example.ids)
                positions[row, start:at] = np.arange(at - start)
        sees = (segments[:, :, None] == segments[:, None]) & (turns[:, :, None] >= turns[:, None])
        mask = torch.from_numpy(np.where(sees, 0, -1e4)[:, None]).float()
        states = self.states(torch.from_numpy(ids), torch.from_numpy(positions), mask)
        states = states.float().flatten(0, 1)
        owner = torch.from_numpy(turns.ravel())
        sums = states.new_zeros(len(number) + 1, states.shape[1]).index_add(0, owner, states)
        return sums[:-1] / torch.bincount(owner)[: len(number), None]


class Teacher(Network):
    """Reads a passage as one text, in which no turn sees a later one."""

    row_tokens = PASSAGE_TOKENS

    def segments(self, passage: Passage) -> Sequence[Sequence[Example]]:
        return [passage]

    def forward(self, batch: Batch, rng: random.Random | None = None) -> Any:
        return self.direct(self.vectors(batch))


class Student(Network):
    """Encodes each turn alone, and reads the earlier ones as vectors: see `models.humor.reader`."""

    row_tokens = MAX_TOKENS

    def __init__(self, base: str, revision: str | None = None) -> None:
        super().__init__(base, revision)
        width = self.encoder.config.hidden_size
        self.summary = torch.nn.Linear(width, CONTEXT_WIDTH)
        inputs = width + (NEAR_TURNS + 3) * CONTEXT_WIDTH + 2 * NEAR_TURNS
        self.hidden = torch.nn.Linear(inputs, HIDDEN_WIDTH)
        self.output = torch.nn.Linear(HIDDEN_WIDTH, len(OUTPUTS), bias=False)
        torch.nn.init.zeros_(self.output.weight)

    def segments(self, passage: Passage) -> Sequence[Sequence[Example]]:
        return [[example] for example in passage]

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
