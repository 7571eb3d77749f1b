"""Trains and scores the paper's models and Navvu's reader on one split."""

from collections.abc import Callable
from functools import partial
from itertools import compress
from pathlib import Path
from typing import Annotated

import numpy as np
import typer
from sklearn.metrics import accuracy_score, f1_score, roc_auc_score

from models.results import Utterance
from models.suite import Models
from training.reader.published.encoder import encoder
from training.reader.published.fasttext import fasttext
from training.reader.published.split import ROW, Split, magazine_split, own_split
from training.reader.published.text_gcn import text_gcn
from training.reader.telugu_sources import joined

MULTILINGUAL_BERT = "google-bert/bert-base-multilingual-cased"


def shipped(split: Split) -> np.ndarray:
    """Test scores of the reader as it is installed, given each conversation as one text."""
    texts = (joined(chat)[0].text for chat in compress(split.conversations, ~split.training))
    return np.array([reading.score for reading in Models().read([*map(Utterance, texts)])])


def row_of(model: Callable[[Split], np.ndarray], split: Split) -> str:
    """A model's cells in the table."""
    try:
        scores = model(split)
    except OSError as error:
        typer.echo(error, err=True)
        return "not run: it could not be downloaded | |"
    labels, said = split.labels[~split.training], scores >= 0.5
    figures = accuracy_score(labels, said), f1_score(labels, said), roc_auc_score(labels, scores)
    return " | ".join(f"{figure:.3f}" for figure in figures)


def main(
    source: Annotated[
        Path, typer.Argument(exists=True, help=f"The folder of public data, or lines of {ROW}.")
    ],
    encoders: Annotated[
        list[str] | None,
        typer.Option(
            "--encoder", help="A Hugging Face name; repeatable.", show_default=MULTILINGUAL_BERT
        ),
    ] = None,
    epochs: Annotated[int, typer.Option(min=0, help="For each encoder; 0 skips them.")] = 2,
) -> None:
    """Print each model's accuracy, humor F1 and AUC on the test side."""
    try:
        split = magazine_split(source) if source.is_dir() else own_split(source)
    except (OSError, ValueError) as error:
        raise typer.BadParameter(str(error)) from None
    models: dict[str, Callable[[Split], np.ndarray]] = {
        "Text GCN": text_gcn,
        "FastText": fasttext,
        "Navvu as shipped": shipped,
    }
    if epochs:
        models |= {name: partial(encoder, name, epochs) for name in encoders or [MULTILINGUAL_BERT]}
    print(f"{split.training.sum()} conversations train, and {(~split.training).sum()} test.\n")
    print("| Model | Accuracy | F1 | AUC |\n|-|-:|-:|-:|")
    for name, model in models.items():
        print(f"| {name} | {row_of(model, split)} |", flush=True)


if __name__ == "__main__":
    typer.run(main)
