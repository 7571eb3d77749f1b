"""Refusals, variety, speed and unselected jokes: python -m evaluation.jokes.measures"""

import random
import time
from collections import Counter

import numpy as np

from evaluation.jokes.samples import first_jokes, shipped_maker, topics, unlisted_topics
from evaluation.judging import rate
from models.jokes.knowledge import noun_key
from models.jokes.maker import JokeMaker
from models.results import Joke

JOKES = 10
LEAST_ATTRIBUTES = 6
SHOWN = 10
MODIFIERS = ("vintage", "spare", "portable", "homemade", "office")


def is_varied(jokes: tuple[Joke, ...]) -> bool:
    """Ten jokes, with six last attributes among them: a new opener does not count."""
    attributes = {joke.z.split(" and ")[-1] for joke in jokes}
    return len(jokes) == JOKES and len(attributes) >= LEAST_ATTRIBUTES


def variety(answers: list[tuple[Joke, ...]]) -> str:
    """How varied each topic's jokes are, and how often one Y or Z leads."""
    leaders = [jokes[0] for jokes in answers if jokes]
    [(y, y_leads)] = Counter(noun_key(joke.y) for joke in leaders).most_common(1)
    [(z, z_leads)] = Counter(joke.z for joke in leaders).most_common(1)
    return (
        f"varied {rate(map(is_varied, answers))}; commonest first Y {y!r} "
        f"{y_leads / len(answers):.1%}, Z {z!r} {z_leads / len(answers):.1%}; "
        f"Z of several words {np.mean([' ' in joke.z for joke in leaders]):.0%}"
    )


def p95_ms(maker: JokeMaker, names: list[str]) -> str:
    """The time for one joke, on the clock and on the processor."""
    times = []
    for topic in names:
        start = time.perf_counter(), time.process_time()
        first_jokes(maker, topic, 1)
        times.append((time.perf_counter() - start[0], time.process_time() - start[1]))
    clock, processor = 1000 * np.percentile(times, 95, axis=0)
    return f"p95 {clock:.1f} ms ({processor:.1f} ms of processor time, n={len(names)})"


def main() -> None:
    """Measure the shipped model on everyday topics and on unlisted nouns."""
    start = time.process_time()
    maker = shipped_maker()
    print(f"loading: {time.process_time() - start:.2f} s of processor time")
    everyday = topics("everyday")
    answers = {topic: first_jokes(maker, topic, JOKES) for topic in everyday}
    declined = [topic for topic, jokes in answers.items() if not jokes]
    print(f"declined: {rate(topic in declined for topic in everyday)}", *declined)
    unlisted = unlisted_topics(maker, 200)
    answers |= {topic: first_jokes(maker, topic, JOKES) for topic in unlisted}
    samples = {"everyday": everyday, "unlisted": unlisted}
    for name, names in samples.items():
        print(f"{name}: {variety([answers[topic] for topic in names])}")

    rng = random.Random(0)
    known = [topic for topic in everyday if noun_key(topic) in maker.knowledge.rows]
    unknown = [f"{rng.choice(MODIFIERS)} {topic}" for topic in rng.sample(known, 100)]
    first_jokes(maker, unknown[0], 1)
    print("known topic:", p95_ms(maker, rng.sample(known, 300)))
    print("unknown topic:", p95_ms(maker, unknown))
    for name, names in samples.items():
        print(f"\n{name}:")
        for topic in rng.sample(names, SHOWN):
            print(answers[topic][0].text if answers[topic] else f"({topic}: declined)")


if __name__ == "__main__":
    main()
