"""The test topics, and the jokes that a user would get for them."""

import random
from pathlib import Path

import numpy as np

from models.jokes.knowledge import noun_key
from models.jokes.maker import JokeMaker
from models.options import ModelOptions
from models.results import Joke, Refused
from models.runtime import Runtime
from models.text.inflection import frequency
from models.text.vocabulary import Trait, look_up
from models.topics import clean_topic
from training.corpora import read_lines

FOLDER = Path(__file__).parent
FUNNINESS = FOLDER / "runs" / "funniness"
UNLISTED_POOL = 2_000


def topics(name: str) -> list[str]:
    """One of the lists in `topics/`."""
    return list(read_lines(FOLDER / "topics" / f"{name}.txt"))


def shipped_maker() -> JokeMaker:
    """The model as the bot loads it."""
    return JokeMaker(Runtime(ModelOptions(threads=1)))


def is_listed(maker: JokeMaker, topic: str) -> bool:
    """Whether the topic lexicon has the topic, or its attributes are estimates."""
    row = maker.knowledge.rows.get(noun_key(clean_topic(topic)))
    return row is not None and bool(maker.knowledge.noun_listed[row])


def unlisted_topics(maker: JokeMaker, count: int) -> list[str]:
    """A draw from the commonest words that are mostly nouns and have only estimated attributes."""
    knowledge = maker.knowledge
    keys = (knowledge.noun_keys[row] for row in np.flatnonzero(~knowledge.noun_listed))
    nouns = [key for key in keys if (entry := look_up(key)) and Trait.MOSTLY_NOUN in entry.traits]
    commonest = sorted(nouns, key=frequency, reverse=True)[:UNLISTED_POOL]
    return random.Random(count).sample(commonest, count)


def first_jokes(maker: JokeMaker, topic: str, count: int) -> tuple[Joke, ...]:
    """None where the topic is refused."""
    try:
        return maker.jokes(clean_topic(topic), count, random.Random(topic)).items
    except Refused:
        return ()
