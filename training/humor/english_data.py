"""The public English sources, as labelled messages.

NPS Chat is never trained on: false tags are measured on it.
"""

from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from training.corpora import read_jsonl, read_lines, read_table
from training.humor.messages import Message, share_of

GOEMOTIONS_GRIEF = "16"
GOEMOTIONS_DISTRESS = {"14", GOEMOTIONS_GRIEF, "19", "24", "25"}
GOEMOTIONS_PLAYFUL = {"1", "17"}
GOEMOTIONS_HOSTILE = {"2", "3", "11"}
DISTRESS = {"sad", "devastated", "lonely", "afraid", "terrified", "anxious"}


def hahackathon(data: Path, split: str) -> list[Message]:
    """HaHackathon's "dev", or its training file cut into "train" and "tune"."""
    name = "dev" if split == "dev" else "train"
    return [
        # A hurtful target of 1 is an offense rating of 2 or more.
        Message(row["text"], int(row["is_humor"]), min(1, float(row["offense_rating"]) / 2), None)
        for row in read_table(data / f"humor_en/hahackathon/{name}.csv.gz")
        if split == "dev" or (share_of(row["text"]) < 0.08) == (split == "tune")
    ]


def short_jokes(data: Path) -> list[Message]:
    """One-liners and funny tweets."""
    return [
        Message(row["text"], 1, None, None)
        for row in read_table(data / "puns/short_jokes/jokes.tsv.gz")
    ]


def reddit_comments(data: Path) -> Iterator[Message]:
    """GoEmotions, less the playful comments, which are often jokes."""
    for line in read_lines(data / "humor_en/goemotions/train.tsv.gz"):
        text, emotions, _ = line.split("\t")
        labels = set(emotions.split(","))
        if labels & GOEMOTIONS_PLAYFUL:
            continue
        grave = 1 if GOEMOTIONS_GRIEF in labels else None if labels & GOEMOTIONS_DISTRESS else 0
        hurtful = None if labels & GOEMOTIONS_HOSTILE else 0
        # The corpus masks names, and the mask must not become a sign of seriousness.
        yield Message(text.replace("[NAME]", "he").replace("[RELIGION]", ""), 0, hurtful, grave)


def support_chat(data: Path) -> list[Message]:
    """Ubuntu's IRC channel."""
    return _conversations(data / "humor_en/ubuntu_irc/messages.jsonl.gz", "log")


def text_messages(data: Path) -> list[Message]:
    """The NUS SMS corpus."""
    return [Message(row["text"], 0) for row in read_jsonl(data / "humor_en/nus_sms/sms.jsonl.gz")]


def dialogues(data: Path) -> Iterator[Message]:
    """DailyDialog."""
    for line in read_lines(data / "humor_en/dailydialog/dialogues.txt.gz"):
        turns = [turn.strip() for turn in line.replace(" ’ ", "'").split("__eou__")[:-1]]
        for index, turn in enumerate(turns):
            yield Message(turn, 0, context=tuple(turns[:index]))


def sincere_tweets(data: Path) -> Iterator[Message]:
    """iSarcasm's plain rewordings of sarcastic tweets."""
    for row in read_table(data / "humor_en/isarcasm/train.En.csv.gz"):
        if row["rephrase"]:
            yield Message(row["rephrase"], 0, 0, None)


def headlines(data: Path) -> Iterator[Message]:
    """ColBERT's news headlines."""
    for row in read_table(data / "humor_en/colbert/dev.csv.gz"):
        if row["humor"] == "False":
            yield Message(row["text"], 0, None, None)


def group_chat(data: Path, split: str) -> list[Message]:
    """NPS Chat: its October rooms for "tune", its November rooms for "test"."""
    month = {"tune": "10-", "test": "11-"}[split]
    return _conversations(data / "humor_en/nps_chat/posts.jsonl.gz", "room", month)


def personal_stories(data: Path) -> Iterator[Message]:
    """EmpatheticDialogues: sincere, but in the first person and with a turn, as many jokes are."""
    for row in read_jsonl(data / "humor_en/empathetic/train.jsonl.gz"):
        grave = 1 if row["emotion"] == "devastated" else None if row["emotion"] in DISTRESS else 0
        yield Message(row["text"], 0, 0, grave)


def distress(data: Path, split: str) -> list[Message]:
    """The sad and frightened situations of EmpatheticDialogues: "valid" or "test"."""
    return [
        Message(row["text"], 0, 0, None)
        for row in read_jsonl(data / f"humor_en/empathetic/{split}.jsonl.gz")
        if row["emotion"] in DISTRESS
    ]


def _conversations(path: Path, room: str, prefix: str = "") -> list[Message]:
    messages = []
    for name, rows in groupby(read_jsonl(path), key=lambda row: row[room]):
        if name.startswith(prefix):
            turns = [row["text"] for row in rows if row.get("act") != "System"]
            messages += [
                Message(turn, 0, context=tuple(turns[max(0, index - 3) : index]))
                for index, turn in enumerate(turns)
            ]
    return messages
