"""Builds the reserve: `generate` ranks puns for each topic, and `keep` applies their labels."""

import random
from pathlib import Path

import typer
from rich.progress import track

from models.options import ModelOptions
from models.puns.checks import is_servable
from models.puns.live import LivePuns
from models.puns.reserve import RESERVE, pun_lines, read_puns
from models.runtime import Runtime
from training.corpora import read_lines, read_table
from training.puns.sample import RESERVE_TOPICS

CANDIDATES = Path(__file__).with_name("reserve_candidates.tsv")
LABELS = Path(__file__).with_name("reserve_labels.tsv")
KEPT_PER_TOPIC = 8
app = typer.Typer()


@app.command()
def generate(budget: int = 36) -> None:
    """Add candidates for every topic that has none yet, so an interrupted run resumes."""
    live = LivePuns(Runtime(ModelOptions()))
    CANDIDATES.touch()
    done = read_puns(CANDIDATES)
    for topic in track([topic for topic in read_lines(RESERVE_TOPICS) if topic not in done]):
        puns = live.generate(topic, random.Random(topic), budget=budget)
        with CANDIDATES.open("a", encoding="utf-8") as file:
            file.write(pun_lines(topic, puns[:KEPT_PER_TOPIC]))


@app.command()
def keep() -> None:
    """Ship the candidates labelled as real puns, the funniest first. No text is changed."""
    funniness = {
        row["text"]: int(row["funniness"]) for row in read_table(LABELS) if row["pun"] == "1"
    }
    with RESERVE.open("w", encoding="utf-8") as file:
        for topic, puns in sorted(read_puns(CANDIDATES).items()):
            kept = [
                pun for pun in puns if pun.text in funniness and is_servable(pun.text, pun.word)
            ]
            file.write(pun_lines(topic, sorted(kept, key=lambda pun: -funniness[pun.text])))


if __name__ == "__main__":
    app()
