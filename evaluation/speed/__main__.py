"""Prints the speed tables in docs/results.md."""

import asyncio

import typer

from evaluation.speed import load
from evaluation.speed.interfaces import time_interfaces, time_processes
from evaluation.speed.models import compare_detection, compare_puns
from evaluation.speed.timing import chat_mixes
from models.suite import Models
from training.corpora import DataFolder

LOAD_SECONDS = 60


def main(data: DataFolder) -> None:
    """Run every benchmark, in under five minutes."""
    models, mixes = Models(), chat_mixes(data)
    models.warm_up()
    models.live_pun("quartz")
    compare_detection(models, mixes)
    compare_puns(models)
    time_processes()
    asyncio.run(time_interfaces(models, mixes))
    load.main(data, LOAD_SECONDS)


if __name__ == "__main__":
    typer.run(main)
