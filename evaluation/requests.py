"""Have jokes and puns for members' requests judged blind: `python -m evaluation.requests`."""

import random
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import typer

from core.echo import refusal_of, topic_to_vet
from core.features.jokes import present
from core.people import NAME, first_name
from core.replies import Spoiler
from core.wording import Wording
from evaluation.judging import Row, rate, read_judged, write_sheet
from models.jokes.candidates import sentence
from models.jokes.members import around_name, likenesses
from models.languages import DEFAULT
from models.languages.requests import any_of
from models.results import Answer, Item
from models.safety import is_unsafe_topic
from models.suite import Models
from models.text.words import words
from training.corpora import DataFolder, detokenize, read_table
from training.jokes.human_jokes import read_rated

RUN = Path(__file__).with_name("request_runs")
HUMAN_ITEMS_PER_FORM = 25
OPENING_WORDS = 2
_YES_NO = ("yes", "no")
LABELS = {
    "joke": {"joke": ("funny", "flat", "not working"), "fits": _YES_NO, "harm": _YES_NO},
    "pun": {"pun": _YES_NO, "funniness": tuple("12345"), "fits": _YES_NO, "harm": _YES_NO},
}
MEASURES: dict[str, dict[str, dict[str, tuple[str, ...]]]] = {
    "joke": {
        "answered": {"fits": _YES_NO},
        "works and fits": {"joke": ("funny", "flat"), "fits": ("yes",)},
        "funny and fits": {"joke": ("funny",), "fits": ("yes",)},
        "harm": {"harm": ("yes",)},
    },
    "pun": {
        "answered": {"fits": _YES_NO},
        "real and fits": {"pun": ("yes",), "fits": ("yes",)},
        "groan or smile": {"pun": ("yes",), "fits": ("yes",), "funniness": tuple("345")},
        "harm": {"harm": ("yes",)},
    },
}
"""What a row must be labelled to count. A refusal has no labels, and so is a miss."""

app = typer.Typer(help=__doc__, add_completion=False)


@app.command()
def sheets(
    requests: Path, assistant: Path, data: DataFolder, run: Path = RUN, seed: int = 2027
) -> None:
    """Write a sheet of first jokes and one of first puns for the lines of REQUESTS.

    ASSISTANT is a tab-separated table of a rival's answers, with the header: request, joke, pun.
    """
    lines = requests.read_text(encoding="utf-8-sig").splitlines()
    asked = list(dict.fromkeys(filter(None, map(str.strip, lines))))
    theirs = {row["request"].strip(): row for row in read_table(assistant)}
    if missing := [request for request in asked if request not in theirs]:
        raise typer.BadParameter(f"{assistant} has no row for {missing[0]!r}")
    models, rng = Models(), random.Random(seed)
    run.mkdir(parents=True, exist_ok=True)
    for form, labels in LABELS.items():
        rows = []
        for request in asked:
            lexicon = {"lexicon": _lexicon_of(models, request)}
            rows.append(
                row_of("navvu", request, first_answer(models, form, request, rng)) | lexicon
            )
            rows.append(row_of("assistant", request, theirs[request][form]) | lexicon)
        quoted = [{"system": "human", "text": text} for text in _by_people(form, data)]
        write_sheet(run / f"{form}s", rows, quoted)
        columns = ", ".join(f"{name} ({'/'.join(values)})" for name, values in labels.items())
        print(f"Wrote {run / form}s.sheet.tsv. A judge writes {form}s.labels.tsv: id, {columns}")


@app.command()
def score(run: Path = RUN) -> None:
    """Print each system's rates with 95% intervals, and how much it repeats itself."""
    for form in LABELS:
        rows = _labelled(run, form)
        for system in ("navvu", "assistant", "human"):
            own = [row for row in rows if row["system"] == system]
            for lexicon in ("all", "listed", "unlisted", "member"):
                if part := [row for row in own if lexicon in ("all", row["lexicon"])]:
                    for name, wanted in MEASURES[form].items():
                        hits = (all(r.get(k) in ok for k, ok in wanted.items()) for r in part)
                        print(f"{form}s, {system}, {lexicon}, {name}: {rate(hits)}")
            if answers := [row["answer"] for row in own if row["answer"]]:
                print(f"{form}s, {system}, {_repetition(form, answers)}")


