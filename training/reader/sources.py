"""The public sources, as conversations. `evaluation/reader/sources.py` has those left out."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import Any

from training.corpora import read_jsonl, read_lines, read_table
from training.reader.chats import Chat, Line

Source = Callable[[Path], Iterable[Chat]]

_NPS_USER = re.compile(r"\d\d-\d\d-\w+?User(\d+)")
_LAUGHS = ("reply_laugh", "group_laugh", "other_laugh")
_DISTRESSED = {"sad", "devastated", "lonely", "afraid", "terrified", "anxious", "ashamed"}


def alone(text: str, **hints: float) -> Chat:
    """A message that stands by itself."""
    return [Line("", " ".join(text.split()), hints=hints)]


def laughter_log(data: Path, name: str, counts: Sequence[str] = _LAUGHS) -> Iterator[Chat]:
    """A log of `chat_laughter`, with the hint `laughed` for whether anybody did."""
    for rows in _grouped(read_table(data / f"chat_laughter/{name}.tsv.gz"), "conv"):
        yield [
            Line(
                row["speaker"],
                row["text"].removeprefix("<cut> "),
                hints={"laughed": float(any(int(row.get(count) or 0) for count in counts))},
                gap_seconds=float(row.get("gap_s") or 0),
            )
            for row in rows
        ]


def nps_chat(data: Path, month: str = "10") -> Iterator[Chat]:
    """The October rooms are for training, and November's for testing."""
    for rows in _grouped(read_jsonl(data / "humor_en/nps_chat/posts.jsonl.gz"), "room"):
        if rows[0]["room"].startswith(month):
            yield [
                Line(row["user"].rpartition("User")[2], _NPS_USER.sub(r"@u\1", row["text"]))
                for row in rows
                if row["act"] != "System"
            ]


def ubuntu_irc(data: Path, part: str = "train") -> Iterator[Chat]:
    for rows in _grouped(read_jsonl(data / "humor_en/ubuntu_irc/messages.jsonl.gz"), "log"):
        if rows[0]["log"].startswith(part):
            yield [Line(row["user"], row["text"]) for row in rows]


def reddit_comments(data: Path) -> Iterator[Chat]:
    for line in read_lines(data / "humor_en/goemotions/train.tsv.gz"):
        # The corpus masks names, and the mask must not become a sign of anything.
        yield alone(line.split("\t")[0].replace("[NAME]", "Sam").replace("[RELIGION]", "that"))


def hahackathon(data: Path, part: str = "train") -> Iterator[Chat]:
    for row in read_table(data / f"humor_en/hahackathon/{part}.csv.gz"):
        offense = float(row["offense_rating"])
        # Under 1 a joke counts as clean, and from 2 as offensive.
        hurtful = min(1, offense / 2) if offense >= 1 else 0
        yield alone(row["text"], funny=int(row["is_humor"]), hurtful=hurtful)


def personal_stories(data: Path, distressed: bool) -> Iterator[Chat]:
    for row in read_jsonl(data / "humor_en/empathetic/train.jsonl.gz"):
        if (row["emotion"] in _DISTRESSED) == distressed:
            yield alone(row["text"].replace("_comma_", ","))


def _texts(file: str, column: str = "text", **wanted: object) -> Source:
    """The rows of one file that have the wanted values, each standing alone."""

    def read(data: Path) -> Iterator[Chat]:
        rows = read_jsonl(data / file) if ".jsonl" in file else read_table(data / file)
        for row in rows:
            if row[column] and all(row[name] == value for name, value in wanted.items()):
                yield alone(row[column])

    return read


def _grouped(rows: Iterable[dict[str, Any]], column: str) -> Iterator[list[dict[str, Any]]]:
    return (list(group) for _, group in groupby(rows, key=lambda row: row[column]))


SOURCES: dict[str, Source] = {
    "gitter": lambda data: laughter_log(data, "fcc_gitter"),
    "zig": lambda data: laughter_log(data, "zig_irc"),
    "tabletop": lambda data: laughter_log(data, "crd3_tabletop"),
    "nps": nps_chat,
    "ubuntu": ubuntu_irc,
    "reddit": reddit_comments,
    "sms": _texts("humor_en/nus_sms/sms.jsonl.gz"),
    "tweets": _texts("humor_en/isarcasm/train.En.csv.gz", "tweet"),
    "hahackathon": hahackathon,
    "one_liners": _texts("puns/short_jokes/jokes.tsv.gz"),
    "stories": lambda data: personal_stories(data, distressed=False),
    "sad_stories": lambda data: personal_stories(data, distressed=True),
    "seekers": _texts("distress/epitome_seekers.jsonl.gz"),
    "offmychest": _texts("distress/offmychest.jsonl.gz"),
    "stress": _texts("distress/sad_stress.jsonl.gz"),
    "isear": _texts("distress/isear.jsonl.gz"),
    "crises": _texts("distress/crisislex.jsonl.gz"),
    "health": _texts("distress/rhmd.jsonl.gz"),
    "disasters": _texts("distress/disaster_or_figurative.jsonl.gz"),
    "tenglish": _texts("telugu/tenglish_cmtet/cmtet.jsonl.gz"),
    "telugu_abuse": _texts("telugu/tenglish_hold/train.jsonl.gz", label="hate"),
    "telugu_comments": _texts("telugu/tenglish_hold/train.jsonl.gz", label="non-hate"),
}
