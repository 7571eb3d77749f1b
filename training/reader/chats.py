"""Labelled conversations, and the file format that README.md describes."""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from zlib import crc32

from models.text.words import words

LABELS = frozenset("FPLGSIO")


@dataclass(frozen=True)
class Line:
    """One turn of a conversation."""

    speaker: str
    text: str
    label: str | None = None
    hints: Mapping[str, float] = field(default_factory=dict)
    """Targets from 0 to 1 that the source itself gives, by the name of the reader's output."""
    gap_seconds: float = 20


Chat = Sequence[Line]


def read_chats(*paths: Path) -> Iterator[Chat]:
    """The conversations in files of `LABEL|speaker|text` lines."""
    for path in paths:
        for block in path.read_text(encoding="utf-8").split("\n\n"):
            if chat := [_parse(line, path) for line in block.splitlines() if line.strip()]:
                yield chat


def _parse(line: str, path: Path) -> Line:
    match line.split("|", 2):
        case [label, speaker, text] if label in LABELS:
            return Line(speaker, text, label)
    raise ValueError(f"{path}: expected LABEL|speaker|text, not {line!r}")


def key_of(chat: Chat, index: int = 0) -> str:
    """Names a turn without quoting it, by its text and that of the turn before."""
    texts = "\n".join(line.text for line in chat[max(0, index - 1) : index + 1])
    return hashlib.blake2s(texts.encode(), digest_size=5).hexdigest()


def share_of(key: str) -> float:
    """A stable number from 0 to 1 that assigns a text or a page to one side of a split."""
    return crc32(" ".join(words(key)).encode()) / 2**32
