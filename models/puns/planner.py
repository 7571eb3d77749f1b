"""Chooses the word, the two senses and the plans for a topic."""

import random
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path

import numpy as np

from models.puns.associations import Associations, dequantize
from models.puns.context import ContextMethod, context_words
from models.puns.lexicon import Sense, derived_lexicon, written_lexicon
from models.puns.plans import Plan, Position, keyword_plans, phrase_plans
from models.puns.writers import Writer
from models.runtime import Runtime
from models.safety.insults import points_at_someone

SENSE_VECTORS = Path(__file__).with_name("trained") / "sense_vectors.npy"
RELATED_SENSES = 6
LISTED_BONUS = 0.2
DERIVED_PLANS, DERIVED_RELEVANCE = 2, 0.6
SAME_SENSE = 0.35
"""The cosine above which a user's definition is taken for a sense that the lexicons know."""


class Planner:
    """Knows the lexicons, and how to get from any topic to a word with two senses."""

    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self.written = written_lexicon()

    @cached_property
    def _associations(self) -> Associations:
        return Associations()

    @cached_property
    def _sense_vectors(self) -> np.ndarray:
        return np.load(SENSE_VECTORS)

    def senses(self, word: str) -> list[Sense]:
        """A word's written senses, or else its derived ones."""
        return self.written.senses(word) or derived_lexicon().senses(word)

    def pair(self, topic: str) -> list[Sense]:
        """The two best-known senses of the topic, or of its nearest word that has two."""
        return (self.senses(topic) or self.senses(self.related_senses(topic)[0][0].word))[:2]

    def plans(self, topic: str, count: int, rng: random.Random) -> list[Plan]:
        """Plans for the topic's own senses and, outside the written lexicon, for related words."""
        if topic in self.written.words:
            return phrase_plans(self.senses(topic), count, rng)
        # Derived senses seldom make a pun, so they get a few tries and must win clearly.
        plans = phrase_plans(self.senses(topic), DERIVED_PLANS, rng, DERIVED_RELEVANCE)
        related = self.related_senses(topic)
        # Nobody checks what a pun says of its subject, so that is never a person's name.
        is_someone = any(map(points_at_someone, topic.split()))
        share = (count - len(plans)) // len(related)
        for sense, relevance in related:
            others = [
                replace(other, subjects=())
                for other in self.written.senses(sense.word)
                if other.meaning != sense.meaning
            ]
            # The topic is the subject where it can be; the sense's own subject is the fallback.
            on_topic = sense if is_someone else replace(sense, subjects=(topic,))
            nearby = replace(sense, subjects=sense.subjects[:1])
            plans += phrase_plans([on_topic, *others], share - share // 4, rng, relevance)
            plans += phrase_plans([nearby, *others], share // 4, rng, 0.75 * relevance)
        return plans

    def related_senses(self, topic: str) -> list[tuple[Sense, float]]:
        """The written senses that a topic calls to mind, each with its relevance."""
        vector = self._runtime.embedder().embed([topic])[0]
        cosines = dequantize(np.einsum("sd,d->s", self._sense_vectors, vector))
        # The embedder does not know every word, so the senses that list it are always looked at.
        listing = self.written.rows_with_subject(topic)
        cosines[listing] = np.maximum(cosines[listing], 0.3) + LISTED_BONUS
        nearest = np.argsort(-cosines)[:RELATED_SENSES]
        return [
            (self.written[row], min(1.0, 0.4 + 0.7 * float(cosines[row])))
            for row in nearest
            if cosines[row] >= 0.7 * cosines[nearest[0]]
        ]

    def described(self, word: str, definitions: Sequence[str]) -> list[Sense]:
        """Senses for a user's definitions: the lexicons' nearest, and the reverse dictionary's."""
        known = self.senses(word)
        vectors = self._runtime.embedder().embed(
            [*definitions, *(", ".join([sense.meaning, *sense.subjects]) for sense in known)]
        )
        wanted, cosines = vectors[:2], vectors[:2] @ vectors[2:].T
        senses = []
        for index, definition in enumerate(definitions):
            sense = Sense(word, definition, tuple(self._associations.related(wanted[index], word)))
            # One known sense cannot stand for both definitions.
            fits = np.where(cosines.argmax(axis=0) == index, cosines[index], 0)
            if fits.max(initial=0) > SAME_SENSE:
                match = known[fits.argmax()]
                sense = replace(
                    sense, subjects=match.subjects + sense.subjects, angles=match.angles
                )
            senses.append(sense)
        return senses

    def published_plans(
        self,
        senses: Sequence[Sense],
        method: ContextMethod,
        writer: Writer,
        count: int,
        rng: random.Random,
        position: Position = "last",
    ) -> list[Plan]:
        """AmbiPun's stages: definitions, related words, context words, keyword prompts."""
        definitions = self._runtime.embedder().embed([sense.meaning for sense in senses])
        contexts = context_words(senses[0].word, definitions, method, self._associations, writer)
        return keyword_plans(senses, contexts, count, rng, position)
