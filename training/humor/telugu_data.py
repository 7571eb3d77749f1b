"""The public Telugu sources, as labelled messages.

ICON's posts and the YouTube comments are never trained on: false tags are measured on them.
"""

import re
from dataclasses import replace
from pathlib import Path
from random import Random

from models.telugu.identify import identify
from training.corpora import read_jsonl, read_table
from training.humor.messages import Message, share_of
from training.telugu.noise import noisy_romanize
from training.telugu.sources import youtube_comments

TEST_PAGES = 0.2
_LAUGHTER = re.compile("[😂🤣😆😁😜😝😅]|ha ?ha|lol", re.I)


def kottapalli(data: Path, split: str) -> list[tuple[str, Message]]:
    """Jokes and story dialogues of the "train" or "test" pages, each with its page.

    Titles and speakers' names are left out, since only the jokes have them.
    """
    folder = data / "telugu/te_kottapalli"
    return [
        (row["path"], Message(row["turns"][-1], funny, 0, grave, tuple(row["turns"][:-1])))
        for name, funny, grave in (("jokes_dialogue", 1, 0), ("story_dialogues", 0, None))
        for row in read_jsonl(folder / f"{name}.jsonl.gz")
        if (share_of(row["path"]) < TEST_PAGES) == (split == "test")
    ]


def romanized(message: Message, rng: Random | None = None) -> Message:
    """The message and its context as people might type them in Latin letters."""
    rng = rng or Random(message.text)
    *context, text = (noisy_romanize(turn, rng) for turn in (*message.context, message.text))
    return replace(message, text=text, context=tuple(context))


def joined(message: Message) -> Message:
    """The whole dialogue as one message."""
    return replace(message, text=" ".join([*message.context, message.text]), context=())


def tweets_and_reviews(data: Path) -> list[Message]:
    """Two fifths of CMTET's romanized Telugu, less the laughing rows, which are often jokes."""
    return [
        Message(row["text"], 0, None if row["sentiment"] == "NEG" else 0, 0)
        for row in read_jsonl(data / "telugu/tenglish_cmtet/cmtet.jsonl.gz")
        if "te" in row["tags"].split()
        and not _LAUGHTER.search(row["text"])
        and share_of(row["text"]) < 0.4
    ]


def abuse(data: Path, split: str) -> list[Message]:
    """HOLD-Telugu's hateful and harmless comments: "train" or "test"."""
    return [
        Message(row["text"], None if _LAUGHTER.search(row["text"]) else 0, row["label"] == "hate")
        for row in read_jsonl(data / f"telugu/tenglish_hold/{split}.jsonl.gz")
    ]


def news(data: Path) -> list[Message]:
    """A tenth of Marreddy's news sentences."""
    return [
        Message(row["Sentence"], 0, 0, None)
        for row in read_table(data / "telugu/te_marreddy/sa_task.csv.gz")
        if row["Sarcasm"] == "no" and share_of(row["Sentence"]) < 0.1
    ]


def unseen_comments(data: Path, split: str) -> dict[str, list[Message]]:
    """The "tune" or "test" half of each source that is left out of training, Telugu rows only."""
    posts = read_jsonl(data / "telugu/tenglish_icon/icon_te_en.jsonl.gz")
    sources = {
        "Romanized posts (ICON)": [row["text"] for row in posts],
        "YouTube comments in Telugu script": youtube_comments(data),
    }
    return {
        name: [
            Message(text, 0)
            for text in dict.fromkeys(texts)
            if (share_of(text) < 0.5) == (split == "tune") and identify(text).startswith("te")
        ]
        for name, texts in sources.items()
    }
