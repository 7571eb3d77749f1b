"""Trains the English detector: the linear first stage, then the transformer."""

import random
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import typer

from models.humor.cascade import ENGLISH
from models.humor.linear import LinearModel, word_features
from models.humor.text import encoder_input, words_of
from models.safety import is_grave
from training.classifier import Labelled, train_classifier
from training.corpora import DataFolder, read_lines
from training.humor import english_data as sources
from training.humor.calibration import Outputs, calibrate
from training.humor.linear import feature_matrix, train_linear
from training.humor.messages import Message, thread_messages

GRAVE_TUNING = Path(__file__).with_name("english_grave_tuning.txt")
# Without the stories, any sincere "when I found out..." passes for a joke.
LOOK_ALIKES = {
    "reddit": 2100,
    "stories": 1500,
    "support": 900,
    "sms": 450,
    "dialogue": 300,
    "tweets": 150,
    "headlines": 300,
}
EPOCHS = 2
LEARNING_RATES = (7e-4, 5e-4)
"""One for each run of `EPOCHS`. The runs are separate so that each takes under an hour."""
FROZEN_LAYERS = 3


class Corpus:
    """The training messages, by role."""

    def __init__(self, data: Path) -> None:
        self.rng = random.Random(0)
        held_out = {
            _opening(message)
            for split in ("tune", "dev")
            for message in sources.hahackathon(data, split)
        }
        self.rated = _light_hearted(sources.hahackathon(data, "train"))
        # HaHackathon drew on the same joke collections.
        self.jokes = [m for m in sources.short_jokes(data) if _opening(m) not in held_out]
        # Most grave one-liners are shaped like jokes. Calling them plain would cost real jokes
        # their score, so they teach the grave output alone.
        self.threads = [
            replace(m, funny=None) if m.grave and not m.context else m
            for m in thread_messages("en", "train")
            if words_of(m.text)
        ]
        self.plain = {
            name: [message for message in messages if words_of(message.text)]
            for name, messages in {
                "reddit": sources.reddit_comments(data),
                "support": self.rng.sample(sources.support_chat(data), 50_000),
                "sms": self.rng.sample(sources.text_messages(data), 30_000),
                "dialogue": sources.dialogues(data),
                "stories": sources.personal_stories(data),
                "tweets": sources.sincere_tweets(data),
                "headlines": sources.headlines(data),
            }.items()
        }

    def look_alikes(self, gate: LinearModel) -> list[Message]:
        """Plain messages, mostly from the fifth of each source that looks most like jokes."""
        chosen = []
        for name, count in LOOK_ALIKES.items():
            ranked = sorted(
                self.plain[name], key=lambda m: -gate.logits(word_features(words_of(m.text)))[0]
            )
            # The very top holds real jokes.
            hard = ranked[len(ranked) // 200 : len(ranked) // 5]
            chosen += self.rng.sample(hard, count * 2 // 3) + self.rng.sample(ranked, count // 3)
        return chosen

    def epoch(self, gate: LinearModel) -> list[Message]:
        """The rated texts and the threads, with a fresh draw from each large source."""
        rng = self.rng
        single = self.rated + rng.sample(self.jokes, 2500) + self.look_alikes(gate)
        single += rng.sample([m for m in self.plain["stories"] if m.grave != 0], 400)
        # Jokes also arrive out of the blue, so having context must say nothing by itself.
        chatter = [m.context for m in self.threads if m.context and m.funny == m.grave == 0]
        single = [
            replace(m, context=rng.choice(chatter)) if rng.random() < 0.08 else m for m in single
        ]
        marked = [m for m in self.threads if m.funny or m.grave or m.hurtful]
        plain = [m for m in self.threads if not (m.funny or m.grave or m.hurtful)]
        return single + marked + rng.sample(plain, len(plain) // 2)


def train_gate(corpus: Corpus) -> None:
    """The first stage: a humor output and a grave one."""
    bulk = corpus.rng.sample(corpus.jokes, 40_000)
    bulk += [message for messages in corpus.plain.values() for message in messages]
    prized = corpus.rated + corpus.threads
    messages = bulk + prized
    train_linear(
        feature_matrix(word_features(words_of(message.text)) for message in messages),
        [(message.funny, message.grave) for message in messages],
        ENGLISH.gate,
        weights=[1] * len(bulk) + [3] * len(prized),
        inverse_penalty=2,
    )


def train_transformer(corpus: Corpus) -> None:
    """The second stage: humor, hurtful and grave outputs."""
    gate = LinearModel(ENGLISH.gate)
    base, adapter = ENGLISH.recipe.base, ENGLISH.recipe.adapter
    for run, learning_rate in enumerate(LEARNING_RATES):
        examples = _labelled([message for _ in range(EPOCHS) for message in corpus.epoch(gate)])
        start = adapter if run else None
        train_classifier(base, examples, adapter, learning_rate, start, FROZEN_LAYERS)


def calibrate_english(data: Path) -> None:
    """Fit the cuts on the tuning splits."""
    tuning = (
        sources.hahackathon(data, "tune"),
        [Message(line, 0, 0, 1) for line in read_lines(GRAVE_TUNING) if not is_grave(line)],
        sources.group_chat(data, "tune"),
    )
    calibrate(ENGLISH, *(Outputs(ENGLISH, "en", messages) for messages in tuning))


def main(data: DataFolder) -> None:
    """Train and calibrate."""
    corpus = Corpus(data)
    train_gate(corpus)
    train_transformer(corpus)
    calibrate_english(data)


def _labelled(messages: Sequence[Message]) -> list[Labelled]:
    return [
        Labelled(
            encoder_input(words_of(message.text), [words_of(turn) for turn in message.context]),
            (message.funny, message.hurtful, message.grave),
        )
        for message in messages
    ]


def _light_hearted(messages: Sequence[Message]) -> list[Message]:
    """Mark the jokes that no word list finds grave as not grave."""
    return [replace(m, grave=0) if m.funny and not is_grave(m.text) else m for m in messages]


def _opening(message: Message) -> tuple[str, ...]:
    return tuple(words_of(message.text)[:8])


if __name__ == "__main__":
    typer.run(main)
