"""AmbiPun's three ways from a sense to its context words."""

from collections import Counter
from collections.abc import Sequence
from enum import StrEnum
from typing import TYPE_CHECKING

from models.text.words import words as split_words

if TYPE_CHECKING:
    from models.puns.associations import Associations
    from models.puns.writers import Writer

CONTEXT_WORDS = 10


class ContextMethod(StrEnum):
    """Where a pun's other words come from. All but the first are the paper's."""

    PHRASE = "phrase"
    EXTRACTIVE = "extractive"
    SIMILARITY = "similarity"
    GENERATIVE = "generative"


def context_words(
    related: Sequence[str], method: ContextMethod, associations: "Associations", writer: "Writer"
) -> list[str]:
    """The unambiguous words that `method` ties to most of one sense's related words."""
    if method is ContextMethod.GENERATIVE:
        lists = [split_words(line) for line in writer.associate(related)]
    else:
        lists = [associations.context(word, method) for word in related]
    votes: Counter[str] = Counter()
    for words in lists:
        for rank, word in enumerate(dict.fromkeys(filter(associations.is_unambiguous, words))):
            votes[word] += CONTEXT_WORDS - rank
    return [word for word, _ in votes.most_common(CONTEXT_WORDS)]
