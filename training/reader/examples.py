"""Turns labelled conversations into passages to train on."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from random import Random

import numpy as np
from tokenizers import Tokenizer

from models.humor.inputs import OUTPUTS, both_ends, reader_text
from models.humor.reader import prepared
from models.results import CONTEXT_TURNS, Gist, Utterance
from training.corpora import read_table
from training.reader.chats import Chat, Line, key_of
from training.reader.network import PASSAGE_TOKENS, Example, Passage

LABELS = Path(__file__).with_name("labels")
UNKNOWN = float("nan")
# What a label says beyond "none of these". `f` and `g` are the labellers' half labels.
TARGETS: dict[str, dict[str, float]] = {
    "P": {},
    "F": {"funny": 1},
    "f": {"funny": 0.45},
    "L": {"laugh": 1},
    "G": {"sad": 1, "grave": 1},
    "g": {"sad": 0.9, "grave": 0.15},
    "S": {"sad": 1, "sympathy": 1},
    "I": {"funny": UNKNOWN, "hurtful": 1},
    "O": {"objection": 1, "sad": UNKNOWN},
}
OPENING_LAUGH = 0.42
_OPENS_LAUGHING = re.compile(r"(l+o+l+|lmf?a+o+|a?(ha){2,}|(హ){2,}|:(joy|rofl|skull):)(?!\w)")
_PUNCTUATION = re.compile(r"(?<=\w)['.,!?](?=\s|$)|(?<=\w)'(?=\w)|\"")
_SMILES = (" lol", " lmao", " haha", " :joy:", " :skull:", " :sob:", " :)", " :sweat_smile:")


def with_labels(source: str, chats: Iterable[Chat]) -> Iterator[Chat]:
    """The stretches of a public source that `labels/` covers."""
    path = LABELS / f"{source}.tsv"
    labels = {row["key"]: row["label"] for row in read_table(path)} if path.exists() else {}
    for chat in chats if labels else ():
        lines = [replace(line, label=labels.get(key_of(chat, at))) for at, line in enumerate(chat)]
        for is_labelled, run in groupby(lines, key=lambda line: line.label is not None):
            # A lone match in a long log is some common exchange, such as "thanks", "np".
            if is_labelled and len(stretch := list(run)) >= min(len(chat), 3):
                yield stretch


def examples_of(chat: Chat, weight: float = 1) -> list[Example]:
    """Each turn as the reader would get it in this conversation."""
    gists: list[Gist] = []
    examples = []
    for line in chat:
        utterance = Utterance(line.text, tuple(gists[-CONTEXT_TURNS:]))
        if text := prepared(utterance)[1] or reader_text(line.text):
            examples.append(Example(text, line.speaker, _targets(line, text), weight))
        gists.append(utterance.gist)
    return examples


def _targets(line: Line, text: str) -> np.ndarray:
    known: dict[str, float] = {}
    if line.label:
        known = dict.fromkeys(OUTPUTS, 0.0) | {"laughed": UNKNOWN} | TARGETS[line.label]
        if line.label in "PFf" and _OPENS_LAUGHING.match(text):
            known["laugh"] = OPENING_LAUGH
    known |= line.hints
    return np.array([known.get(name, UNKNOWN) for name in OUTPUTS], np.float32)


def passages_of(
    chats: Iterable[Passage], tokenizer: Tokenizer, rng: Random | None = None
) -> list[Passage]:
    """Tokenize, and cut into pieces that fit a row. With `rng`, vary the typing and the cuts."""
    passages: list[list[Example]] = []
    for chat in chats:
        room = rng.randint(PASSAGE_TOKENS // 2, PASSAGE_TOKENS) if rng else PASSAGE_TOKENS
        for number, example in enumerate(chat):
            text = _retyped(example, rng) if rng else example.text
            ids = both_ends(tokenizer.encode(text).ids)
            if not number or len(ids) > room:
                passages.append([])
                room = PASSAGE_TOKENS if number else room
            passages[-1].append(replace(example, ids=ids))
            room -= len(ids)
    return list(passages)


def _retyped(example: Example, rng: Random) -> str:
    """The same message from a lazier typist, or from one who laughs things off."""
    text = example.text
    if rng.random() < 0.3:
        text = _PUNCTUATION.sub("", text) or text
    if rng.random() < 0.08 and len(text) > 20:
        at = rng.randrange(len(text))
        text = text[:at] + text[at + 1 :]
    funny, grave, hurtful = example.targets[
        [OUTPUTS.index(n) for n in ("funny", "grave", "hurtful")]
    ]
    if rng.random() < 0.1 and max(funny > 0.5, grave > 0.5, hurtful > 0.5):
        text += rng.choice(_SMILES)
    return text
