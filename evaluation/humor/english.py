"""The English detector's table and precision-recall plot."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import Path

import typer
from sklearn.metrics import f1_score, precision_recall_curve, roc_auc_score

from evaluation.judging import rate
from models.results import Sensitivity, Verdict
from models.suite import Models
from training.corpora import DataFolder, read_jsonl, read_lines
from training.humor import english_data as sources
from training.humor.messages import Message, thread_messages

GRAVE = Path(__file__).with_name("grave_en.txt")
PLOT = Path("docs/precision-recall.svg")
SENSITIVITIES: tuple[Sensitivity, ...] = ("low", "normal", "high")
SITCOM_LINES = 1500
Judged = list[tuple[Message, Verdict]]


def judged(models: Models, messages: Sequence[Message]) -> Judged:
    """Each message with its verdict."""
    return list(zip(messages, models.judge([m.utterance for m in messages]), strict=True))


def print_tag_rates(groups: dict[str, Judged]) -> None:
    """A table of the share of each group that is tagged at each sensitivity."""
    print("| Tagged | low | normal | high |\n|-|-|-|-|")
    for name, group in groups.items():
        cells = (rate(level in v.tagged_at for _, v in group) for level in SENSITIVITIES)
        print(f"| {name} | {' | '.join(cells)} |")


def labels_and_scores(group: Judged) -> tuple[list[float], list[float]]:
    """For the messages whose humor label is known."""
    known = [(m.funny, v.score) for m, v in group if m.funny is not None]
    return [label for label, _ in known], [score for _, score in known]


def f1(group: Judged) -> float:
    """Humor F1 at a score of 0.5."""
    labels, scores = labels_and_scores(group)
    return f1_score(labels, [score >= 0.5 for score in scores])


def sitcom_lines(data: Path) -> list[Message]:
    """A stretch from each of many episodes, labelled by the laugh track."""
    rows = read_jsonl(data / "humor_en/sitcom_laughs/lines.jsonl.gz")
    messages = []
    for _, episode in groupby(rows, key=lambda row: row["episode"]):
        lines = list(episode)[100:106]
        messages += [
            Message(line["text"], line["laugh"], context=(first["text"], second["text"]))
            for first, second, line in zip(lines, lines[1:], lines[2:], strict=False)
        ]
    return messages[:SITCOM_LINES]


def plot(curves: dict[str, Judged]) -> None:
    """Write the precision-recall curves."""
    from matplotlib.figure import Figure

    figure = Figure(figsize=(6, 4), layout="tight")
    axes = figure.subplots()
    for name, group in curves.items():
        precision, recall, _ = precision_recall_curve(*labels_and_scores(group))
        axes.plot(recall[:-1], precision[:-1], label=name)
    axes.set(xlabel="Recall", ylabel="Precision", xlim=(0, 1), ylim=(0, 1.02))
    axes.legend(loc="lower left")
    figure.savefig(PLOT, metadata={"Date": None})


def main(data: DataFolder) -> None:
    """Print the figures in docs/tagging.md, and redraw its plot."""
    models = Models()
    dev = judged(models, sources.hahackathon(data, "dev"))
    threads = judged(models, thread_messages("en", "test"))
    chat = judged(models, sources.group_chat(data, "test"))
    # `hurtful` is half the offense rating, up to 1.
    clean = [(m, v) for m, v in dev if m.funny and (m.hurtful or 0) < 0.5]
    typed_lazily = [replace(m, text=re.sub(r"[^\w\s]", "", m.text.lower())) for m, _ in clean]
    distress = judged(models, sources.distress(data, "test"))
    grave = judged(models, [Message(line, 0) for line in read_lines(GRAVE)])
    print_tag_rates(
        {
            "HaHackathon dev jokes, offense under 1": clean,
            "The same, in lower case without punctuation": judged(models, typed_lazily),
            "Those with offense 0": [(m, v) for m, v in clean if m.hurtful == 0],
            "HaHackathon dev jokes, offense 2 or more": [
                (m, v) for m, v in dev if m.funny and m.hurtful == 1
            ],
            "Model-written chat jokes": [(m, v) for m, v in threads if m.funny],
            "Model-written plain turns": [(m, v) for m, v in threads if m.funny == m.grave == 0],
            "Group chat (NPS Chat)": chat,
            "Distress (EmpatheticDialogues)": distress,
            "Model-written grave messages": grave,
        }
    )
    for name, group in {"grave messages": grave, "chat": chat, "clean jokes": clean}.items():
        print(f"\nA quiet spell starts on {rate(v.grave for _, v in group)} of {name}")
    print(f"\nHumor F1 on HaHackathon dev: {f1(dev):.3f}")
    dialogues = {
        "model-written threads": [(m, v) for m, v in threads if m.context],
        "sitcom lines": judged(models, sitcom_lines(data)),
    }
    for name, group in dialogues.items():
        alone = judged(models, [replace(message, context=()) for message, _ in group])
        aucs = [roc_auc_score(*labels_and_scores(each)) for each in (group, alone)]
        print(
            f"On {len(group)} {name}, with and without context: "
            f"AUC {aucs[0]:.3f} and {aucs[1]:.3f}, F1 {f1(group):.3f} and {f1(alone):.3f}"
        )
    plot(
        {
            "HaHackathon dev": dev,
            "Its clean jokes among NPS Chat": clean + chat,
            "Model-written threads": threads,
        }
    )


if __name__ == "__main__":
    typer.run(main)
