"""The public Telugu sources that need more than reading."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from random import Random

from training.corpora import read_jsonl
from training.reader.chats import Chat, Line, share_of
from training.telugu.noise import noisy_romanize

TEST_PAGES = 0.2


def kottapalli(data: Path, split: str) -> Iterator[Chat]:
    """Jokes and story dialogues of the "train" or "test" pages, labelled on their last turn.

    Titles and speakers' names are left out, since only the jokes have them.
    """
    for name, funny in (("jokes_dialogue", 1), ("story_dialogues", 0)):
        for row in read_jsonl(data / f"telugu/te_kottapalli/{name}.jsonl.gz"):
            if (share_of(row["path"]) < TEST_PAGES) == (split == "test"):
                *set_up, last = (Line("ab"[n % 2], text) for n, text in enumerate(row["turns"]))
                hints = {"funny": 1, "sad": 0, "grave": 0} if funny else {"funny": 0}
                yield [
                    *(replace(t, hints={"funny": 0}) for t in set_up),
                    replace(last, hints=hints),
                ]


def romanized(chat: Chat, rng: Random | None = None) -> Chat:
    """The conversation as people might type it in Latin letters."""
    rng = rng or Random(chat[-1].text)
    return [replace(line, text=noisy_romanize(line.text, rng)) for line in chat]


def joined(chat: Chat) -> Chat:
    """The whole dialogue as one message."""
    return [replace(chat[-1], text=" ".join(line.text for line in chat))]
