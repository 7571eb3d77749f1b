"""Make "I like my X like I like my Y, Z" jokes."""

import random
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from itertools import islice

import numpy as np

from models.jokes.candidates import (
    Candidate,
    fixed_candidates,
    open_candidates,
    punchline,
    sentence,
    stems,
)
from models.jokes.factors import Ranker
from models.jokes.knowledge import Kind, Knowledge, noun_key
from models.jokes.particulars import particular_options
from models.jokes.subjects import Subject, Subjects, narrow_kind
from models.jokes.unlisted import stock_options
from models.jokes.variety import Option, varied
from models.results import Answer, Joke, Refusal, Refused, Skip
from models.runtime import Runtime
from models.safety import is_unsafe_topic
from models.safety.insults import may_be_someone
from models.text.inflection import frequency
from models.topics import VERSUS, clean_topic, is_barred_comparison, is_slight, repeatable
from models.topics.guessing import Guess, guess
from models.topics.things import favourites, named_exactly, things

SHORTLIST = 200
COMPLETIONS = 25
WELL_ESTIMATED = 3.3
"""The frequency above which corpus counts give a noun fair attributes."""


class JokeMaker:
    """Composes and ranks jokes. It changes no state after loading, so threads may share it."""

    def __init__(self, runtime: Runtime) -> None:
        self.knowledge = knowledge = Knowledge.load()
        self.ranker = Ranker.load()
        self.subjects = Subjects(knowledge, runtime)
        self._runtime = runtime

    @cached_property
    def _listed(self) -> list[str]:
        listed = np.flatnonzero(self.knowledge.noun_listed)
        forms = {self.knowledge.noun_forms[row].lower() for row in listed}
        return sorted(forms | {thing.topic for thing in set(things().values())})

    def jokes(
        self, topic: str, count: int, rng: random.Random, skip: Skip | None = None
    ) -> Answer[Joke]:
        """Up to `count` unlike jokes, the best first, on a cleaned topic or on "X vs Y".

        Raises `Refused` when the topic is unsafe or unknown, or has no joke left.
        """
        if is_unsafe_topic(topic):
            raise Refused(Refusal.UNSAFE)
        if (guessed := self._guess(topic)) and (
            jokes := tuple(islice(varied(self._named(guessed), rng, skip), count))
        ):
            return Answer(topic, jokes, is_unknown=guessed.is_unknown)
        for subject, wider in self._subjects_for(topic) if not guessed else ():
            if jokes := tuple(islice(varied(self._options(subject), rng, skip), count)):
                return Answer(topic, jokes, wider=wider)
        raise Refused(Refusal.NOTHING_GOOD)

    def knows(self, noun: str) -> bool:
        """Whether a lexicon lists this, so that its attributes are not estimates."""
        return self._is_listed(noun) or named_exactly(noun) is not None

    def candidates(self, topic: str) -> tuple[Subject, list[Candidate]]:
        """The subject, and every joke about it that the ranker chooses from."""
        if is_unsafe_topic(topic):
            raise Refused(Refusal.UNSAFE)
        is_known = noun_key(topic) in self.knowledge.rows
        nouns = VERSUS.split(topic if is_known else repeatable(topic), maxsplit=1)
        if len(nouns) == 1:
            x = self.subjects.find(topic)
            found = open_candidates(self.knowledge, x)
            if may_be_someone(topic) or not is_known:
                found = [candidate for candidate in found if not is_slight(candidate.y)]
            return x, found
        x, y = (self.subjects.find(clean_topic(noun)) for noun in nouns)
        if _is_barred(y):
            x, y = y, x
        if _is_barred(y) or (x.kind == Kind.PEOPLE and not self._flatters(y)):
            raise Refused(Refusal.UNSAFE)
        if x.form == y.form:
            raise Refused(Refusal.NOTHING_GOOD)
        x, y = self.subjects.widened(x), self.subjects.widened(y)
        return x, fixed_candidates(self.knowledge, x, y)

    def random_topic(self, rng: random.Random) -> str:
        """Something that most people have feelings about."""
        return rng.choice(favourites())

    def complete(self, prefix: str) -> list[str]:
        """Topics of the lexicon that start with what has been typed, the commonest first."""
        prefix = prefix.lstrip().lower()
        start, end = (bisect_left(self._listed, prefix + last) for last in ("", "\U0010ffff"))
        found = self._listed[start:end]
        return sorted(found[: COMPLETIONS * 10], key=frequency, reverse=True)[:COMPLETIONS]

    def _flatters(self, y: Subject) -> bool:
        """People are compared only to nouns that the lexicon clears for it."""
        knowledge = self.knowledge
        is_y = knowledge.comparison_nouns == knowledge.rows.get(noun_key(y.form), -1)
        return bool(knowledge.comparison_flattering[is_y].any())

    def _guess(self, topic: str) -> Guess | None:
        """None for what the lexicons or the tables do better."""
        row = self.knowledge.rows.get(noun_key(topic))
        if self.knows(topic) or VERSUS.search(topic):
            return None
        guessed = guess(topic, self.knows, self._runtime)
        if not guessed or guessed.head:
            return guessed
        is_vague = guessed.sort.name in ("term", "object")
        if is_vague and row is not None and frequency(topic) > WELL_ESTIMATED:
            return None
        is_near = not guessed.sort.is_title and (kind := narrow_kind(topic, is_vague))
        return guessed._replace(head=kind.lower()) if is_near else guessed

    def _named(self, guessed: Guess) -> list[Option]:
        """The jokes of its head noun, under its own name; then those of its sort."""
        options = list(stock_options(guessed))
        if not guessed.head:
            return options
        thing, name = named_exactly(guessed.head), guessed.name
        own = self._options(thing.topic if thing else guessed.head)
        floor = min((option.joke.score for option in own), default=0)
        renamed = (
            Option(replace(joke, text=sentence(name, joke.y, joke.z), x=name), attributes)
            for joke, attributes in own
            if not is_slight(joke.y) and not stems(name) & stems(joke.y)
        )
        later = (Option(replace(j, score=min(j.score, floor)), used) for j, used in options)
        return [*renamed, *later]

    def _options(self, topic: str) -> list[Option]:
        """What is particular to a listed thing, then what the tables list for it."""
        thing = named_exactly(topic)
        if not thing or not thing.details:
            return self._scored(*self.candidates(topic))
        options = list(particular_options(self.knowledge, self.ranker, thing))
        if self._is_listed(topic):
            x, candidates = self.candidates(topic)
            options += self._scored(replace(x, form=thing.form), candidates)
        return options

    def _scored(self, x: Subject, candidates: list[Candidate]) -> list[Option]:
        if not candidates:
            return []
        knowledge = self.knowledge
        scores = self.ranker.scores(knowledge, x, candidates)
        options = []
        for index in np.argsort(-scores, kind="stable")[:SHORTLIST]:
            c, score = candidates[index], round(float(scores[index]), 3)
            z, links = punchline(knowledge, x.form, c), filter(None, (c.punch, c.opener))
            attributes = frozenset(knowledge.attributes[link.attribute] for link in links)
            options.append(
                Option(Joke(sentence(x.form, c.y, z), x.form, c.y, z, score), attributes)
            )
        return options

    def _is_listed(self, noun: str) -> bool:
        row = self.knowledge.rows.get(noun_key(noun))
        return row is not None and bool(self.knowledge.noun_listed[row])

    def _subjects_for(self, topic: str) -> Iterator[tuple[str, str]]:
        """The topic, then what to fall back on, each with the name to announce it by."""
        thing, sides = named_exactly(topic), VERSUS.split(topic)
        if thing:
            yield topic, ""
            yield from [(thing.kind.lower(), thing.kind)] if thing.details else []
        elif len(sides) == 2 and any(self._is_only_a_name(side) for side in sides):
            # The tables cannot join them, and a borrowed attribute would be wrong of a title.
            yield from ((side, name.form) for side in sides if (name := named_exactly(side)))
        elif len(sides) == 1 and (wider := self.subjects.wider(topic)):
            yield wider.lower(), wider
        else:
            yield topic, ""

    def _is_only_a_name(self, noun: str) -> bool:
        return bool(named_exactly(noun)) and not self._is_listed(noun)


def _is_barred(y: Subject) -> bool:
    return y.kind in (Kind.PEOPLE, Kind.BODY) or is_barred_comparison(y.form)
