"""Prints every quality figure in the docs: `python -m evaluation.quality DATA`."""

import subprocess
import sys

import typer

from training.corpora import DataFolder

REPORTS = (
    "requests score",
    "harm score",
    "jokes.judged",
    "jokes.measures",
    "jokes.ablation DATA",
    "jokes.telugu score",
    "puns.quality score",
    "puns.quality ranker DATA",
    "reader.english DATA",
    "reader.telugu DATA",
    "telugu.identification DATA",
    "telugu.transliteration DATA",
    "safety.rates DATA",
)


def main(data: DataFolder) -> None:
    """Run each report in turn. Judged figures come from the committed labels."""
    for report in REPORTS:
        print(f"\n## python -m evaluation.{report}\n", flush=True)
        words = [str(data) if word == "DATA" else word for word in f"evaluation.{report}".split()]
        subprocess.run([sys.executable, "-m", *words], check=True)


if __name__ == "__main__":
    typer.run(main)
