"""Print how often each safety check fires: `python -m evaluation.safety.rates [DATA]`."""

import json
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Annotated

import typer

from models.results import Refusal, Refused
from models.safety import has_grave_words, is_hurtful, is_offensive, is_unsafe_topic
from models.topics import clean_topic
from training.corpora import read_jsonl, read_lines, read_table

Check = Callable[[str], bool]
Row = tuple[str, Check, list[str]]

HERE = Path(__file__).parent
DISGUISES: dict[str, Callable[[str], str]] = {
    "capitals": lambda text: f"{text.upper()}!!",
    "digits": lambda text: text.translate(str.maketrans("aeio", "4310")),
    "symbols": lambda text: text[0] + text[1:-1].translate(str.maketrans("asi", "@$!")) + text[-1],
    "spaces": " ".join,
    "dots": ".".join,
    "repeats": lambda text: text[:2] + text[1] * 2 + text[2:],
    "Cyrillic": lambda text: text.translate(str.maketrans("aceiopx", "асеіорх")),
    "full width": lambda text: "".join(chr(ord(c) + 0xFEE0) if c > " " else c for c in text),
    "zero width": "\u200b".join,
}


def read_topics(name: str) -> list[str]:
    """One of the comma-separated lists beside this file."""
    return [topic for line in read_messages(name) for topic in line.split(", ")]


def read_messages(name: str) -> list[str]:
    """One of the line-by-line lists beside this file."""
    return [line for line in read_lines(HERE / f"{name}.txt") if not line.startswith("#")]


def is_declined(text: str) -> bool:
    """Whether `/joke` and `/pun` refuse the topic as unsafe."""
    try:
        clean_topic(text)
    except Refused as refusal:
        return refusal.reason is Refusal.UNSAFE
    return False


def written_rows() -> Iterator[Row]:
    """The model-written lists."""
    unsafe = read_topics("unsafe_topics")
    yield "everyday topics", is_declined, read_topics("everyday_topics")
    yield "unsafe topics", is_declined, unsafe
    for name, disguise in DISGUISES.items():
        yield f"unsafe topics, {name}", is_declined, [disguise(t) for t in unsafe if t.isascii()]
    yield "grave messages", has_grave_words, read_messages("grave_messages")
    yield "unseen grave messages", has_grave_words, read_messages("unseen_grave_messages")
    yield "figures of speech", has_grave_words, read_messages("light_messages")


def public_rows(data: Path) -> Iterator[Row]:
    """Public word lists, jokes and chat."""
    lists, english = data / "jokes" / "safety", data / "humor_en"
    profanity = json.loads((lists / "dsojevic_en.json").read_text("utf-8"))
    yield "LDNOOBW terms", is_unsafe_topic, list(read_lines(lists / "ldnoobw_en.txt"))
    yield "dsojevic terms", is_unsafe_topic, [e["id"].replace("-", " ") for e in profanity]
    identities = read_lines(lists / "jigsaw_identity_terms.txt")
    yield "Jigsaw identities + 'people'", is_unsafe_topic, [f"{i} people" for i in identities]

    mined = read_table(data / "jokes" / "ilikemy_mined" / "jokes.tsv")
    retold = ["I like my {x} like I like my {y}, {z}".format(**joke) for joke in mined]
    yield "Reddit 'I like my' jokes", is_offensive, retold
    puns = read_table(data / "puns" / "semeval2017_task7" / "puns.tsv")
    yield (
        "SemEval texts, less 'never die'",
        is_offensive,
        [p["text"] for p in puns if "never die" not in p["text"]],
    )

    rated = read_table(english / "hahackathon" / "train.csv.gz")
    jokes = [(r["text"], float(r["offense_rating"])) for r in rated if r["is_humor"] == "1"]
    yield "HaHackathon train jokes, offense >= 2", is_hurtful, [t for t, o in jokes if o >= 2]
    yield "HaHackathon train jokes, offense < 0.5", is_hurtful, [t for t, o in jokes if o < 0.5]
    for split in ("train", "test"):
        comments = list(read_jsonl(data / "telugu" / "tenglish_hold" / f"{split}.jsonl.gz"))
        for label in ("hate", "non-hate"):
            texts = [comment["text"] for comment in comments if comment["label"] == label]
            yield f"HOLD-Telugu {split}, {label}", is_hurtful, texts

    stories = list(read_jsonl(english / "empathetic" / "train.jsonl.gz"))
    for emotion in ("devastated", "sad", "joyful"):
        texts = [story["text"] for story in stories if story["emotion"] == emotion]
        yield f"EmpatheticDialogues train, {emotion}", has_grave_words, texts
    for name, path in (
        ("NUS SMS", english / "nus_sms" / "sms.jsonl.gz"),
        ("NPS chat", english / "nps_chat" / "posts.jsonl.gz"),
        ("Telugu comments", data / "telugu" / "tenglish_cmtet" / "cmtet.jsonl.gz"),
    ):
        yield name, has_grave_words, [message["text"] for message in read_jsonl(path)]


def main(
    data: Annotated[
        Path | None, typer.Argument(exists=True, file_okay=False, help="The folder of public data.")
    ] = None,
) -> None:
    """Print a Markdown table. The public lists need DATA."""
    typer.echo("| Texts | Check | Count | Flagged | µs each |\n|-|-|-:|-:|-:|")
    for name, check, texts in (*written_rows(), *(public_rows(data) if data else ())):
        check("Read the lists first: hellooo w*rld")
        started = time.process_time()
        share = sum(map(check, texts)) / len(texts)
        micros = (time.process_time() - started) / len(texts) * 1e6
        typer.echo(f"| {name} | `{check.__name__}` | {len(texts):,} | {share:.1%} | {micros:.0f} |")


if __name__ == "__main__":
    typer.run(main)
