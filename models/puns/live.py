"""Live generation: plan, write, check, rank."""

import random
from collections import Counter
from collections.abc import Sequence
from copy import copy

from models.options import Endpoint
from models.puns.checks import content_words, is_servable
from models.puns.context import ContextMethod
from models.puns.planner import Planner
from models.puns.plans import Plan, phrase_plans
from models.puns.ranker import rank
from models.puns.writers import LocalWriter, RemoteWriter, Writer
from models.results import Pun, Skip
from models.runtime import Runtime

CANDIDATES = 24
FIRST_ROUND, PLANS_PER_PUN = 10, 3
STRONG = 0.55
"""A first round whose best pun scores this much is seldom bettered by the other plans."""
GOOD_ENOUGH = 0.4
"""Under this score, "nothing good" is the more honest answer."""
GOOD_ENOUGH_FROM_AN_ENDPOINT = 0.25
"""The ranker underrates other styles: this keeps two in three of those that people passed."""
REPEAT_PENALTY = 0.8
STRAYING_PENALTY = 0.75


class LivePuns:
    """Generates ranked puns for a topic."""

    def __init__(self, runtime: Runtime, endpoint: Endpoint | None = None) -> None:
        self._runtime = runtime
        self.planner = Planner(runtime)
        self._writers: list[Writer] = [RemoteWriter(endpoint)] if endpoint else []
        self._writers.append(LocalWriter(runtime))

    def generate(
        self,
        topic: str,
        rng: random.Random,
        definitions: Sequence[str] | None = None,
        method: ContextMethod = ContextMethod.PHRASE,
        budget: int = CANDIDATES,
        wanted: int | None = None,
        skip: Skip | None = None,
    ) -> list[Pun]:
        """The good candidates of the first writer that has any, best first.

        Given how many are `wanted`, besides those to `skip`, it may stop before the budget's end.
        """
        # Whoever names the senses or a method wants to see its best effort, however weak.
        is_choosy = method is ContextMethod.PHRASE and not definitions
        for writer in self._writers:
            is_local = isinstance(writer, LocalWriter)
            floor = is_choosy * (GOOD_ENOUGH if is_local else GOOD_ENOUGH_FROM_AN_ENDPOINT)
            plans = self._plans(topic, copy(rng), definitions, method, budget, writer)
            may_stop = wanted and is_choosy and is_local
            scored: dict[str, tuple[Pun, Plan]] = {}
            for some in filter(None, _rounds(plans, wanted or 0) if may_stop else [plans]):
                scored |= self._scored(some, writer.write(some), floor)
                new = [pun for pun in _varied([*scored.values()]) if not (skip and skip(pun.text))]
                if wanted and len(new) >= wanted and new[0].score >= STRONG:
                    break
            if scored:
                return _varied([*scored.values()])
        return []

    def _plans(
        self,
        topic: str,
        rng: random.Random,
        definitions: Sequence[str] | None,
        method: ContextMethod,
        budget: int,
        writer: Writer,
    ) -> list[Plan]:
        planner = self.planner
        if method is not ContextMethod.PHRASE:
            senses = planner.described(topic, definitions) if definitions else planner.pair(topic)
            return planner.published_plans(senses, method, writer, budget, rng)
        if not definitions:
            return planner.plans(topic, budget, rng)
        senses = planner.described(topic, definitions)
        # Where no set phrase is known for either sense, context words are all that there is.
        return phrase_plans(senses, budget, rng) or planner.published_plans(
            senses, ContextMethod.EXTRACTIVE, writer, budget, rng
        )

    def _scored(
        self, plans: Sequence[Plan], texts: Sequence[str], floor: float
    ) -> dict[str, tuple[Pun, Plan]]:
        written = dict(zip(texts, plans, strict=True))
        servable = {text: plan for text, plan in written.items() if is_servable(text, plan.word)}
        scores = rank(self._runtime, [(plan.word, text) for text, plan in servable.items()])
        return {
            text: (Pun(text, plan.word, plan.meanings, score, "live"), plan)
            for (text, plan), score in zip(servable.items(), scores, strict=True)
            if score >= floor
        }


def _rounds(plans: Sequence[Plan], wanted: int) -> list[list[Plan]]:
    """The plans to try first, and the rest. A prompt's other wordings wait for other prompts."""
    uses = Counter[str]()

    def wording(plan: Plan) -> int:
        uses[plan.prompt] += 1
        return uses[plan.prompt]

    ordered, size = sorted(plans, key=wording), max(FIRST_ROUND, PLANS_PER_PUN * wanted)
    return [ordered[:size], ordered[size:]]


def _varied(candidates: list[tuple[Pun, Plan]]) -> list[Pun]:
    """Best first, with one wording per plan, and a subject or phrase put off once it is used."""
    chosen, used = [], list[str]()
    merits = {
        pun.text: pun.score * plan.relevance * _fidelity(pun, plan) for pun, plan in candidates
    }

    def merit(candidate: tuple[Pun, Plan]) -> float:
        pun, plan = candidate
        return merits[pun.text] * REPEAT_PENALTY ** sum(map(used.count, plan.cues))

    while candidates:
        pun, plan = max(candidates, key=merit)
        chosen.append(pun)
        used += plan.cues
        candidates = [other for other in candidates if other[1].prompt != plan.prompt]
    return chosen


def _fidelity(pun: Pun, plan: Plan) -> float:
    """A sentence that loses a word of its subject or its set phrase has usually mangled it."""
    intact = set(content_words(" ".join(plan.cues))) <= set(content_words(pun.text))
    return 1 if intact else STRAYING_PENALTY
