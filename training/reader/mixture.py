"""What the networks train on, and in what amounts."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from random import Random

from training.reader.chats import Chat, read_chats, share_of
from training.reader.examples import with_labels
from training.reader.sources import SOURCES
from training.reader.telugu_sources import joined, kottapalli, romanized

WRITTEN = Path(__file__).with_name("written")
TUNING_SHARE = 0.1
STRETCH_TURNS = 10


def is_for_tuning(chat: Chat) -> bool:
    return share_of(chat[0].text) < TUNING_SHARE


def public(data: Path, source: str, tuning: bool = False) -> list[Chat]:
    """A source's conversations for training, or the tenth that is kept for tuning."""
    return [chat for chat in SOURCES[source](data) if is_for_tuning(chat) == tuning]


def hinted(chats: Iterable[Chat], **hints: float) -> list[Chat]:
    """With targets that hold for a whole source."""
    return [[replace(line, hints={**hints, **line.hints}) for line in chat] for chat in chats]


def stretches(chats: Iterable[Chat]) -> Iterator[Chat]:
    for chat in chats:
        yield from (chat[at : at + STRETCH_TURNS] for at in range(0, len(chat), STRETCH_TURNS))


def english(data: Path) -> dict[str, list[Chat]]:
    groups = {"written": list(read_chats(*sorted(WRITTEN.glob("en/*.txt"))))}
    groups["labelled"] = [
        chat
        for source in SOURCES
        if source != "tenglish"
        for chat in with_labels(source, public(data, source))
    ]
    groups["hahackathon"] = [
        hinted([chat], grave=0, sad=0)[0] if chat[0].hints["funny"] and chat[0].hints["hurtful"] < 0.5 else chat
        for chat in hinted(public(data, "hahackathon"), laugh=0, sympathy=0, objection=0)
    ]
    groups["seekers"] = hinted(public(data, "seekers"), funny=0, sad=0.97, grave=0.6, hurtful=0, laugh=0, sympathy=0, objection=0)
    return groups


def telugu(data: Path) -> dict[str, list[Chat]]:
    rng = Random(0)
    printed = list(kottapalli(data, "train"))
    return {
        "written": list(read_chats(*sorted(WRITTEN.glob("te/*.txt")))),
        "labelled": list(with_labels("tenglish", public(data, "tenglish"))),
        "magazine": [joined(c) if rng.random() < 0.4 else c for c in printed],
    }
