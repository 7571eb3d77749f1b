"""Jokes that name an unlisted topic, from attributes that are true of anything of its sort."""

import random
from collections.abc import Iterator

from models.jokes.candidates import agreeing, stems
from models.jokes.variety import Option
from models.results import Joke
from models.topics import is_slight
from models.topics.guessing import Guess
from models.topics.sorts import stock

BEST = 1.5
LATER_ATTRIBUTE = 0.02
LATER_COMPARISON = 0.1


def stock_options(guess: Guess) -> Iterator[Option]:
    """Each name has an order of its own, so that two requests seldom open with one punchline."""
    lines = list(stock("jokes")[guess.sort.name])
    random.Random(guess.name).shuffle(lines)
    x = guess.name
    liked = f"my {x}" if guess.takes_my else x
    for place, line in enumerate(lines):
        attribute, _, nouns = line.partition(": ")
        for later, y in enumerate(nouns.split(", ")):
            if not stems(x) & stems(y) and not is_slight(y):
                z = agreeing(attribute, x, y)
                score = round(BEST - LATER_ATTRIBUTE * place - LATER_COMPARISON * later, 3)
                text = f"I like {liked} like I like my {y}: {z.removesuffix('.')}."
                yield Option(Joke(text, x, y, z, score), frozenset({attribute}))
