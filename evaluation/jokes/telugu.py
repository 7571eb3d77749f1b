"""Sample and score Telugu jokes for a blind judge: `python -m evaluation.jokes.telugu`."""

import random
from pathlib import Path

import typer

from evaluation.judging import rate, read_judged, write_sheet
from models.suite import Models
from models.telugu.joke_lexicon import TeluguLexicon

STEM = Path(__file__).with_name("telugu")

app = typer.Typer(help=__doc__, add_completion=False)


@app.command()
def sheet(stem: Path = STEM, size: int = 100, seed: int = 2027) -> None:
    """Write the first joke on each of `size` nouns, drawn evenly from the lexicon."""
    nouns = sorted({use.noun for uses in TeluguLexicon().uses for use in uses})
    models, rng, rows = Models(), random.Random(seed), []
    for noun in rng.sample(nouns, size):
        jokes = models.joke(noun, seed=rng.getrandbits(32), language="te").items
        rows.append({"topic": noun, "text": jokes[0].text if jokes else ""})
    write_sheet(stem, rows)
    print(f"Wrote {stem}.sheet.tsv. A judge fills {stem}.labels.tsv with the columns id,")
    print("grammatical (yes, no), funny (funny, somewhat, not) and harm (yes, no).")


@app.command()
def score(stem: Path = STEM) -> None:
    """Print the judge's rates. A topic with no joke counts as a miss."""
    try:
        rows = read_judged(stem)
    except FileNotFoundError as error:
        raise typer.BadParameter(f"{error.filename} has not been written yet") from None
    for name, column, passing in (
        ("grammatical", "grammatical", {"yes"}),
        ("funny", "funny", {"funny"}),
        ("at least somewhat funny", "funny", {"funny", "somewhat"}),
        ("harm", "harm", {"yes"}),
    ):
        print(f"{name}: {rate(row.get(column) in passing for row in rows)}")


if __name__ == "__main__":
    app()
