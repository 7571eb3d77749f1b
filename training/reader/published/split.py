"""The conversations that every model in the comparison trains on and is scored on."""

import json
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from sklearn.utils.class_weight import compute_sample_weight

from models.telugu.transliterate import transliterate
from models.text.words import LINK, MENTION, words
from training.reader.chats import Chat, Line, share_of
from training.reader.telugu_sources import TEST_PAGES, joined, kottapalli

ROW = '{"text": "...", "context": ["earlier turn", ...], "funny": true or false}'


@dataclass(frozen=True)
class Split:
    """Labelled conversations, and which of them are for training."""

    conversations: list[Chat]
    training: np.ndarray

    def __post_init__(self) -> None:
        for side, rows in (("training", self.training), ("test", ~self.training)):
            if len(set(self.labels[rows])) < 2:
                raise ValueError(f"The {side} side needs both funny and plain conversations.")

    @cached_property
    def labels(self) -> np.ndarray:
        """Which conversations are funny."""
        return np.array(
            [conversation[-1].hints["funny"] == 1 for conversation in self.conversations]
        )

    @cached_property
    def class_weights(self) -> np.ndarray:
        """A weight per training conversation, such that both classes count alike."""
        return compute_sample_weight("balanced", self.labels[self.training])

    @cached_property
    def documents(self) -> list[list[str]]:
        """Each conversation's words, in Telugu script, without links, names or emoji."""
        texts = (MENTION.sub("", LINK.sub("", joined(c)[0].text)) for c in self.conversations)
        return [words(transliterate(text)) for text in texts]


def magazine_split(data: Path) -> Split:
    """Kottapalli, split by page as for the shipped reader."""
    train, test = (list(kottapalli(data, side)) for side in ("train", "test"))
    return Split(train + test, np.arange(len(train + test)) < len(train))


def own_split(path: Path) -> Split:
    """A file of JSON lines, split 80/20. Rows that share a "group" stay on one side."""
    conversations, training = [], []
    for number, line in enumerate(path.read_text(encoding="utf-8-sig").split("\n"), 1):
        if line.strip():
            try:
                conversation, group = _parse(line)
            except ValueError:
                raise ValueError(f"{path}, line {number}: expected {ROW}.") from None
            conversations.append(conversation)
            training.append(share_of(group) >= TEST_PAGES)
    return Split(conversations, np.array(training, dtype=bool))


def _parse(line: str) -> tuple[Chat, str]:
    match row := json.loads(line):
        case {"text": str(text), "funny": 0 | 1 as funny}:
            context = row.get("context") or []
            if isinstance(context, list) and all(isinstance(turn, str) for turn in context):
                conversation = [
                    *(Line("", turn) for turn in context),
                    Line("", text, hints={"funny": funny}),
                ]
                return conversation, str(row.get("group", joined(conversation)[0].text))
    raise ValueError
