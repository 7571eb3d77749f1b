"""Clocks and inputs that the benchmarks share."""

import random
import time
from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from pathlib import Path
from typing import TypeVar

import numpy as np

from evaluation.reader.sources import written
from models.puns.lexicon import written_lexicon
from models.results import Utterance
from models.suite import Models
from training.corpora import read_jsonl, read_table
from training.reader.sources import hahackathon, nps_chat

PUN_WORDS = Path(__file__).parents[1] / "puns" / "words.tsv"
Input = TypeVar("Input")
Mixes = dict[str, list[Utterance]]


def timings(work: Callable[[Input], object], inputs: Iterable[Input]) -> list[float]:
    """Seconds for each input."""
    seconds = []
    for each in inputs:
        started = time.perf_counter()
        work(each)
        seconds.append(time.perf_counter() - started)
    return seconds


def spread(seconds: Sequence[float]) -> str:
    """The median and the 95th percentile, in milliseconds."""
    milliseconds = 1000 * np.percentile(seconds, [50, 95])
    return " / ".join(f"{value:,.{int(value < 10)}f}" for value in milliseconds)


def print_row(*cells: object) -> None:
    """One row of a Markdown table."""
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def print_header(*cells: str) -> None:
    """The start of a Markdown table."""
    print()
    print_row(*cells)
    print("|-" * len(cells) + "|")


def chat_mixes(data: Path) -> Mixes:
    """Real messages that nothing was trained on, with one joke in twenty."""
    rng = random.Random(0)
    english = rng.sample([line.text for chat in nps_chat(data, "11") for line in chat], 1900)
    english += rng.sample([c[0].text for c in hahackathon(data, "dev") if c[0].hints["funny"]], 100)
    rows = read_jsonl(data / "telugu/tenglish_icon/icon_te_en.jsonl.gz")
    telugu = [row["text"] for row in rows if "te" in row["tags"]][:950]
    telugu += [line.text for chat in written("te_chats") for line in chat if line.label == "F"][:50]
    mixes = {"English": english, "romanized Telugu": telugu}
    return {name: [*map(Utterance, rng.sample(mix, len(mix)))] for name, mix in mixes.items()}


def longest_messages(mix: Sequence[Utterance], length: int) -> list[str]:
    """Eight different messages that just fit a length limit."""
    endless = " ".join(word for utterance in mix for word in utterance.text.split())
    return [endless[number * length :][:length].strip() for number in range(8)]


def pun_words(group: str) -> list[str]:
    return [row["word"] for row in read_table(PUN_WORDS) if row["group"] == group]


def live_words(models: Models, count: int) -> list[str]:
    """Up to `count` words on which no pun is stored, the test words first."""
    words = dict.fromkeys([*pun_words("outside"), *pun_words("lexicon"), *written_lexicon().words])
    found = list(islice((word for word in words if models.ready_pun(word) is None), count))
    if not found:
        raise LookupError("No word needs a live pun, so none can be timed.")
    return found
