"""Fine-tunes the pun ranker."""

from collections.abc import Sequence

import typer

from models.puns.ranker import RANKER, ranker_input
from training.classifier import Labelled, train_classifier
from training.corpora import DataFolder
from training.puns.ratings import Rated, own_samples, pun_shaped, puneval, semeval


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
    own = own_samples(held_out=False)
    by_people = puneval(data, held_out=False) + semeval(data, 600) + pun_shaped(data, 600)
    train_classifier(RANKER.base, labelled(by_people + own), RANKER.adapter, 1e-3)
    train_classifier(RANKER.base, labelled(own), RANKER.adapter, 7e-4, start=RANKER.adapter)


if __name__ == "__main__":
    typer.run(main)
