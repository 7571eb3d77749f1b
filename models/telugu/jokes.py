"""Make jokes in Telugu: two unlike things, and one remark that is true of both."""

import math
import random
from collections import Counter
from collections.abc import Iterator
from functools import cache
from typing import cast

import numpy as np

from models.jokes.candidates import Candidate, Link
from models.jokes.factors import FEATURES, features
from models.jokes.knowledge import Kind, Knowledge
from models.jokes.subjects import Subject
from models.results import Answer, Joke, Skip
from models.telugu.assembling import Assembler, fitted
from models.telugu.finding import Mention, kinds_in
from models.telugu.frames import compose
from models.telugu.joke_lexicon import TeluguLexicon, Use
from models.telugu.spellings import in_script
from models.telugu.subjects import subjects, traits
from models.text.words import words
from models.topics import is_barred_comparison, names_people

# Set by reading output, as there are no rated Telugu jokes to fit them to.
WEIGHTS = {"x_fit": 1.0, "y_fit": 0.7, "rarity": 0.05, "senses": 0.05, "unlike": 0.2, "wry": 0.1}
SYNONYM_FIT = 0.4
"""The share of its fit that a noun keeps when another word for it was asked for."""
BEST_IDIOM = 0.6
"""The score of a noun's best idiom: below a subject's own traits, and above its kind's."""
_STEM = 5
LATER_FOIL = 0.04
SAME_KIND = 0.15
"""What a foil costs for being from the subject's own walk of life, and so no surprise."""
OWN_WORDING = 0.1
COMMONNESS = 0.02
"""What a trait costs for each e-fold of subjects that have it."""


class TeluguJokeMaker(Assembler[Joke]):
    def __init__(self) -> None:
        self.lexicon = TeluguLexicon()
        self._uses = Counter(link.part for subject in subjects() for link in subject.traits)

    def jokes(
        self, topic: str, count: int, rng: random.Random, skip: Skip | None = None
    ) -> Answer[Joke]:
        """Up to `count` jokes on a cleaned topic, the best first. Raises `Refused`."""
        return self.answer(topic, count, rng, skip)

    def candidates(self, mention: Mention) -> Iterator[tuple[Joke, str]]:
        yield from self._on_traits(mention)
        yield from self._on_idioms(mention)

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

    def _on_traits(self, mention: Mention) -> Iterator[tuple[Joke, str]]:
        if not (subject := mention.subject):
            return
        for link, fit in fitted(mention, lambda owner: owner.traits):
            trait = traits()[link.part]
            fit += OWN_WORDING * bool(link.wording) - COMMONNESS * math.log1p(self._uses[link.part])
            x, z = in_script(link.phrase), in_script(link.wording or trait.wording)
            taken = _nouns(" ".join([link.phrase, *subject.names]))
            for place, foil in enumerate(trait.foils):
                if not taken & _nouns(foil):
                    cost = LATER_FOIL * place + SAME_KIND * (subject.kind.wider in kinds_in(foil))
                    yield compose(x, in_script(foil), z, fit - cost), link.part

    def _on_idioms(self, mention: Mention) -> Iterator[tuple[Joke, str]]:
        pairs = [
            pair for x in self.lexicon.topics.get(mention.english, ()) for pair in self.pairs(x)
        ]
        if not pairs:
            return
        scores = self._scores(pairs, mention.noun)
        for (x, y), score in zip(pairs, scores - scores.max() + BEST_IDIOM, strict=True):
            attribute = self.lexicon.attributes[x.attribute]
            yield compose(x.phrase, y.phrase, attribute, float(score), x.is_people), attribute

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


def _nouns(phrase: str) -> set[str]:
    """The starts of its longer words: a foil that shares one with the subject is no surprise."""
    return {word[:_STEM] for word in words(phrase) if len(word) > 2}


_names_people = cache(names_people)
_is_barred = cache(is_barred_comparison)
