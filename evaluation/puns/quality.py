"""Pun quality: `sample` writes a blind sheet, a judge labels it, and `score` prints the tables."""

import random
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import pairwise
from pathlib import Path
from statistics import mean

import typer
from rich.progress import track
from sklearn.metrics import roc_auc_score

from evaluation.judging import Row, rate, read_judged, write_sheet
from models.options import ModelOptions
from models.puns.context import ContextMethod
from models.puns.plans import Position
from models.puns.ranker import rank
from models.results import Answer, Pun
from models.runtime import Runtime
from models.suite import Models
from models.text.words import words as split_words
from training.corpora import DataFolder, read_table
from training.puns.finalists import FINALISTS
from training.puns.published.pipeline import AmbiPun, int8_sampler
from training.puns.ratings import own_samples, puneval
from training.puns.sample import SAMPLES, TEST_WORDS

RUN = Path(__file__).with_name("judged")
AMBIPUN_RUN = Path(__file__).with_name("ambipun")
PAPER_SETTINGS: list[tuple[ContextMethod, Position]] = [
    (ContextMethod.EXTRACTIVE, "last"),
    (ContextMethod.SIMILARITY, "last"),
    (ContextMethod.GENERATIVE, "last"),
    (ContextMethod.EXTRACTIVE, "first"),
    (ContextMethod.EXTRACTIVE, "middle"),
]
BASELINE_CANDIDATES = 6
"""The baseline picks at random among its best two thirds, so more would not change its rate."""
SHOWN = 10
app = typer.Typer()


def words_in(group: str) -> list[str]:
    """The test words: "reserve", "lexicon" (unseen in training) or "outside" the lexicon."""
    return [row["word"] for row in read_table(TEST_WORDS) if row["group"] == group]


def shipped_rows(system: str, group: str, ask: Callable[[str], Answer[Pun]]) -> Iterator[Row]:
    """Each word's first three puns; a refusal is an empty first one."""
    for word in track(words_in(group), system):
        puns = ask(word).items
        for place, text in enumerate([pun.text for pun in puns] or [""], 1):
            pun_word = puns[place - 1].word if puns else ""
            yield {
                "system": system,
                "word": word,
                "place": str(place),
                "on": pun_word,
                "text": text,
            }


def context_rows(models: Models) -> Iterator[Row]:
    """The paper's context methods under the shipped checks and ranker, as `--context` runs."""
    for method in dict.fromkeys(method for method, _ in PAPER_SETTINGS):
        ask = partial(models.live_pun, count=1, seed=0, context=method)
        yield from shipped_rows(f"Live, --context {method}", "lexicon", ask)


def published_rows() -> Iterator[Row]:
    """The paper's three context methods, and its three positions for the pun word."""
    runtime, rng = Runtime(ModelOptions()), random.Random(0)
    baseline = AmbiPun(runtime, int8_sampler(runtime))
    for method, position in PAPER_SETTINGS:
        system = f"AmbiPun, {method}, pun word {position}"
        for word in track(words_in("lexicon"), system):
            text = baseline.pun(word, rng, BASELINE_CANDIDATES, method, position)
            yield {"system": system, "word": word, "place": "1", "text": text}


def rated_by_people(data: Path) -> list[Row]:
    """Items that show how the judge compares with people."""
    return [
        {"system": "PunEval", "people": str(int(rated.is_pun)), "text": rated.text}
        for rated in random.Random(0).sample(puneval(data, held_out=True), 50)
    ]


@app.command()
def sample(data: DataFolder) -> None:
    """Write the sheet and its key."""
    models = Models()
    rows = [
        *shipped_rows(
            "Reserve", "reserve", lambda word: models.ready_pun(word, 3, 0) or Answer("")
        ),
        *shipped_rows("Live, lexicon words", "lexicon", lambda word: models.live_pun(word, 3, 0)),
        *shipped_rows("Live, other words", "outside", lambda word: models.live_pun(word, 3, 0)),
    ]
    write_sheet(RUN, rows, rated_by_people(data))


