"""JokeJudger's jokes, which people rated from one to five stars."""

import random
from dataclasses import dataclass
from pathlib import Path

from training.corpora import read_table

CALIBRATION_JOKES = 50
LEAST_RATINGS = 10


@dataclass(frozen=True)
class RatedJoke:
    """One joke and every rating that it got."""

    x: str
    y: str
    z: str
    by_a_person: bool
    stars: tuple[int, ...]

    def share(self, least_stars: int) -> float:
        """The share of raters who gave at least this many stars."""
        return sum(stars >= least_stars for stars in self.stars) / len(self.stars)


def read_rated(data: Path) -> tuple[list[RatedJoke], list[RatedJoke]]:
    """The jokes to train on, and the human jokes kept back to calibrate a judge."""
    jokes = [
        RatedJoke(
            x=row["x"].strip(),
            y=row["y"].strip(),
            z=row["z"].strip(" ."),
            by_a_person=row["source"] in ("volunteer", "scraped"),
            stars=tuple(map(int, row["ratings"].split(","))),
        )
        for row in read_table(data / "jokes" / "jokejudger" / "jokes.tsv")
        if row["ratings"]
    ]
    well_rated = [joke for joke in jokes if joke.by_a_person and len(joke.stars) >= LEAST_RATINGS]
    kept_back = random.Random(0).sample(well_rated, CALIBRATION_JOKES)
    punchlines = {joke.z for joke in kept_back}
    return [joke for joke in jokes if joke.z not in punchlines], kept_back
