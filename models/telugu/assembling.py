"""What the joke and pun makers share: from a request to the best few of its candidates."""

import random
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Generic

from models.jokes.variety import REPEAT_PENALTY
from models.languages.requests import wish_in
from models.results import Answer, Item, Refusal, Refused, Skip
from models.safety import is_offensive
from models.telugu.finding import Mention, known_names, mentions, wider_subject
from models.telugu.glossary import key_of
from models.telugu.spellings import in_script
from models.telugu.subjects import SLOT, Kind, Link, Subject, subjects

# Set by reading output, as there are no rated Telugu jokes to fit them to.
JITTER = 0.14
LATER_LINK = 0.15
"""What each place down a subject's list costs: the best side of it is listed first."""
SHARED_LINK = 0.5
"""What a link costs for being the kind's, and so not particular to the subject."""
LATER_MENTION = 0.3
ECHO = 0.5
"""What a candidate gains for each further word of the request that it takes up."""


class Assembler(ABC, Generic[Item]):
    """It changes no state after loading, so threads may share it."""

    @abstractmethod
    def candidates(self, mention: Mention) -> Iterator[tuple[Item, str]]:
        """Everything that the parts make of it, each with the punchline that it rests on."""

    def answer(self, topic: str, count: int, rng: random.Random, skip: Skip | None) -> Answer[Item]:
        """Up to `count` unlike items on a cleaned topic, or failing that on its wider subject.

        Raises `Refused` when the topic is unsafe or unknown, or has nothing left.
        """
        wish = wish_in(topic, ("joke", "pun"))
        is_open = wish and " " in topic and not wish.topic  # oka joke cheppu
        found = mentions(self.random_topic(rng).lower() if is_open else topic)
        choices = [("", found)]
        for wider in filter(None, map(wider_subject, found)):
            choices.append((in_script(wider.names[0]), [Mention(wider)]))
        for name, each in choices:
            if items := tuple(islice(self._varied(topic, each, rng, skip), count)):
                return Answer(topic, items, wider=name, is_on_topic=True)
        raise Refused(Refusal.NOTHING_GOOD)

    def random_topic(self, rng: random.Random) -> str:
        """A subject that has traits and wordplay of its own."""
        return in_script(rng.choice([s for s in subjects() if s.traits and s.wordplays]).names[0])

    def complete(self, prefix: str) -> list[str]:
        """Known topics that start so."""
        return [name for name in known_names() if name.startswith(prefix)]

    def _varied(
        self, topic: str, found: list[Mention], rng: random.Random, skip: Skip | None
    ) -> Iterator[Item]:
        """The best item, then the best whose punchline has been heard least, and so on."""
        asked = _sounds(topic) if len(found) > 1 else set()
        appeal: dict[Item, float] = {}
        punchlines: dict[Item, str] = {}
        for place, mention in enumerate(found):
            for item, punchline in self.candidates(mention):
                echoes = max(len(asked & _sounds(item.text)) - 1, 0) if asked else 0
                luck = rng.uniform(0, JITTER)
                appeal.setdefault(item, item.score - LATER_MENTION * place + ECHO * echoes + luck)
                punchlines[item] = punchline

        def retire(item: Item) -> None:
            del appeal[item]
            for other in appeal:
                appeal[other] -= REPEAT_PENALTY * (punchlines[other] == punchlines[item])

        for item in [each for each in appeal if skip and skip(each.text)]:
            retire(item)
        while appeal:
            retire(best := max(appeal, key=appeal.__getitem__))
            if not is_offensive(best.text):
                yield best


def fitted(
    mention: Mention, links_of: Callable[[Subject | Kind], tuple[Link, ...]]
) -> Iterator[tuple[Link, float]]:
    """A subject's links and its kind's, with its name filled in, and how well each fits."""
    if not (subject := mention.subject):
        return
    own, shared = links_of(subject), links_of(subject.kind)
    fits = [1 - LATER_LINK * place for place in range(len(own))] + [1 - SHARED_LINK] * len(shared)
    for link, fit in zip(own + shared, fits, strict=True):
        name = subject.names[0]
        if mention.qualifier not in link.phrase.replace(SLOT, name):
            if SLOT not in link.phrase:
                continue
            name = f"{mention.qualifier} {name}"
        yield link._replace(phrase=link.phrase.replace(SLOT, name)), fit


def _sounds(text: str) -> set[str]:
    return {key[:5] for word in text.split() if len(key := key_of(in_script(word))) > 3}