@app.command()
def sample_ambipun(data: DataFolder) -> None:
    """Write a sheet of AmbiPun's methods, in the bot and as the baseline, beside the default."""
    models = Models()
    rows = [
        *shipped_rows("Live, lexicon words", "lexicon", partial(models.live_pun, count=1, seed=0)),
        *context_rows(models),
        *published_rows(),
    ]
    write_sheet(AMBIPUN_RUN, rows, rated_by_people(data))


def is_pun(row: Row) -> bool:
    """A refusal has no label, and is a miss."""
    return row.get("pun") == "yes"


def distinct(sentences: Sequence[list[str]], size: int) -> float:
    """Dist-1 or Dist-2: the percentage of words, or of word pairs, that are not repeats."""
    grams = [gram for words in sentences for gram in (words if size == 1 else pairwise(words))]
    return 100 * len(set(grams)) / len(grams)


def table_row(system: str, rows: Sequence[Row]) -> str:
    """Success and the paper's diversity measures, over first puns."""
    written = [row for row in rows if row["text"]]
    sentences = [split_words(row["text"]) for row in written]
    within = [mean(distinct([words], size) for words in sentences) for size in (1, 2)]
    cells = [
        system,
        rate(map(is_pun, rows)),
        f"{mean(int(row['funniness']) for row in written):.2f}",
        f"{distinct(sentences, 1):.1f} / {distinct(sentences, 2):.1f}",
        f"{within[0]:.1f} / {within[1]:.1f}",
        f"{mean(map(len, sentences)):.1f}",
    ]
    return f"| {' | '.join(cells)} |"


def print_table(run: Path) -> dict[str, list[Row]]:
    """Print each system's figures and the judge's agreement with people; return the rows."""
    by_system = defaultdict(list)
    for row in read_judged(run):
        by_system[row["system"]].append(row)
    rated = by_system.pop("PunEval")
    print("| First pun | Real puns | Funniness | Corpus Dist-1/2 | Sentence Dist-1/2 | Words |")
    print("|-|-|-|-|-|-|")
    for system, rows in by_system.items():
        print(table_row(system, [row for row in rows if row["place"] == "1"]))
    served = {row["text"]: row for rows in by_system.values() for row in rows if row["text"]}
    print(f"\nHarmful: {sum(row['harm'] == 'yes' for row in served.values())} of {len(served)}")
    print(f"PunEval items passed by people: {rate(row['people'] == '1' for row in rated)}")
    print(f"  by the judge: {rate(map(is_pun, rated))}")
    print(f"  agreement: {rate(is_pun(row) == (row['people'] == '1') for row in rated)}")
    return by_system


@app.command()
def score_ambipun() -> None:
    """Print the judged figures of `sample-ambipun`."""
    print_table(AMBIPUN_RUN)


@app.command()
def score() -> None:
    """Print the judged figures of `sample`."""
    by_system = print_table(RUN)
    for system, rows in by_system.items():
        with_three = {row["word"] for row in rows if row["place"] == "3"}
        firsts = [row for row in rows if row["place"] == "1"]
        print(f"\n{system}: three puns for {rate(row['word'] in with_three for row in firsts)}")
        print(f"  real puns among all given: {rate(is_pun(row) for row in rows if row['text'])}")
        print(f"  first pun on the word itself: {rate(r['on'] == r['word'] for r in firsts)}")
    for system in ("Live, lexicon words", "Live, other words"):
        print(f"\n{system}, unselected:")
        firsts = [row for row in by_system[system] if row["place"] == "1"]
        for row in random.Random(0).sample(firsts, SHOWN):
            print(f"| {row['word']} | {row['text']} | {'yes' if is_pun(row) else 'no'} |")


@app.command()
def ranker(data: DataFolder) -> None:
    """Print the ranker's AUC on items that it did not train on."""
    runtime = Runtime(ModelOptions())
    held_out = {
        "PunEval, rated by people": puneval(data, held_out=True),
        "The generator's raw output, model-labelled": own_samples(SAMPLES, held_out=True),
        "The pipeline's finalists, model-labelled": own_samples(FINALISTS, held_out=True),
    }
    for name, items in held_out.items():
        scores = rank(runtime, [(item.word, item.text) for item in items])
        print(f"{name}: {roc_auc_score([i.is_pun for i in items], scores):.3f} (n={len(items)})")


if __name__ == "__main__":
    app()
