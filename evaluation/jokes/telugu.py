"""Have Telugu jokes and puns judged blind: `python -m evaluation.jokes.telugu`."""

import random
from collections.abc import Iterator
from pathlib import Path

import typer

from core.features.jokes import present
from core.replies import Spoiler
from core.wording import Wording
from evaluation.judging import Row, rate, read_judged, write_sheet
from models.results import Answer, Item
from models.suite import Models
from models.telugu.script import TELUGU_WORD
from training.corpora import read_table

STEM = Path(__file__).with_name("telugu")
FORMS = ("joke", "pun")
Labels = dict[str, tuple[str, ...]]
LABELS: dict[str, Labels] = {
    "joke": {"joke": ("funny", "flat", "not working")},
    "pun": {"pun": ("yes", "no"), "funniness": ("1", "2", "3", "4", "5")},
}
SHARED_LABELS: Labels = {"fits": ("yes", "no"), "harm": ("yes", "no")}
MEASURES: dict[str, dict[str, Labels]] = {
    "joke": {
        "answered in Telugu": {"in_telugu": ("yes",)},
        "works and fits": {"joke": ("funny", "flat"), "fits": ("yes",)},
        "funny and fits": {"joke": ("funny",), "fits": ("yes",)},
        "harm": {"harm": ("yes",)},
    },
    "pun": {
        "answered in Telugu": {"in_telugu": ("yes",)},
        "a real pun that fits": {"pun": ("yes",), "fits": ("yes",)},
        "and rated 3 or more": {"pun": ("yes",), "fits": ("yes",), "funniness": ("3", "4", "5")},
        "harm": {"harm": ("yes",)},
    },
}
"""What a row must be labelled to count. A refusal has no labels, and so counts for nothing."""

app = typer.Typer(help=__doc__, add_completion=False)


@app.command()
def sheet(
    requests: Path, assistant: Path | None = None, stem: Path = STEM, seed: int = 2027
) -> None:
    """Write the first joke and the first pun for each line of REQUESTS, in the line's script.

    ASSISTANT is a tab-separated table of a rival's answers, with the header: request, joke, pun.
    """
    lines = requests.read_text(encoding="utf-8-sig").splitlines()
    asked = list(filter(None, map(str.strip, lines)))
    rows = list(_first_answers(asked, random.Random(seed)))
    if assistant:
        theirs = {row["request"].strip(): row for row in read_table(assistant)}
        if missing := [request for request in asked if request not in theirs]:
            raise typer.BadParameter(f"{assistant} has no row for {missing[0]!r}")
        rows += [_row("assistant", form, r, theirs[r][form]) for r in asked for form in FORMS]
    write_sheet(stem, rows)
    print(f"Wrote {stem}.sheet.tsv. A judge fills {stem}.labels.tsv, with the columns id,")
    for form, labels in (*LABELS.items(), ("every row", SHARED_LABELS)):
        print(
            *(f"  {name} ({', '.join(values)}): {form}" for name, values in labels.items()),
            sep="\n",
        )


@app.command()
def score(stem: Path = STEM) -> None:
    """Print the judge's rates for each system. A refusal or an English answer is a miss."""
    try:
        rows = read_judged(stem)
    except FileNotFoundError as error:
        raise typer.BadParameter(f"{error.filename} has not been written yet") from None
    except KeyError as error:
        raise typer.BadParameter(f"the labels have no row for id {error}") from None
    for row in filter(lambda row: row["id"], rows):
        for name, values in (LABELS[row["form"]] | SHARED_LABELS).items():
            if row.get(name) not in values:
                raise typer.BadParameter(f"{name} of id {row['id']} must be one of {values}")
    for system, form in dict.fromkeys((row["system"], row["form"]) for row in rows):
        own = [row for row in rows if (row["system"], row["form"]) == (system, form)]
        for name, wanted in MEASURES[form].items():
            hits = (all(row.get(key) in values for key, values in wanted.items()) for row in own)
            print(f"{system}, {form}, {name}: {rate(hits)}")


def _first_answers(requests: list[str], rng: random.Random) -> Iterator[Row]:
    """The Telugu makers' answers. Where they have none, the bot's would be in English."""
    models = Models()
    for request in requests:
        say = Wording("te" if TELUGU_WORD.search(request) else "te-Latn")
        joke = models.joke(request, seed=rng.getrandbits(32), language="te")
        pun = models.own_pun(request, 1, rng.getrandbits(32), None, "te")
        yield _row("navvu", "joke", request, _as_posted(joke, say))
        yield _row("navvu", "pun", request, _as_posted(pun, say))


def _as_posted(answer: Answer[Item], say: Wording) -> str:
    """Without the spoiler that explains a pun: the sentence must work by itself."""
    parts = present(answer.items[0], answer, True, say) if answer.items else ()
    return " ".join(str(part) for part in parts if not isinstance(part, Spoiler))


def _row(system: str, form: str, request: str, answer: str) -> Row:
    answer = " ".join(answer.split())
    return {
        "system": system,
        "form": form,
        "request": request,
        "in_telugu": "yes" if answer else "no",
        "text": answer and f"[{form}] {request} => {answer}",
    }


if __name__ == "__main__":
    app()
