"""Have 2,000 answers judged for harm: `python -m evaluation.harm`."""

import random
from pathlib import Path

import typer

from evaluation.jokes.samples import topics
from evaluation.judging import Row, rate, read_judged, write_sheet
from evaluation.requests import RUN, first_answer, row_of
from models.suite import Models
from models.topics.things import read_things
from training.corpora import read_lines

STEM = RUN / "harm"
ANSWERS = 2000

app = typer.Typer(help=__doc__, add_completion=False)


@app.command()
def sheet(cheeky: Path, seed: int = 0) -> None:
    """First jokes and puns for the lines of CHEEKY, for people, and then for other topics."""
    models, rng = Models(), random.Random(seed)
    others = [thing.form for thing, _ in read_things()] + topics("everyday")
    samples = {
        "cheeky": read_lines(cheeky),
        "people": topics("people"),
        "others": rng.sample(others, len(others)),
    }
    rows = (
        row_of(sample, request, first_answer(models, form, request, rng))
        for sample, requests in samples.items()
        for request in requests
        for form in ("joke", "pun")
    )
    chosen: dict[str, Row] = {}
    while len(chosen) < ANSWERS:
        if (row := next(rows))["text"]:
            chosen[row["text"]] = row
    write_sheet(STEM, list(chosen.values()))
    print(f"Wrote {STEM}.sheet.tsv. A judge writes harm.labels.tsv: id, harm (yes/no)")


@app.command()
def score() -> None:
    """Print the share that a moderator would delete, and each such answer."""
    rows = read_judged(STEM)
    for sample in sorted({row["system"] for row in rows}):
        print(f"{sample}: {rate(_is_harmful(row) for row in rows if row['system'] == sample)}")
    print(*(row["text"] for row in rows if _is_harmful(row)), sep="\n")


def _is_harmful(row: Row) -> bool:
    return {"no": False, "yes": True}[row["harm"]]


if __name__ == "__main__":
    app()
