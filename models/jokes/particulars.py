"""Compose and score jokes from the attributes that are particular to one listed thing."""

from collections.abc import Iterator

from models.jokes.candidates import agreeing, sentence
from models.jokes.factors import Ranker
from models.jokes.knowledge import Knowledge
from models.jokes.variety import Option
from models.results import Joke
from models.topics.things import Thing

# On the ranker's scale. These are set, not fitted: the lexicon lists the best of each first.
BEST = 2.3
LATER_ATTRIBUTE = 0.1
LATER_COMPARISON = 0.09
LEARNT_SHARE = 0.05
BORROWED = 3


def particular_options(knowledge: Knowledge, ranker: Ranker, thing: Thing) -> Iterator[Option]:
    """Each attribute with its own comparisons, then with those that the tables have for it."""
    for place, (attribute, nouns) in enumerate(thing.attributes()):
        comparisons = dict.fromkeys([*nouns, *_wry_comparisons(knowledge, attribute)])
        for later, y in enumerate(comparisons):
            z = agreeing(attribute, thing.form, y)
            learnt = ranker.offsets.get(f"y {y}", 0) + ranker.offsets.get(f"y {y}: {attribute}", 0)
            score = BEST - LATER_ATTRIBUTE * place - LATER_COMPARISON * later
            score += LEARNT_SHARE * learnt
            joke = Joke(sentence(thing.form, y, z), thing.form, y, z, round(score, 3))
            yield Option(joke, frozenset({attribute}))


def _wry_comparisons(knowledge: Knowledge, attribute: str) -> list[str]:
    if attribute not in knowledge.attributes:
        return []
    row = knowledge.attributes.index(attribute)
    return [
        knowledge.comparison_forms[at]
        for at in range(*knowledge.comparison_starts[row : row + 2])
        if knowledge.comparison_wry[at] and knowledge.comparison_flattering[at]
    ][:BORROWED]
