"""Puns that the pipeline generated ahead of time, for the likeliest topics."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from models.results import Pun

RESERVE = Path(__file__).with_name("trained") / "reserve.tsv"


class _Puns(Mapping[str, list[Pun]]):
    """Lines are parsed when they are asked for, which takes a third of the memory."""

    def __init__(self, lines: dict[str, list[str]]) -> None:
        self._lines = lines

    def __getitem__(self, topic: str) -> list[Pun]:
        rows = (line.split("\t") for line in self._lines[topic])
        return [
            Pun(text, word, (a, b), float(score), "reserve") for word, a, b, score, text in rows
        ]

    def __iter__(self) -> Iterator[str]:
        return iter(self._lines)

    def __len__(self) -> int:
        return len(self._lines)


def read_puns(path: Path) -> Mapping[str, list[Pun]]:
    """Puns by topic, in the file's order."""
    lines = defaultdict(list)
    for line in path.read_text(encoding="utf-8").splitlines():
        topic, _, rest = line.partition("\t")
        lines[topic].append(rest)
    return _Puns(dict(lines))


def pun_lines(topic: str, puns: Iterable[Pun]) -> str:
    """One topic's lines, as `read_puns` reads them."""
    return "".join(
        "\t".join([topic, pun.word, *pun.senses, f"{pun.score:.3f}", pun.text]) + "\n"
        for pun in puns
    )
