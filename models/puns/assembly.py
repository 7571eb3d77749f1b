"""Assembles and ranks puns about a topic from the parts in the lexicon of topics."""

import random
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from models.puns.checks import content_words
from models.puns.shapes import sentence
from models.puns.topic_lexicon import Angle, Topic, topics_named
from models.puns.unlisted import stock_angles
from models.results import Pun, Skip
from models.safety import is_offensive
from models.topics.sorts import sorts
from models.topics.things import named_exactly

SOUND_DISTANCES = Path(__file__).with_name("trained") / "sound_distances.tsv"
OWN_SCORE = 0.8
INHERITED_SCORE = 0.45
PLACE_PENALTY = 0.05
ADDED_PENALTY = 0.07
SOUND_PENALTY = 0.05
NAMING_BONUS = 0.02
SPELLING_BONUS = 0.15
SHUFFLE = 0.03
_WHOLE_SORTS = (
    *("game", "boardgame", "music", "screen", "app", "software", "dish", "town", "place"),
    *("hobby", "festival", "subject", "sport"),
)


def assemble(asked: str, rng: random.Random, skip: Skip | None = None) -> list[Pun]:
    """One pun for each term of a topic that the caller has not had in any shape, the best first."""
    puns: dict[str, Pun] = {}
    for angle, name, meaning, score in _candidates(asked):
        # The lexicon's order was chosen for a topic's name, not for its other spellings.
        bonus = NAMING_BONUS if mentions(name, asked) else SPELLING_BONUS
        # An angle keeps its shape for a topic, so that `skip` knows it when it comes round again.
        text = sentence(angle, name, random.Random(f"{name} {angle.phrase}"))
        score += bonus * mentions(text, asked) + SHUFFLE * rng.random()
        score -= SOUND_PENALTY * _sound_distances().get((angle.term.lower(), angle.other), 0)
        other = f"sounds like “{angle.other}”" if angle.is_sound_alike else angle.other
        pun = Pun(text, angle.term, (meaning, other), score, "reserve")
        puns.setdefault(angle.term.lower(), pun)
    unseen = (pun for pun in puns.values() if not (skip and skip(pun.text)))
    clean = (pun for pun in unseen if not is_offensive(pun.text))
    return sorted(clean, key=lambda pun: -pun.score)


def mentions(text: str, topic: str) -> bool:
    """Whether a sentence has the topic's words, in any inflection."""
    return set(content_words(topic)) <= set(content_words(text))


def _candidates(asked: str) -> Iterator[tuple[Angle, str, str, float]]:
    """Each angle, with its name for the topic, its term's first meaning, and a score."""
    topics, thing = topics_named(asked), named_exactly(asked)
    for topic in topics:
        first = OWN_SCORE - ADDED_PENALTY * (topic.is_added and not topics[0].is_added)
        for place, angle in enumerate(topic.angles()):
            yield angle, topic.name, f"as in {topic.name}", first - PLACE_PENALTY * place
    titles = [(topic.name, topic.wider) for topic in topics if not topic.name.islower()]
    for name, wider in titles or ([(thing.form, thing.kind)] if thing and not topics else []):
        angles = [(angle, f"as in {wider}") for angle in _open_angles(topics_named(wider))]
        angles += _angles_of_sort(name, wider)
        # Each name has an order of its own, so that two games do not open with the same pun.
        random.Random(name).shuffle(angles)
        for place, (angle, meaning) in enumerate(angles):
            yield angle, name, meaning, INHERITED_SCORE - PLACE_PENALTY * place


def _open_angles(topics: list[Topic]) -> list[Angle]:
    """A wider subject's angles whose set-up has room for the name of one of its members."""
    return [angle for topic in topics for angle in topic.angles() if "@" in angle.setup]


def _angles_of_sort(name: str, kind: str) -> list[tuple[Angle, str]]:
    """The stock for unlisted things suits listed ones too, where a kind is all of one sort."""
    fitting = (sorts()[each] for each in _WHOLE_SORTS if kind in sorts()[each].kinds)
    names = (sort.name for sort in fitting if sort.is_title != name.islower())
    return [pair for sort in names for pair in stock_angles(sort)]


@cache
def _sound_distances() -> dict[tuple[str, str], float]:
    rows = (line.split("\t") for line in SOUND_DISTANCES.read_text(encoding="utf-8").splitlines())
    return {(term, other): float(distance) for term, other, distance in rows}
