"""Puns that name an unlisted topic: on a word inside its name, or on the terms of its sort."""

import random
import re
from collections.abc import Iterator

from models.puns.lexicon import written_lexicon
from models.puns.shapes import past, sentence
from models.puns.topic_lexicon import TELLER, Angle, angle_of, angles_on
from models.results import Pun, Skip
from models.safety import is_offensive
from models.text.inflection import frequency, singular
from models.topics.forms import is_small_word
from models.topics.guessing import Guess
from models.topics.naming import may_be_name
from models.topics.sorts import stock

BEST = 0.45
PLACE_PENALTY = 0.01
_MOST_ON_A_WORD = 2
_NEVER_A_PERSON = frozenset({"team", "college", "road"})


def stock_angles(sort: str) -> list[tuple[Angle, str]]:
    """The pairs that suit anything of a sort, each with its term's first meaning."""
    lines = (line.partition(" | ") for line in stock("puns")[sort])
    return [(angle_of(pair, TELLER), meaning) for pair, _, meaning in lines]


def unlisted_puns(guess: Guess, skip: Skip | None) -> list[Pun]:
    """The best first. Each name has an order of its own, and each pair keeps its shape."""
    rng = random.Random(guess.name)
    of_sort = stock_angles(guess.sort.name)
    rng.shuffle(of_sort)
    inside = [(angle, f"as in {guess.name}") for angle in _on_its_words(guess, rng)]
    puns = []
    for place, (angle, first) in enumerate(of_sort + inside):
        name = guess.name if (angle, first) in inside else guess.mention
        text = sentence(angle, name, random.Random(f"{guess.name} {angle.phrase}"))
        other = f"sounds like “{angle.other}”" if angle.is_sound_alike else angle.other
        score = round(BEST - PLACE_PENALTY * place, 3)
        puns.append(Pun(text, angle.term, (first, other), score, "reserve"))
    return [pun for pun in puns if not (skip and skip(pun.text)) and not is_offensive(pun.text)]


def _on_its_words(guess: Guess, rng: random.Random) -> Iterator[Angle]:
    """The thing itself is the subject, so it must not be somebody."""
    words = guess.name.lower().split()
    is_thing = guess.sort.name in _NEVER_A_PERSON or not any(map(may_be_name, words))
    if not is_thing or not (guess.sort.is_title or guess.sort.takes_my):
        return
    if guess.sort.name in ("someone", "job") or len(words) < 2:
        return
    is_plural = not guess.sort.is_title and singular(words[-1]) != words[-1]
    subject = f"{'' if guess.sort.is_title else 'the '}@/{'p' if is_plural else 'n'}"
    for word in sorted({singular(w) for w in words if not is_small_word(w)}, key=_rarest_first):
        angles = [*_figurative(word), *angles_on(word)]
        rng.shuffle(angles)
        yield from (angle._replace(subject=subject) for angle in angles[:_MOST_ON_A_WORD])


def _rarest_first(word: str) -> tuple[float, str]:
    return frequency(word), word


def _figurative(word: str) -> Iterator[Angle]:
    """The set phrases of the word's senses that no subject has, and so not the name either."""
    for sense in written_lexicon().senses(word):
        for each in () if sense.subjects else sense.angles:
            if each.situation and (phrase := past(each.phrase)):
                setup, phrase = (re.sub(r"\bone's", "~", part) for part in (each.situation, phrase))
                if "oneself" not in f"{setup} {phrase}":
                    yield Angle("", setup, phrase, word, sense.meaning, False, True)
