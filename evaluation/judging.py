"""Blind judging: shuffled sheets without origins, and rates with intervals.

A run is three tab-separated files with one stem. `.sheet.tsv` (id, text) is all that the judge
sees. `.key.tsv` holds each id's origin. The judge writes `.labels.tsv`, with a header: id, then
one column per question.
"""

import math
import random
from collections.abc import Iterable, Sequence
from pathlib import Path

from training.corpora import read_table, write_table

Row = dict[str, str]


def write_sheet(stem: Path, rows: Sequence[Row], quoted: Sequence[Row] = ()) -> None:
    """Write the sheet and the key. Each row has "text"; its other columns go in the key alone.

    The key is committed, so it leaves out the text of `quoted` rows, which is other people's.
    """
    texts = sorted({row["text"] for row in [*rows, *quoted] if row["text"]})
    random.Random(0).shuffle(texts)
    ids = {text: str(number) for number, text in enumerate(texts, 1)}
    write_table(_file(stem, "sheet"), [{"id": id_, "text": text} for text, id_ in ids.items()])
    key = [{"id": ids.get(row["text"], ""), **row} for row in rows]
    key += [{"id": ids[row["text"]], **row, "text": ""} for row in quoted]
    write_table(_file(stem, "key"), key)


def read_judged(stem: Path) -> list[Row]:
    """The key's rows with their labels. A row with no text, a refusal, has none."""
    labels = {row["id"]: row for row in read_table(_file(stem, "labels"))}
    return [row | labels[row["id"]] if row["id"] else row for row in read_table(_file(stem, "key"))]


def rate(outcomes: Iterable[bool]) -> str:
    """A share with its 95% Wilson interval and its count, such as "62% (52–71, n=100)"."""
    flags = list(outcomes)
    total, z = len(flags), 1.96
    share = sum(flags) / total
    centre = (share + z**2 / (2 * total)) / (1 + z**2 / total)
    margin = z * math.sqrt(share * (1 - share) / total + z**2 / (4 * total**2)) / (1 + z**2 / total)
    digits = 0 if total < 500 else 1
    low, high = (100 * abs(bound) for bound in (centre - margin, centre + margin))
    return f"{100 * share:.{digits}f}% ({low:.{digits}f}–{high:.{digits}f}, n={total})"


def _file(stem: Path, kind: str) -> Path:
    return stem.with_name(f"{stem.name}.{kind}.tsv")
