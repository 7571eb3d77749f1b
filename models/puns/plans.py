"""Plans: what a candidate pun is to be made of, before any sentence is written."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import permutations
from typing import Literal

from models.puns.lexicon import Sense
from models.puns.prompts import keyword_prompt, plan_prompt

Position = Literal["first", "middle", "last"]
# Forcing the first word picks the shape: one-liner, question and answer, or first person.
OPENINGS = ("The", "Why", "My", "I")


@dataclass(frozen=True)
class Plan:
    """A pun word in two senses, and the prompt for one sentence."""

    word: str
    meanings: tuple[str, str]
    prompt: str
    opening: str
    cues: tuple[str, str]
    """What stands for each sense: a subject and a phrase, or a context word of each."""
    relevance: float = 1.0
    """How close the plan stays to the topic that was asked for, from 0 to 1."""
    has_keywords: bool = False
    """Whether the prompt is AmbiPun's, which has a generator of its own."""


def phrase_plans(
    senses: Sequence[Sense], count: int, rng: random.Random, relevance: float = 1.0
) -> list[Plan]:
    """Join a subject of one sense to an angle of another, the strongest pairings most often."""
    options = []
    for (place, first), (other_place, second) in permutations(enumerate(senses), 2):
        for subject_rank, subject in enumerate(first.subjects):
            for angle_rank, angle in enumerate(second.angles):
                weakness = subject_rank + 0.7 * angle_rank + 0.4 * (place + other_place)
                prompt = plan_prompt(subject, angle.situation, angle.phrase)
                for repeat, opening in enumerate(rng.sample(OPENINGS, len(OPENINGS))):
                    meanings, cues = (first.meaning, second.meaning), (subject, angle.phrase)
                    plan = Plan(first.word, meanings, prompt, opening, cues, relevance)
                    options.append((weakness + 3 * repeat + 2 * rng.random(), plan))
    return [plan for _, plan in sorted(options, key=lambda option: option[0])[:count]]


def draw_keywords(context: Sequence[str], rng: random.Random) -> list[str]:
    """Two of a sense's context words, the best ones most often."""
    drawn = sorted(enumerate(context, 1), key=lambda ranked: rng.expovariate(1 / ranked[0]))
    return [word for _, word in drawn[:2]]


def keyword_plans(
    senses: Sequence[Sense],
    contexts: Sequence[Sequence[str]],
    count: int,
    rng: random.Random,
    position: Position = "last",
) -> list[Plan]:
    """AmbiPun's input: two context words for each of two senses, and the pun word."""
    if min(map(len, contexts)) < 2:
        return []
    first, second = senses
    plans = []
    for _ in range(count):
        keywords = [word for context in contexts for word in draw_keywords(context, rng)]
        cues = (keywords[0], keywords[2])
        keywords.insert({"first": 0, "middle": 2, "last": 4}[position], first.word)
        meanings = (first.meaning, second.meaning)
        prompt, opening = keyword_prompt(keywords), rng.choice(OPENINGS)
        plans.append(Plan(first.word, meanings, prompt, opening, cues, has_keywords=True))
    return plans
