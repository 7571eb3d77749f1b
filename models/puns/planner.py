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

SENSE_VECTORS = Path(__file__).with_name("trained") / "sense_vectors.npy"
RELATED_SENSES = 6
DERIVED_PLANS = 2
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
        return dequantize(np.load(SENSE_VECTORS))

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
        # Derived senses seldom make a pun, so they get only a few tries.
        plans = phrase_plans(self.senses(topic), DERIVED_PLANS, rng)
        share = count // RELATED_SENSES
        for sense, relevance in self.related_senses(topic):
            others = [
                replace(other, subjects=())
                for other in self.written.senses(sense.word)
                if other.meaning != sense.meaning
            ]
            # The topic takes the stage if it can; the sense's own subject is the safer choice.
            on_topic = replace(sense, subjects=(topic,))
            nearby = replace(sense, subjects=sense.subjects[:1])
            plans += phrase_plans([on_topic, *others], share - share // 3, rng, relevance)
            plans += phrase_plans([nearby, *others], share // 3, rng, 0.8 * relevance)
        return plans

    def related_senses(self, topic: str) -> list[tuple[Sense, float]]:
        """The written senses that a topic calls to mind, each with its relevance."""
        cosines = self._sense_vectors @ self._runtime.embedder().embed([topic])[0]
        scored = []
        for row in np.argsort(-cosines)[:80]:
            sense = self.written[row]
            closeness = float(cosines[row]) + 0.2 * (topic in sense.subjects)
            scored.append((sense, closeness))
        best = sorted(scored, key=lambda pair: -pair[1])[:RELATED_SENSES]
        return [(sense, min(1.0, 0.4 + 0.7 * closeness)) for sense, closeness in best]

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
        word = senses[0].word
        contexts = []
        for definition in self._runtime.embedder().embed([sense.meaning for sense in senses]):
            related = self._associations.related(definition, word)
            found = context_words(related, method, self._associations, writer)
            contexts.append([other for other in found if word not in other])
        return keyword_plans(senses, contexts, count, rng, position)
