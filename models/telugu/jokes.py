"""Make jokes in Telugu: two unlike nouns, and an attribute that changes meaning between them."""

import random
import re
import zlib
from collections.abc import Iterator
from functools import cache
from itertools import islice
from typing import cast

import numpy as np

from models.jokes.candidates import Candidate, Link
from models.jokes.factors import FEATURES, features
from models.jokes.knowledge import Kind, Knowledge
from models.jokes.maker import REPEAT_PENALTY
from models.jokes.subjects import Subject
from models.results import Answer, Joke, Refusal, Refused, Skip
from models.safety import is_offensive
from models.telugu.glossary import english_topic, telugu_noun
from models.telugu.joke_lexicon import TeluguLexicon, Use
from models.text.inflection import singular
from models.topics import is_barred_comparison, names_people

# Set by reading output, as there are no rated Telugu jokes to fit them to.
WEIGHTS = {"x_fit": 1.0, "y_fit": 0.7, "rarity": 0.05, "senses": 0.05, "unlike": 0.2, "wry": 0.1}
JITTER = 0.2
SYNONYM_FIT = 0.4
"""The share of its fit that a noun keeps when another word for it was asked for."""

_PLURAL = re.compile("(?:లు|[టడర]్లు|ళ్ళు)$")
_SINGULAR_IN_LU = re.compile("(?:[ైేోఊ]|[ఇిజ]ల్|ముల్|రుమా|దిగు|ురా)లు$")
_AGREEING_VERB = re.compile(r"(\S+)~")
# From the singular: to the plural of things, and to that of people. Applied in order.
_AGREEMENT = [
    (re.compile(singular_ending), things, people)
    for singular_ending, things, people in (
        ("(?<=[కపబొె])డుత", "డత", "డత"),
        ("ుంది$", "ాయి", "ారు"),
        ("ుంద(?=ో$|ని$)", "ాయ", "ార"),
        ("దు$", "వు", "రు"),
    )
]


class TeluguJokeMaker:
    """Composes and ranks jokes. It changes no state after loading, so threads may share it."""

    def __init__(self) -> None:
        self.lexicon = TeluguLexicon()

    def jokes(
        self, topic: str, count: int, rng: random.Random, skip: Skip | None = None
    ) -> Answer[Joke]:
        """Up to `count` unlike jokes, the best first, on a cleaned topic in either language.

        Raises `Refused` when the topic is unsafe or outside the lexicon, or has no joke left.
        """
        english, topics = self._english(topic), self.lexicon.topics
        uses = topics.get(english) or topics.get(singular(english), [])
        pairs = [pair for x in uses for pair in self.pairs(x)]
        if not pairs:
            raise Refused(Refusal.NOTHING_GOOD)
        scores = self._scores(pairs, telugu_noun(topic))
        jokes = tuple(islice(self._varied(pairs, scores, rng, skip), count))
        if not jokes:
            raise Refused(Refusal.NOTHING_GOOD)
        return Answer(topic, jokes)

    def random_topic(self, rng: random.Random) -> str:
        """A thing that is among the most typical of some attribute."""
        while True:
            uses = rng.choice(self.lexicon.uses)
            (x,) = rng.choices(uses, [use.fit**2 for use in uses])
            if not x.is_people and self.pairs(x):
                return x.noun

    def complete(self, prefix: str) -> list[str]:
        """Known topics that start so, in English."""
        return sorted(topic for topic in self.lexicon.topics if topic.startswith(prefix))

    def pairs(self, x: Use) -> list[tuple[Use, Use]]:
        """Every safe comparison that takes the attribute in the other kind of sense."""
        if not x.is_people and _names_people(x.english):
            return []
        return [
            (x, y)
            for y in self.lexicon.uses[x.attribute]
            if (x.sense == 0) != (y.sense == 0)
            and y.english != x.english
            and not (y.is_people or _is_barred(y.english))
        ]

    def _english(self, topic: str) -> str:
        try:
            return english_topic(topic)
        except Refused as refusal:
            if refusal.reason is Refusal.UNKNOWN:
                raise Refused(Refusal.NOTHING_GOOD) from None
            raise

    def _scores(self, pairs: list[tuple[Use, Use]], asked: str | None) -> np.ndarray:
        lexicon, nothing = self.lexicon, np.empty(0)
        candidates = []
        for x, y in pairs:
            x_fit = x.fit if asked in (None, x.noun) else x.fit * SYNONYM_FIT
            link = Link(x.attribute, x.sense, x_fit, y.sense, y.fit, wry=y.sense > 0)
            candidates.append(Candidate(y.phrase, lexicon.vector(y.english), link))
        subject = Subject(x.noun, Kind.THING, lexicon.vector(x.english), nothing, nothing)
        columns = features(cast(Knowledge, lexicon), subject, candidates)
        return columns[:, [FEATURES.index(name) for name in WEIGHTS]] @ list(WEIGHTS.values())

    def _varied(
        self,
        pairs: list[tuple[Use, Use]],
        scores: np.ndarray,
        rng: random.Random,
        skip: Skip | None,
    ) -> Iterator[Joke]:
        """The best joke, then the best whose attribute has been heard least, and so on."""
        jokes = [
            compose(x, y, self.lexicon.attributes[x.attribute], round(float(score), 3))
            for (x, y), score in zip(pairs, scores, strict=True)
        ]
        attributes = np.array([x.attribute for x, _ in pairs])
        appeal = scores + [rng.uniform(0, JITTER) for _ in jokes]

        def retire(index: int) -> None:
            appeal[index] = -np.inf
            appeal[attributes == attributes[index]] -= REPEAT_PENALTY

        for index in [i for i, joke in enumerate(jokes) if skip and skip(joke.text)]:
            retire(index)
        while appeal.max() > -np.inf:
            retire(best := int(appeal.argmax()))
            if not is_offensive(jokes[best].text):
                yield jokes[best]


def compose(x: Use, y: Use, attribute: str, score: float) -> Joke:
    """The joke in words. A pair always gets the same frame, so that a repeat is recognised."""
    if x.is_people or zlib.crc32(f"{x.phrase} {y.phrase}".encode()) % 3 == 0:
        z = agree(attribute, plural=True, people=x.is_people)
        setup = f"{x.phrase}, {y.phrase} ఒకటే"
    else:
        z = agree(attribute, plural=is_plural(x.phrase))
        oblique = y.phrase.removesuffix("ు") if is_plural(y.phrase) else y.phrase
        setup = f"{x.phrase} కూడా {oblique} {'లాంటివే' if is_plural(x.phrase) else 'లాంటిదే'}"
    return Joke(f"{setup}: {z}.", x.phrase, y.phrase, z, score)


def agree(attribute: str, plural: bool, people: bool = False) -> str:
    """An attribute with its marked verbs in the number of their subject."""

    def inflect(found: re.Match[str]) -> str:
        verb = found[1]
        for ending, of_things, of_people in _AGREEMENT if plural else ():
            verb = ending.sub(of_people if people else of_things, verb)
        return verb

    return _AGREEING_VERB.sub(inflect, attribute)


def is_plural(noun: str) -> bool:
    """Whether a noun takes plural verbs, as పాలు and నీళ్ళు also do."""
    return bool(_PLURAL.search(noun)) and not _SINGULAR_IN_LU.search(noun)


_names_people = cache(names_people)
_is_barred = cache(is_barred_comparison)
