"""Puns that the pipeline generated ahead of time, for the likeliest topics."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from models.results import Pun

RESERVE = Path(__file__).with_name("trained") / "reserve.tsv"


def read_puns(path: Path) -> dict[str, list[Pun]]:
    """Puns by topic, in the file's order."""
    puns = defaultdict(list)
    for line in path.read_text(encoding="utf-8").splitlines():
        topic, word, first, second, score, text = line.split("\t")
        puns[topic].append(Pun(text, word, (first, second), float(score), "reserve"))
    return dict(puns)


def pun_lines(topic: str, puns: Iterable[Pun]) -> str:
    """One topic's lines, as `read_puns` reads them."""
    return "".join(
        "\t".join([topic, pun.word, *pun.senses, f"{pun.score:.3f}", pun.text]) + "\n"
        for pun in puns
    )
