"""AmbiPun's three ways from a sense to its context words."""

from collections import defaultdict
from collections.abc import Sequence
from enum import StrEnum
from typing import TYPE_CHECKING

from models.text.inflection import base_form
from models.text.vocabulary import Trait, look_up
from models.text.words import words as split_words

if TYPE_CHECKING:
    import numpy as np

    from models.puns.associations import Associations
    from models.puns.writers import Writer

CONTEXT_WORDS = 10
VOTE_WEIGHT = 0.08
OTHER_SENSE_WEIGHT = 0.3
SUBJECT_BONUS = 0.1


class ContextMethod(StrEnum):
    """Where a pun's other words come from. All but the first are the paper's."""

    PHRASE = "phrase"
    EXTRACTIVE = "extractive"
    SIMILARITY = "similarity"
    GENERATIVE = "generative"


def context_words(
    word: str,
    definitions: "np.ndarray",
    method: ContextMethod,
    associations: "Associations",
    writer: "Writer",
) -> list[list[str]]:
    """For each of two definitions' vectors, the best words that `method` ties to its related words.

    A related word has other meanings too, so a context word must also be close to the definition.
    """
    from models.puns.associations import distinct_words

    contexts = []
    for place, definition in enumerate(definitions):
        related = associations.related(definition, word)
        if method is ContextMethod.GENERATIVE:
            lists = [list(map(base_form, split_words(line))) for line in writer.associate(related)]
        else:
            lists = [associations.context(other, method) for other in related]
        votes = _votes([list(filter(associations.is_unambiguous, words)) for words in lists])
        apart = definition - OTHER_SENSE_WEIGHT * definitions[1 - place]
        scores = {
            other: closeness
            + VOTE_WEIGHT * votes[other]
            # The sentence takes its subject from the first sense.
            + (SUBJECT_BONUS * _as_subject(other) if place == 0 else 0)
            for other, closeness in zip(
                votes, associations.closeness(list(votes), apart), strict=True
            )
        }
        ranked = sorted(scores, key=lambda other: -scores[other])
        contexts.append(distinct_words(ranked, word, CONTEXT_WORDS))
    return contexts


def _votes(lists: Sequence[Sequence[str]]) -> dict[str, float]:
    votes: dict[str, float] = defaultdict(float)
    for words in lists:
        for rank, word in enumerate(dict.fromkeys(words)):
            votes[word] += CONTEXT_WORDS / (CONTEXT_WORDS + rank)
    return votes


def _as_subject(word: str) -> int:
    entry = look_up(word)
    traits = (Trait.MOSTLY_NOUN, Trait.CONCRETE | Trait.PERSON)
    return sum(bool(entry and entry.traits & trait) for trait in traits)
