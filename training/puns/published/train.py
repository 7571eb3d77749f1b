"""Fine-tunes the baseline's keywords-to-sentence model on SemEval-2017's puns."""

import random
from pathlib import Path

import typer

from training.corpora import DataFolder, detokenize, read_table
from training.puns.keywords import keyword_pair

ADAPTER = Path(__file__).with_name("generator.safetensors")
RANK = 4


def main(data: DataFolder) -> None:
    """Train the adapter."""
    from training.seq2seq import train_t5

    rng = random.Random(0)
    pairs = [
        keyword_pair(detokenize(row["text"]), row["pun_word"].lower(), rng)
        for row in read_table(data / "puns/semeval2017_task7/puns.tsv")
        if row["id"].startswith("hom") and row["pun_word"]
    ]
    train_t5(pairs, ADAPTER, RANK, learning_rate=2e-3)


if __name__ == "__main__":
    typer.run(main)
