"""Put scored jokes in an order in which each is unlike those before it."""

import random
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from models.jokes.candidates import stems
from models.results import Joke, Skip
from models.safety import is_offensive

JITTER = 0.08
"""The most that luck adds to a score, so that any seed's first joke is close to the best."""
REPEAT_PENALTY = 0.9
ECHO_PENALTY = 0.3


class Option(NamedTuple):
    joke: Joke
    attributes: frozenset[str]


def varied(options: Sequence[Option], rng: random.Random, skip: Skip | None) -> Iterator[Joke]:
    """The best joke, then the best that is unlike those given or skipped, and so on."""
    jokes = [option.joke for option in options]
    appeal = np.array([joke.score + rng.uniform(0, JITTER) for joke in jokes])
    ys = np.array([joke.y for joke in jokes])
    words = [stems(f"{joke.y} {joke.z}") for joke in jokes]

    def use(index: int) -> None:
        used = options[index].attributes
        appeal[index] = -np.inf
        appeal[[not used.isdisjoint(other.attributes) for other in options]] -= REPEAT_PENALTY
        appeal[ys == ys[index]] -= REPEAT_PENALTY
        appeal[[not words[index].isdisjoint(other) for other in words]] -= ECHO_PENALTY

    for index, joke in enumerate(jokes):
        if skip and skip(joke.text):
            use(index)
    while appeal.max(initial=-np.inf) > -np.inf:
        best = int(appeal.argmax())
        use(best)
        if not is_offensive(jokes[best].text):
            yield jokes[best]
