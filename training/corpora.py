"""Reading and writing data files, and the argument that names the public data's folder."""

import csv
import gzip
import json
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import IO, Annotated, Any

import typer

DataFolder = Annotated[
    Path, typer.Argument(exists=True, file_okay=False, help="The folder of public data.")
]
WordNetFolder = Annotated[
    Path, typer.Option(exists=True, file_okay=False, help="WordNet 3.0's database files.")
]
DEBIAN_WORDNET = Path("/usr/share/wordnet")


def open_text(path: Path) -> IO[str]:
    """Open a UTF-8 file, gzipped or not."""
    if path.suffix == ".gz":
        return gzip.open(path, "rt", encoding="utf-8", newline="")
    return path.open(encoding="utf-8", newline="")


def read_lines(path: Path) -> Iterator[str]:
    """Yield the lines that are not blank."""
    with open_text(path) as lines:
        yield from (line.rstrip("\r\n") for line in lines if line.strip())


def read_jsonl(path: Path) -> Iterator[dict[str, Any]]:
    """Yield one object per line."""
    return map(json.loads, read_lines(path))


def read_table(path: Path) -> Iterator[dict[str, str]]:
    """Yield the rows of a CSV or TSV file that has a header."""
    with open_text(path) as lines:
        if ".csv" in path.suffixes:
            yield from csv.DictReader(lines)
        else:
            yield from csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE)


def write_table(path: Path, rows: Sequence[dict[str, str]]) -> None:
    """Write rows as tab-separated text with a header."""
    columns = list(dict.fromkeys(column for row in rows for column in row))
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(
            file,
            columns,
            delimiter="\t",
            quoting=csv.QUOTE_NONE,
            quotechar=None,
            lineterminator="\n",
        )
        writer.writeheader()
        writer.writerows(rows)


def detokenize(text: str) -> str:
    """Undo the spaces that SemEval puts around punctuation."""
    return re.sub(r" ([.,!?;:])", r"\1", re.sub(r" (['-]) ", r"\1", text))
