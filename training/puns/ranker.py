"""Fine-tunes the pun ranker."""

import random
from collections.abc import Sequence

import typer

from models.puns.ranker import RANKER, ranker_input
from training.classifier import Labelled, train_classifier
from training.corpora import DataFolder
from training.puns.finalists import FINALISTS
from training.puns.ratings import (
    Rated,
    by_track_record,
    own_samples,
    pun_shaped,
    puneval,
    semeval,
    unseen_words,
)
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
    """One pass over everything rated; then one over other styles and the output it will rank."""
    unseen, rng = unseen_words(data), random.Random(0)

    def allowed(ratings: Sequence[Rated]) -> list[Rated]:
        return [rated for rated in ratings if rated.word not in unseen]

    raw, finalists = (own_samples(table, held_out=False) for table in (SAMPLES, FINALISTS))
    homographs = allowed(puneval(data, held_out=False))
    sound_alikes = allowed(puneval(data, False, "het") + puneval(data, True, "het"))
    by_people = 2 * (homographs + sound_alikes) + allowed(
        semeval(data, 1500) + pun_shaped(data, 800)
    )
    base, adapter = RANKER.base, RANKER.adapter
    train_classifier(base, labelled(by_people + raw + finalists), adapter, 7e-4)
    guessed = [
        Labelled(ranker_input(word, text), (share, None))
        for word, text, share in rng.sample(by_track_record(data), 3000)
    ]
    rated_again = labelled(homographs + finalists + rng.sample(raw, 600))
    train_classifier(base, guessed + rated_again, adapter, 5e-4, start=adapter)


if __name__ == "__main__":
    typer.run(main)
