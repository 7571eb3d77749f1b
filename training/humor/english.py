"""Trains the English detector: the linear first stage, then the transformer in three passes."""

import random
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import typer

from models.humor.cascade import ENGLISH
from models.humor.linear import LinearModel, word_features
from models.humor.text import encoder_input, words_of
from models.runtime.recipes import DISTILROBERTA
from models.safety import is_grave
from training.classifier import Labelled, train_classifier
from training.corpora import DataFolder
from training.humor import english_data as sources
from training.humor.calibration import Outputs, calibrate
from training.humor.linear import feature_matrix, train_linear
from training.humor.messages import Message, thread_messages

GATE, ADAPTER = ENGLISH.gate, ENGLISH.recipe.adapter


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
        self.threads = [m for m in thread_messages("en", "train") if words_of(m.text)]
        self.plain = {
            name: [message for message in messages if words_of(message.text)]
            for name, messages in {
                "reddit": sources.reddit_comments(data),
                "support": self.rng.sample(sources.support_chat(data), 50_000),
                "sms": self.rng.sample(sources.text_messages(data), 30_000),
                "dialogue": sources.dialogues(data),
                "stories": sources.personal_stories(data),
                "tweets": sources.sincere_tweets(data),
            }.items()
        }

    def look_alikes(self, counts: dict[str, int], gate: LinearModel) -> list[Message]:
        """Plain messages, mostly from the fifth of each source that looks most like jokes."""
        chosen = []
        for name, count in counts.items():
            ranked = sorted(
                self.plain[name], key=lambda m: -gate.logits(word_features(words_of(m.text)))[0]
            )
            # The very top holds real jokes.
            hard = ranked[len(ranked) // 200 : len(ranked) // 5]
            chosen += self.rng.sample(hard, count * 2 // 3) + self.rng.sample(ranked, count // 3)
        return chosen


def train_gate(corpus: Corpus) -> None:
    """The first stage: a humor output and a grave one."""
    bulk = corpus.rng.sample(corpus.jokes, 40_000)
    bulk += [message for messages in corpus.plain.values() for message in messages]
    prized = corpus.rated + corpus.threads
    messages = bulk + prized
    train_linear(
        feature_matrix(word_features(words_of(message.text)) for message in messages),
        [(message.funny, message.grave) for message in messages],
        GATE,
        weights=[1] * len(bulk) + [3] * len(prized),
        inverse_penalty=2,
    )


def train_on_single_messages(corpus: Corpus) -> None:
    """The first pass: jokes against look-alikes, with no context."""
    counts = {"reddit": 3000, "support": 1200, "sms": 900, "dialogue": 450, "tweets": 150}
    messages = corpus.rated + corpus.rng.sample(corpus.jokes, 2000)
    messages += corpus.look_alikes(counts, LinearModel(GATE))
    examples = _labelled([replace(message, context=()) for message in messages])
    train_classifier(DISTILROBERTA, examples, ADAPTER, learning_rate=1e-3)


def train_on_conversations(corpus: Corpus) -> None:
    """The second pass: threads, with the first pass's sources replayed."""
    rng = corpus.rng
    counts = {"reddit": 1200, "support": 750, "sms": 210, "dialogue": 150, "tweets": 60}
    single = rng.sample(corpus.rated, 5000) + rng.sample(corpus.jokes, 400)
    single += corpus.look_alikes(counts, LinearModel(GATE))
    # Jokes also arrive out of the blue, so having context must say nothing by itself.
    chatter = [m.context for m in corpus.threads if m.context and m.funny == m.grave == 0]
    single = [replace(m, context=rng.choice(chatter)) if rng.random() < 0.12 else m for m in single]
    marked = [m for m in corpus.threads if m.funny or m.grave or m.hurtful]
    plain = [m for m in corpus.threads if not (m.funny or m.grave or m.hurtful)]
    turns = marked + rng.sample(plain, len(marked))
    # A reply is often the first thing that the bot sees.
    turns += [replace(m, context=()) for m in marked if m.grave and m.context and is_grave(m.text)]
    train_classifier(DISTILROBERTA, _labelled(single + turns), ADAPTER, 7e-4, start=ADAPTER)


def train_on_personal_stories(corpus: Corpus) -> None:
    """The last pass: without it, any sincere "when I found out..." passes for a joke."""
    rng = corpus.rng
    messages = corpus.look_alikes({"stories": 1800, "reddit": 750}, LinearModel(GATE))
    messages += rng.sample([m for m in corpus.plain["stories"] if m.grave != 0], 900)
    messages += rng.sample(corpus.rated, 3000) + rng.sample(corpus.jokes, 900)
    messages += [m for m in corpus.threads if not m.context and (m.funny or m.grave)]
    messages += rng.sample([m for m in corpus.threads if m.context or m.funny == m.grave == 0], 1300)
    train_classifier(DISTILROBERTA, _labelled(messages), ADAPTER, 6e-4, start=ADAPTER)


def calibrate_english(data: Path) -> None:
    """Fit the cuts on the tuning splits."""
    tuning = (
        sources.hahackathon(data, "tune"),
        thread_messages("en", "tune"),
        sources.group_chat(data, "tune"),
    )
    calibrate(ENGLISH, *(Outputs(ENGLISH, "en", messages) for messages in tuning))


def main(data: DataFolder) -> None:
    """Train and calibrate."""
    corpus = Corpus(data)
    train_gate(corpus)
    train_on_single_messages(corpus)
    train_on_conversations(corpus)
    train_on_personal_stories(corpus)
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
