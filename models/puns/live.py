"""Live generation: plan, write, check, rank."""

import random
from collections.abc import Sequence
from copy import copy

from models.options import Endpoint
from models.puns.checks import content_words, is_servable
from models.puns.context import ContextMethod
from models.puns.planner import Planner
from models.puns.plans import Plan, phrase_plans
from models.puns.ranker import RANKER, rank
from models.puns.writers import GENERATOR, LocalWriter, RemoteWriter, Writer
from models.results import Pun
from models.runtime import Runtime

CANDIDATES = 24
GOOD_ENOUGH = 0.2
"""Under this score, "nothing good" is the more honest answer."""
REPEAT_PENALTY = 0.8
STRAYING_PENALTY = 0.75


class LivePuns:
    """Generates ranked puns for a topic."""

    def __init__(self, runtime: Runtime, endpoint: Endpoint | None = None) -> None:
        self._runtime = runtime
        self.planner = Planner(runtime)
        self._writers: list[Writer] = [RemoteWriter(endpoint)] if endpoint else []
        self._writers.append(LocalWriter(runtime))

    def warm_up(self) -> None:
        """Load the ranker and the local generator, which an endpoint falls back on."""
        self._runtime.classifier(RANKER)
        self._runtime.seq2seq(GENERATOR)

    def generate(
        self,
        topic: str,
        rng: random.Random,
        definitions: Sequence[str] | None = None,
        method: ContextMethod = ContextMethod.PHRASE,
        budget: int = CANDIDATES,
    ) -> list[Pun]:
        """The good candidates of the first writer that has any, best first."""
        # Whoever names the senses or a method wants to see its best effort, however weak.
        floor = GOOD_ENOUGH if method is ContextMethod.PHRASE and not definitions else 0
        for writer in self._writers:
            plans = self._plans(topic, copy(rng), definitions, method, budget, writer)
            if plans and (puns := self._best(plans, writer.write(plans), floor)):
                return puns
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

    def _best(self, plans: Sequence[Plan], texts: Sequence[str], floor: float) -> list[Pun]:
        written = dict(zip(texts, plans, strict=True))
        servable = {text: plan for text, plan in written.items() if is_servable(text, plan.word)}
        scores = rank(self._runtime, [(plan.word, text) for text, plan in servable.items()])
        return _varied(
            [
                (Pun(text, plan.word, plan.meanings, score, "live"), plan)
                for (text, plan), score in zip(servable.items(), scores, strict=True)
                if score >= floor
            ]
        )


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
