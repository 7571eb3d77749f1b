"""The Telugu reader's training and tuning messages, as matrices of features."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random

import numpy as np
from scipy import sparse

from models.humor.detector import TURNS_READ, normalized_words
from models.humor.telugu_features import bags_of
from training.corpora import read_lines
from training.humor import telugu_data as sources
from training.humor.linear import feature_matrix
from training.humor.messages import Message, parse_thread, share_of, thread_messages

WRY_GRIEF = Path(__file__).with_name("telugu_grave.txt")
LOOKALIKES = Path(__file__).with_name("telugu_lookalikes.txt")
FOLDS = 3
NO_FOLD = -1
Sourced = tuple[str, Message, str | None]
"""A message with the name of its group, and the page or text that picks its fold, if it has one."""


class Examples:
    """One row per message: its features, targets (NaN where unknown), words, group and fold."""

    def __init__(self, sourced: Sequence[Sourced]) -> None:
        groups, messages, pages = zip(*sourced, strict=True)
        self.groups = np.array(groups)
        self.folds = np.array([fold_of(page) for page in pages])
        self.words = [normalized_words(message.text, "te") for message in messages]
        self.funny, self.hurtful, self.grave = np.array(
            [(m.funny, m.hurtful, m.grave) for m in messages], dtype=float
        ).T
        rows = map(bags_of, self.words, map(context_words, messages))
        self._bags = [feature_matrix(bags) for bags in zip(*rows, strict=True)]

    def among(self, *groups: str) -> np.ndarray:
        """Which rows belong to these groups."""
        return np.isin(self.groups, groups)

    def features(self, mix: Sequence[float]) -> sparse.csr_array:
        """The bags' weighted mean, as the reader takes it."""
        return sum(w / sum(mix) * bag for w, bag in zip(mix, self._bags, strict=True) if w)


def fold_of(page: str | None) -> int:
    """The fold in which a page's messages are held out."""
    return int(share_of(page) * 1000) % FOLDS if page else NO_FOLD


def gather(data: Path) -> Examples:
    """Everything but the test splits."""
    rng = Random(0)
    return Examples(
        [*_magazine(data, rng), *_threads(rng), *_comments(data, rng), *_one_liners(rng)]
    )


def _magazine(data: Path, rng: Random) -> Iterator[Sourced]:
    for page, printed in sources.kottapalli(data, "train"):
        in_turns, whole = rng.sample([printed, sources.romanized(printed, rng)], 2)
        yield "magazine", in_turns, page
        yield "magazine", sources.joined(whole), page
        if printed.funny:
            yield "set-up", Message(in_turns.context[0], 0), page
        elif len(printed.context) > 1:
            # Story dialogues run longer than jokes, and length must not carry the label.
            first, second = in_turns.context[:2]
            yield "cropped story", replace(printed, text=second, context=(first,)), page


def _threads(rng: Random) -> Iterator[Sourced]:
    turns = thread_messages("te", "train")
    plain = [m for m in turns if m.funny == m.grave == 0]
    for turn in turns:
        yield "thread", turn, None
        if not turn.context:
            # Having context must say nothing by itself.
            yield "thread", replace(turn, context=(rng.choice(plain).text,)), None
        elif turn.funny is not None:
            whole = replace(sources.joined(sources.romanized(turn, rng)), grave=turn.grave or None)
            yield "thread", whole, None
        if turn.funny and rng.random() < 0.3:
            # Nor is the next thing said funny because a joke came before it.
            yield "thread", replace(rng.choice(plain), context=(*turn.context, turn.text)), None
    for turn in thread_messages("te", "tune"):
        yield "tuning thread", turn, None
        if turn.context:
            yield "tuning thread", sources.joined(turn), None


def _comments(data: Path, rng: Random) -> Iterator[Sourced]:
    comments = sources.tweets_and_reviews(data) + sources.abuse(data, "train") + sources.news(data)
    for comment in comments:
        context = (rng.choice(comments).text,) if rng.random() < 0.2 else ()
        yield "comment", replace(comment, context=context), None
    for unseen in sources.unseen_comments(data, "tune").values():
        yield from (("tuning comment", comment, None) for comment in unseen)


def _one_liners(rng: Random) -> Iterator[Sourced]:
    """Model-written grief that word lists miss, and plain and funny lines in the same words."""
    lines = [(Message(line, 0, 0, 1), line) for line in read_lines(WRY_GRIEF)]
    lines += [(message, line) for line in read_lines(LOOKALIKES) for message in parse_thread(line)]
    openings = [m.text for m in thread_messages("te", "train") if not (m.context or m.grave)]
    for message, line in lines:
        context = (rng.choice(openings),) if rng.random() < 0.3 else ()
        yield "wry grief" if message.grave else "lookalike", replace(message, context=context), line


def context_words(message: Message) -> list[list[str]]:
    """The earlier turns as the reader gets them."""
    return [normalized_words(turn, "te") for turn in message.context[-TURNS_READ:]]
