"""What the networks train on, and in what amounts."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from random import Random

from training.reader.chats import Chat, read_chats, share_of
from training.reader.examples import examples_of, with_labels
from training.reader.network import Example
from training.reader.sources import SOURCES
from training.reader.telugu_sources import joined, kottapalli, romanized

WRITTEN = Path(__file__).with_name("written")
TUNING_SHARE = 0.1
STRETCH_TURNS = 10
TELUGU_SOURCES = ("tenglish", "telugu_abuse", "telugu_comments")
# Turns of real English that only the teacher labels, by source.
UNLABELLED = {
    "reddit": 13_000,
    "gitter": 9000,
    "zig": 7000,
    "tabletop": 3000,
    "ubuntu": 3000,
    "sms": 2500,
    "one_liners": 5000,
    "health": 3500,
    "offmychest": 4000,
    "sad_stories": 2500,
    "stories": 2000,
    "stress": 2000,
    "seekers": 1500,
    "isear": 1200,
    "disasters": 1000,
    "crises": 800,
}
_NO_ANSWER = {"laugh": 0, "sympathy": 0, "objection": 0}
_RESPELLINGS = [
    (re.compile(pattern), other)
    for pattern, other in (
        ("aa", "a"),
        ("(?<=[td])h", ""),
        ("(?<=[aeiou][td])(?=[aeiou])", "h"),
        ("ee", "i"),
        (r"([a-z])\1", r"\1"),
        ("(?<=[a-z][a-z])[aeu](?=[^aeiou ][aeiou])", ""),
        (r" (?=(?:lo|ki|ga|tho)\b)", ""),
    )
]


def public(data: Path, source: str, tuning: bool = False) -> list[Chat]:
    """A source's conversations for training, or the tenth that is kept for tuning."""
    chats = SOURCES[source](data)
    return [chat for chat in chats if (share_of(chat[0].text) < TUNING_SHARE) == tuning]


def stretches(chats: Iterable[Chat]) -> Iterator[Chat]:
    for chat in chats:
        yield from (chat[at : at + STRETCH_TURNS] for at in range(0, len(chat), STRETCH_TURNS))


def written(language: str, files: str = "*") -> list[Chat]:
    return list(read_chats(*sorted(WRITTEN.glob(f"{language}/{files}.txt"))))


def real_english(data: Path) -> list[Chat]:
    """Real text that has labels: the project's own, or its source's."""
    chats = [
        chat
        for source in SOURCES
        if source not in TELUGU_SOURCES
        for chat in with_labels(source, public(data, source))
    ]
    for tweet in public(data, "hahackathon"):
        is_clean_joke = tweet[0].hints["funny"] and not tweet[0].hints["hurtful"]
        chats += _hinted([tweet], _NO_ANSWER | ({"sad": 0, "grave": 0} if is_clean_joke else {}))
    seekers = Random(0).sample(public(data, "seekers"), 800)
    return chats + _hinted(seekers, _NO_ANSWER | {"funny": 0, "sad": 0.97, "grave": 0.6})


def unlabelled_english(data: Path) -> list[Chat]:
    """From a log, the stretches that drew a laugh come first."""
    rng = Random(0)
    chosen = []
    for source, turns in UNLABELLED.items():
        pool = list(stretches(public(data, source)))
        rng.shuffle(pool)
        laughed_at = [chat for chat in pool if any(line.hints.get("laughed") for line in chat)]
        for chat in laughed_at[: turns // STRETCH_TURNS // 3] + pool:
            chosen.append(chat)
            if (turns := turns - len(chat)) <= 0:
                break
    return chosen


def telugu(data: Path, rng: Random) -> list[Chat]:
    """Each draw spells some chats anew, and takes other comments."""
    chats = [_respelt(chat, rng) if rng.random() < 0.4 else chat for chat in written("te")]
    chats += with_labels("tenglish", public(data, "tenglish"))
    for printed in kottapalli(data, "train"):
        for _ in range(2 if printed[-1].hints["funny"] else rng.random() < 0.6):
            typed = romanized(printed, rng) if rng.random() < 0.5 else printed
            chats.append(joined(typed) if rng.random() < 0.5 else typed)
    comments = rng.sample(public(data, "telugu_comments") + public(data, "tenglish"), 1500)
    chats += _hinted(comments, {"funny": 0.04, "grave": 0, "sympathy": 0})
    return chats + _hinted(rng.sample(public(data, "telugu_abuse"), 500), {"hurtful": 0.8})


def for_votes(data: Path) -> list[Example]:
    """The votes see no context, so they get every magazine dialogue whole, in both scripts."""
    printed = list(kottapalli(data, "train"))
    whole = map(joined, [*printed, *map(romanized, printed)])
    comments = _hinted(public(data, "telugu_comments"), {"funny": 0})
    chats = [*telugu(data, Random(0)), *whole, *comments]
    return [example for chat in chats for example in examples_of(chat)]


def _hinted(chats: Iterable[Chat], hints: dict[str, float] | dict[str, int]) -> list[Chat]:
    """With targets that hold for a whole source."""
    return [[replace(line, hints={**hints, **line.hints}) for line in chat] for chat in chats]


def _respelt(chat: Chat, rng: Random) -> Chat:
    pattern, other = rng.choice(_RESPELLINGS)

    def respell(found: re.Match[str]) -> str:
        return found.expand(other) if rng.random() < 0.4 else found[0]

    return [replace(line, text=pattern.sub(respell, line.text)) for line in romanized(chat, rng)]
