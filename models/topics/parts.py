"""Which listed words inside a phrase keep their sense there: not the tree of "skill tree"."""

import re
from collections.abc import Callable

from models.runtime import Runtime
from models.text.vocabulary import Trait, look_up
from models.topics.forms import is_small_word
from models.topics.things import SAID_OF_ANYTHING, named_exactly

# The least cosine between the sentence vectors of a phrase and of its part.
HEAD = 0.695
HEAD_OF_ITS_SORT = 0.6
COMPOUND = 0.62
MODIFIER = 0.73
MODIFIER_IN_A_PUN = 0.58
"""A pun on trains will do for train delays, where what is true of trains may not."""
_LINK = re.compile(" (?:of|in|on|at|for|from|with|under) ")


def endings(phrase: str) -> list[str]:
    """The runs that end on its head, the longest first: "ice cream" in "ice cream from goa"."""
    words = _LINK.split(phrase)[0].split()
    runs = (" ".join(words[start:]) for start in range(len(words)))
    return [] if "and" in words else [run for run in runs if run != phrase]


def telling_part(
    phrase: str,
    knows: Callable[[str], bool],
    runtime: Runtime,
    is_of_its_sort: Callable[[str], bool] = lambda _: False,
    least_modifier: float = MODIFIER,
) -> str:
    """The known run of words that the phrase is most plainly about, if there is one."""
    words, heads = phrase.split(), endings(phrase)
    runs = (" ".join(words[start:end]) for end in range(len(words) + 1) for start in range(end))
    cuts = {}
    for run in runs:
        if run == phrase or is_small_word(run) or run.endswith("'s") or not knows(run):
            continue
        if " " in run:
            cuts[run] = HEAD_OF_ITS_SORT if run in heads else COMPOUND
        elif run in heads:
            is_plain = is_of_its_sort(run) or words[0].endswith("'s")
            cuts[run] = HEAD_OF_ITS_SORT if is_plain else HEAD
        elif _is_telling_modifier(run):
            cuts[run] = least_modifier
    if not cuts:
        return ""
    whole, *parts = runtime.embedder().embed([phrase, *cuts])
    margins = {run: whole @ part - cuts[run] for run, part in zip(cuts, parts, strict=True)}
    return max((run for run in cuts if margins[run] >= 0), key=margins.__getitem__, default="")


def _is_telling_modifier(word: str) -> bool:
    """ "Sourdough" says what the discard is, but "loud" says little of budgeting."""
    entry, thing = look_up(word), named_exactly(word)
    is_adjective = entry and Trait.ADJECTIVE in entry.traits and Trait.NOUN not in entry.traits
    return not is_adjective and not (thing and thing.kind in SAID_OF_ANYTHING)
