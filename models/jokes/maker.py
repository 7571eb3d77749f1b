"""Make "I like my X like I like my Y, Z" jokes."""

import random
from bisect import bisect_left
from collections.abc import Iterator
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
from models.jokes.subjects import Subject, Subjects
from models.results import Answer, Joke, Refusal, Refused, Skip
from models.runtime import Runtime
from models.safety import is_offensive, is_unsafe_topic
from models.safety.insults import may_be_someone
from models.text.inflection import frequency
from models.topics import VERSUS, clean_topic, is_barred_comparison, is_slight, repeatable

JITTER = 0.08
"""The most that luck adds to a score, so that any seed's first joke is close to the best."""
REPEAT_PENALTY = 0.9
ECHO_PENALTY = 0.3
SHORTLIST = 200
COMPLETIONS = 25
TOPIC_DRAWS = 5


class JokeMaker:
    """Composes and ranks jokes. It changes no state after loading, so threads may share it."""

    def __init__(self, runtime: Runtime) -> None:
        self.knowledge = knowledge = Knowledge.load()
        self.ranker = Ranker.load()
        self.subjects = Subjects(knowledge, runtime)
        listed = np.flatnonzero(knowledge.noun_listed)
        self._listed = sorted(knowledge.noun_forms[row].lower() for row in listed)
        self._things = listed[knowledge.noun_kinds[listed] == Kind.THING].tolist()

    def jokes(
        self, topic: str, count: int, rng: random.Random, skip: Skip | None = None
    ) -> Answer[Joke]:
        """Up to `count` unlike jokes, the best first, on a cleaned topic or on "X vs Y".

        Raises `Refused` when the topic is unsafe or unknown, or has no joke left.
        """
        x, candidates = self.candidates(topic)
        jokes = tuple(islice(self._varied(x, candidates, rng, skip), count)) if candidates else ()
        if not jokes:
            raise Refused(Refusal.NOTHING_GOOD)
        return Answer(topic, jokes)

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
        """An everyday thing: the commonest word of a few drawn from the topic lexicon."""
        rows = rng.sample(self._things, TOPIC_DRAWS)
        return max((self.knowledge.noun_forms[row].lower() for row in rows), key=frequency)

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

    def _varied(
        self, x: Subject, candidates: list[Candidate], rng: random.Random, skip: Skip | None
    ) -> Iterator[Joke]:
        """The best joke, then the best that is unlike those given or skipped, and so on."""
        scores = self.ranker.scores(self.knowledge, x, candidates)
        shortlist = np.argsort(-scores, kind="stable")[:SHORTLIST]
        candidates = [candidates[index] for index in shortlist]
        jokes = [
            Joke(sentence(x.form, c.y, z), x.form, c.y, z, round(float(score), 3))
            for c, score in zip(candidates, scores[shortlist], strict=True)
            for z in [punchline(self.knowledge, x.form, c)]
        ]
        appeal = scores[shortlist] + [rng.uniform(0, JITTER) for _ in jokes]
        attributes = np.array(
            [(c.punch.attribute, (c.opener or c.punch).attribute) for c in candidates]
        )
        ys = np.array([joke.y for joke in jokes])
        words = [stems(f"{joke.y} {joke.z}") for joke in jokes]

        def use(index: int) -> None:
            appeal[index] = -np.inf
            appeal[np.isin(attributes, attributes[index]).any(axis=1)] -= REPEAT_PENALTY
            appeal[ys == ys[index]] -= REPEAT_PENALTY
            appeal[[not words[index].isdisjoint(other) for other in words]] -= ECHO_PENALTY

        for index, joke in enumerate(jokes):
            if skip and skip(joke.text):
                use(index)
        while appeal.max() > -np.inf:
            best = int(appeal.argmax())
            use(best)
            if not is_offensive(jokes[best].text):
                yield jokes[best]


def _is_barred(y: Subject) -> bool:
    return y.kind in (Kind.PEOPLE, Kind.BODY) or is_barred_comparison(y.form)