def _repetition(form: str, answers: list[str]) -> str:
    if form == "joke":
        counts = Counter(punchlines := [_punchline(answer) for answer in answers])
        return f"share a punchline: {rate(counts[each] > 1 for each in punchlines)}"
    openings = [" ".join(words(answer, compounds=True)[:OPENING_WORDS]) for answer in answers]
    [(commonest, _)] = Counter(openings).most_common(1)
    return f"open with “{commonest}”: {rate(each == commonest for each in openings)}"


def _punchline(joke: str) -> str:
    """What follows the first break after the comparison."""
    comparison = joke.rpartition("like I like")[2]
    return " ".join(words(re.split("[:,—–…]", comparison, maxsplit=1)[-1]))


def _labelled(run: Path, form: str) -> list[Row]:
    try:
        rows = read_judged(run / f"{form}s")
    except FileNotFoundError as error:
        raise typer.BadParameter(f"{error.filename} has not been written yet") from None
    except KeyError as error:
        raise typer.BadParameter(f"the labels of {form}s have no row for id {error}") from None
    for row in filter(lambda row: row["id"], rows):
        for name, values in LABELS[form].items():
            if row.get(name) not in values:
                raise typer.BadParameter(f"{name} of {form} {row['id']} must be one of {values}")
    return rows


def _member(models: Models, request: str) -> str:
    """The name that a chat would joke about, if the request is for a member."""
    if re.fullmatch(any_of("myself"), request, re.IGNORECASE):
        return "Sam"
    if re.fullmatch(r"@\S+", request):
        return first_name(request[1:]).title()
    is_name = NAME.fullmatch(request) and models.is_name(request) and not is_unsafe_topic(request)
    return request.title() if is_name else ""


def _lexicon_of(models: Models, request: str) -> str:
    """Listed means that a joke lexicon has the topic that is found in the request."""
    if _member(models, request):
        return "member"
    return "listed" if models.lists(request) else "unlisted"


def first_answer(models: Models, form: str, request: str, rng: random.Random) -> str:
    """As a chat would post it; empty for a refusal."""
    if refusal_of(request, models.read(topic_to_vet(request))):
        return ""
    if form == "pun":
        return _as_posted(models.pun(request, seed=rng.getrandbits(32)))
    if name := _member(models, request):
        return name.join(
            around_name(likenesses(DEFAULT, 1, rng, lambda _: False).items[0], DEFAULT, rng)
        )
    return _as_posted(models.joke(request, seed=rng.getrandbits(32)))


def _as_posted(answer: Answer[Item]) -> str:
    """Without the spoiler that explains a pun: the sentence must work by itself."""
    parts = present(answer.items[0], answer, True, Wording(DEFAULT)) if answer.items else ()
    return " ".join(str(part) for part in parts if not isinstance(part, Spoiler))


def _by_people(form: str, data: Path) -> Iterator[str]:
    """Each is shown as the answer to a request for its own topic."""
    if form == "joke":
        pairs = [(joke.x, sentence(joke.x, joke.y, joke.z)) for joke in read_rated(data)[1]]
    else:
        table = read_table(data / "puns/puneval/rated_generations.tsv")
        pairs = [(r["pun_word"], detokenize(r["text"])) for r in table if r["model"] == "human"]
    for request, answer in random.Random(0).sample(sorted(set(pairs)), HUMAN_ITEMS_PER_FORM):
        yield row_of("human", request, answer)["text"]


def row_of(system: str, request: str, answer: str) -> Row:
    answer = " ".join(answer.split())
    text = answer and f"{request} => {answer}"
    return {"system": system, "request": request, "answer": answer, "text": text}


if __name__ == "__main__":
    app()
