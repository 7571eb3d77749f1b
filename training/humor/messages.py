"""Labelled chat messages, and the reader for the model-written threads."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from zlib import crc32

from models.humor.text import words_of
from models.results import Utterance
from training.corpora import read_lines

THREADS = Path(__file__).with_name("threads")


@dataclass(frozen=True)
class Message:
    """A message and what is known of it, each from 0 to 1, or None."""

    text: str
    funny: float | None
    hurtful: float | None = 0
    grave: float | None = 0
    context: tuple[str, ...] = ()

    @property
    def utterance(self) -> Utterance:
        """The message as the detector receives it."""
        return Utterance(self.text, self.context)


def share_of(key: str) -> float:
    """A stable number from 0 to 1 that assigns a text or a page to one side of a split."""
    return crc32(" ".join(words_of(key)).encode()) / 2**32


def parse_thread(line: str) -> Iterator[Message]:
    """Read "P: turn | F: turn": P is plain, F funny, G grave, and H a hurtful joke."""
    context: tuple[str, ...] = ()
    for turn in line.split(" | "):
        label, _, text = turn.partition(": ")
        if label not in {"P", "F", "G", "H"}:
            raise ValueError(f"A turn has no label: {line}")
        funny = None if label == "H" else float(label == "F")
        yield Message(text, funny, float(label == "H"), float(label == "G"), context)
        context += (text,)


def thread_messages(prefix: str, split: str) -> list[Message]:
    """The turns of the threads in one language's files: 84% "train", 6% "tune", 10% "test"."""
    low, high = {"train": (0, 0.84), "tune": (0.84, 0.9), "test": (0.9, 1)}[split]
    return [
        message
        for path in sorted(THREADS.glob(f"{prefix}*.txt"))
        for line in read_lines(path)
        if low <= share_of(line) < high
        for message in parse_thread(line)
    ]
