"""The Telugu reader's figures, on pages, threads and sources that it did not train on."""

import time
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import typer
from sklearn.metrics import roc_auc_score

from evaluation.humor.english import Judged, f1, judged, labels_and_scores, print_tag_rates
from evaluation.judging import rate
from models.humor.cascade import Turn
from models.humor.telugu import TeluguReader
from models.humor.text import words_of
from models.suite import Models
from training.corpora import DataFolder, read_lines
from training.humor import telugu_data as sources
from training.humor.messages import Message, thread_messages

GRAVE = Path(__file__).with_name("grave_te.txt")


def print_scores(groups: dict[str, Judged]) -> None:
    """A table of each group's F1 at a score of 0.5, and its AUC."""
    print("| Test | Jokes | Others | F1 | AUC |\n|-|-:|-:|-:|-:|")
    for name, group in groups.items():
        labels, scores = labels_and_scores(group)
        counts = f"{labels.count(1)} | {labels.count(0)}"
        print(f"| {name} | {counts} | {f1(group):.3f} | {roc_auc_score(labels, scores):.3f} |")


def magazine_forms(models: Models, data: Path) -> dict[str, Judged]:
    """Kottapalli's test pages in both scripts, in turns and as one text."""
    printed = [message for _, message in sources.kottapalli(data, "test")]
    forms = {}
    for script, dialogues in (
        ("Telugu script", printed),
        ("romanized", [*map(sources.romanized, printed)]),
    ):
        forms[f"Kottapalli, {script}, in turns"] = judged(models, dialogues)
        forms[f"Kottapalli, {script}, as one text"] = judged(
            models, [*map(sources.joined, dialogues)]
        )
    return forms


def reading_milliseconds(group: Judged) -> float:
    """The reader's CPU time per message, once its words are cached."""
    reader = TeluguReader()
    turns = [
        Turn(verdict.normalized.split(), [*map(words_of, message.context)].copy)
        for message, verdict in group
    ]
    reader.read(turns)
    start = time.process_time()
    reader.read(turns)
    return 1000 * (time.process_time() - start) / len(turns)


def main(data: DataFolder) -> None:
    """Print the figures in docs/telugu-tagging.md."""
    models = Models()
    magazine = magazine_forms(models, data)
    threads = judged(models, thread_messages("te", "test"))
    replies = [(m, v) for m, v in threads if m.context]
    print_scores(
        magazine
        | {
            "Model-written threads": threads,
            "Their replies": replies,
            "The same without context": judged(
                models, [replace(m, context=()) for m, _ in replies]
            ),
        }
    )
    jokes = [(m, v) for m, v in threads if m.funny]
    romanized = [(m, v) for m, v in jokes if v.language != "te"]
    unseen = sources.unseen_comments(data, "test")
    in_a_chat = [
        replace(comment, context=(before.text,))
        for messages in unseen.values()
        for before, comment in pairwise(messages)
    ]
    comments = {name: judged(models, messages) for name, messages in unseen.items()}
    grave = judged(models, [Message(line, 0) for line in read_lines(GRAVE)])
    print()
    print_tag_rates(
        {
            "Model-written romanized chat jokes": romanized,
            "The same as one text": judged(models, [sources.joined(m) for m, _ in romanized]),
            "Model-written chat jokes in Telugu script": [p for p in jokes if p not in romanized],
            "Kottapalli jokes, romanized": [
                (m, v) for m, v in magazine["Kottapalli, romanized, in turns"] if m.funny
            ],
            **comments,
            "Both, each after another comment": judged(models, in_a_chat),
            "Model-written plain turns": [(m, v) for m, v in threads if m.funny == m.grave == 0],
            "Model-written hurtful jokes": [(m, v) for m, v in threads if m.hurtful],
            "Model-written grave turns": [(m, v) for m, v in threads if m.grave],
            "Model-written grave messages, written apart": grave,
        }
    )
    print("\n| Starts a quiet spell | Share |\n|-|-:|")
    for name, group in (comments | {"Model-written grave messages, written apart": grave}).items():
        print(f"| {name} | {rate(verdict.grave for _, verdict in group)} |")
    print(f"\nThe reader takes {reading_milliseconds(threads):.2f} ms a message.")


if __name__ == "__main__":
    typer.run(main)
