"""Keyword extraction, for AmbiPun's training prompts and its extractive context words."""

import random
import re
from collections import Counter

from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from models.puns.prompts import keyword_prompt

STOP_WORDS = ENGLISH_STOP_WORDS | {"did", "does", "said", "just", "got", "shall"}


def rake(sentence: str) -> list[str]:
    """A sentence's content words, best first by RAKE's score: degree over frequency."""
    degree: Counter[str] = Counter()
    frequency: Counter[str] = Counter()
    run: list[str] = []
    for token in [*re.findall(r"[a-z']+|[^a-z\s]", sentence.lower()), "."]:
        if token.isalpha() and len(token) > 2 and token not in STOP_WORDS:
            run.append(token)
            continue
        for word in run:
            degree[word] += len(run)
            frequency[word] += 1
        run = []
    return sorted(degree, key=lambda word: -degree[word] / frequency[word])


def keyword_pair(sentence: str, pun_word: str, rng: random.Random) -> tuple[str, str]:
    """A training pair: the pun word and four other keywords, in the sentence's order."""
    others = [word for word in rake(sentence) if not word.startswith(pun_word)][:6]
    keywords = [pun_word, *rng.sample(others, min(4, len(others)))]
    lowered = sentence.lower()
    # An inflected pun word that cannot be found goes last.
    keywords.sort(key=lambda word: lowered.find(word) % (len(lowered) + 1))
    return keyword_prompt(keywords), sentence
