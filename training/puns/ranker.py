"""Fine-tunes the pun ranker."""

from collections.abc import Sequence

import typer

from models.puns.ranker import RANKER, ranker_input
from training.classifier import Labelled, train_classifier
from training.corpora import DataFolder
from training.puns.finalists import FINALISTS
from training.puns.ratings import Rated, own_samples, pun_shaped, puneval, semeval
from training.puns.sample import SAMPLES


def labelled(ratings: Sequence[Rated]) -> list[Labelled]:
    """The two targets: whether it is a pun, and, among puns, how funny."""
    return [
        Labelled(
            ranker_input(rated.word, rated.text),
            (
                rated.is_pun,
                min(1, (rated.funniness - 1) / 3) if rated.funniness and rated.is_pun else None,
            ),
        )
        for rated in ratings
    ]


def main(data: DataFolder) -> None:
    """One pass over everything, then one more over the output that it will have to rank."""
    raw, finalists = (own_samples(table, held_out=False) for table in (SAMPLES, FINALISTS))
    by_people = puneval(data, held_out=False) + semeval(data, 600) + pun_shaped(data, 600)
    base, adapter = RANKER.base, RANKER.adapter
    train_classifier(base, labelled(by_people + raw + finalists), adapter, 7e-4)
    train_classifier(base, labelled(finalists), adapter, 5e-4, start=adapter)


if __name__ == "__main__":
    typer.run(main)
