"""The generator's training sentences."""

from dataclasses import dataclass
from pathlib import Path

from training.corpora import read_lines

FOLDER = Path(__file__).with_name("sentences")


@dataclass(frozen=True)
class Example:
    """A plan and a pun that carries it out."""

    word: str
    subject: str
    situation: str
    phrase: str
    sentence: str


def read_examples(pattern: str) -> list[Example]:
    """Lines of `word|subject|situation|phrase|sentence`."""
    return [
        Example(*line.split("|"))
        for path in sorted(FOLDER.glob(pattern))
        for line in read_lines(path)
    ]
