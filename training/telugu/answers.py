"""Builds the table of ready answers, and picks the spellings that it holds."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from itertools import chain
from random import Random

import numpy as np
from rapidfuzz.distance.Levenshtein import opcodes

from models.languages.tables import STEPS_PER_NAT, word_hash
from models.safety import is_hurtful
from models.telugu.answers import FIRST_SOUND, NEXT_CHOICE, SKIP, Choices, bare, plain_reading
from models.telugu.script import from_sounds
from models.telugu.speller import SHORTEST_BARED, Speller
from models.text.latin import plain
from training.telugu.ngrams import starts_of
from training.telugu.noise import Habits, spell_sounds

SPELLINGS = 200_000
SAMPLES = 1_500_000
PRINT_WEIGHTS = {"news": 0.15, "wikipedia": 0.2, "web": 0.3}
FLATTENING = 0.6
LONGEST = 20
WRITERS = 500
LATER_ENTRY_NATS, RIVAL_NATS = 1.5, 2.5
SHORTEST_WITH_RIVAL = 4
RAREST_RIVAL = math.log(15)


def with_rivals(listed: Mapping[str, list[str]], speller: Speller) -> dict[str, Choices]:
    """The lexicon's choices, then other common words that are typed alike, for context to pick."""
    answers = {}
    for word, entries in listed.items():
        choices = [(-LATER_ENTRY_NATS * rank, sounds) for rank, sounds in enumerate(entries)]
        if len(word) >= SHORTEST_WITH_RIVAL and len(choices) == 1:
            choices += [
                (-RIVAL_NATS, sounds)
                for score, sounds in speller.ranked(word)
                if score > -LATER_ENTRY_NATS
                and sounds not in entries
                and speller.commonness(sounds) > RAREST_RIVAL
                and not is_hurtful(from_sounds(sounds))
            ]
        answers[word] = tuple(choices)
    return answers


def likeliest_spellings(
    typed: Iterable[str], counts: Mapping[str, Counter[str]], rng: Random
) -> list[str]:
    """Those that were typed, then the commonest of many sampled spellings of known words.

    A sample stands for every spelling with the same bare form, unless it is short.
    """
    weights: dict[str, float] = defaultdict(float)
    for source, words in counts.items():
        for sounds, count in words.items():
            weights[sounds] += count * PRINT_WEIGHTS.get(source, 1.0)
    common = {sounds: weight**FLATTENING for sounds, weight in weights.items() if weight > 0.5}
    writers = [Habits.sample(rng) for _ in range(WRITERS)]
    drawn = rng.choices(list(common), list(common.values()), k=SAMPLES)
    seen = list(dict.fromkeys(typed))
    sampled = (plain(spell_sounds(sounds, rng.choice(writers), rng)) for sounds in drawn)
    forms = Counter(w if len(w) < SHORTEST_BARED else bare(w) for w in chain(seen * 3, sampled))
    spellings = dict.fromkeys([*seen, *(word for word, _ in forms.most_common())])
    return [word for word in spellings if 0 < len(word) <= LONGEST][:SPELLINGS]


def answer_table(answers: Mapping[str, Choices]) -> dict[str, np.ndarray]:
    """The arrays of `Answers`. Of two words with one hash, the earlier is kept."""
    records = {word_hash(word): _record(word, answers[word]) for word in reversed(list(answers))}
    keys = sorted(records)
    return {
        "answer_keys": np.array(keys, np.uint32),
        "answer_starts": starts_of(records[key] for key in keys),
        "answer_edits": np.frombuffer(b"".join(records[key] for key in keys), np.uint8),
    }


def _record(word: str, choices: Choices) -> bytes:
    codes, source = [len(word)], plain_reading(word)
    for rank, (score, sounds) in enumerate(choices):
        if rank:
            codes.append(NEXT_CHOICE - round(score * STEPS_PER_NAT))
        for step in opcodes(source, sounds):
            size, written = step.src_end - step.src_start, sounds[step.dest_start : step.dest_end]
            if step.tag != "equal":
                codes += [SKIP] * size + [ord(sound) - FIRST_SOUND for sound in written]
            elif (step.src_end, step.dest_end) != (len(source), len(sounds)):  # else it is implied
                codes.append(SKIP + size)
        source = sounds
    return bytes(codes)
