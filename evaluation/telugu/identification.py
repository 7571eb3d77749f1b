"""Scores language identification: `python -m evaluation.telugu.identification DATA`."""

from collections import Counter
from pathlib import Path
from random import Random
from typing import Annotated

import typer

from models.languages.identify import identify
from models.text.latin import latin_words
from training.corpora import DataFolder, read_jsonl, read_lines
from training.telugu import sources

LONG_ENOUGH = 4
MOST_PER_SOURCE = 2000
FOREIGN_CHAT = Path(__file__).with_name("foreign_chat.txt")


def messages(data: Path, part: sources.Part) -> dict[tuple[str, str], list[str]]:
    """Messages that training never saw, by source and expected language."""
    tenglish = [
        text
        for text, words in sources.tagged_tenglish(data, part)
        if 4 * sum(tag == "te" for _, tag in words) >= max(len(words), 1)
    ]
    dakshina = data / "telugu/translit_dakshina/te.romanized.rejoined.dev.roman.txt.gz"
    nps = read_jsonl(data / "humor_en/nps_chat/posts.jsonl.gz")
    irc = read_jsonl(data / "humor_en/ubuntu_irc/messages.jsonl.gz")
    english = sources.english_chat(data) | {
        "chat rooms*": [row["text"] for row in nps if row["act"] != "System"],
        "IRC*": [row["text"] for row in irc],
        "jokes*": sources.english_jokes(data),
    }
    found: dict[tuple[str, str], list[str]] = {
        ("Telugu CMTET", "te-Latn"): tenglish,
        ("Telugu HOLD*", "te-Latn"): [t for t in sources.hold_comments(data) if t.isascii()],
        ("Telugu Wikipedia*", "te-Latn"): list(read_lines(dakshina)),
    }
    found |= {(f"English {name}", "en"): texts for name, texts in english.items()}
    found["hi chat*", "other"] = sources.hindi_tweets(data)
    for language in sources.DAKSHINA_NEIGHBOURS:
        found[f"{language} chat", "other"] = sources.neighbour_chat(data, language)
        found[f"{language} Wikipedia", "other"] = sources.neighbour_prose(data, language)
    chosen = {source: sources.only(part, texts) for source, texts in found.items() if texts}
    return {key: Random(0).sample(t, min(len(t), MOST_PER_SOURCE)) for key, t in chosen.items()}


def main(
    data: DataFolder,
    tuning: Annotated[bool, typer.Option(help="Score the tuning split instead.")] = False,
) -> None:
    """Print what each source's messages were called, and the F1 of romanized Telugu."""
    by_source = messages(data, "tune" if tuning else "test")
    by_source["Foreign, model-written*", "other"] = list(read_lines(FOREIGN_CHAT))[1:]
    for title, lengths in (
        (f"{LONG_ENOUGH} words or more", range(LONG_ENOUGH, 10_000)),
        ("Shorter, without context", range(1, LONG_ENOUGH)),
    ):
        typer.echo(f"\n{title:28}messages      en te-Latn   other")
        outcomes: Counter[tuple[bool, bool]] = Counter()
        for (source, expected), texts in by_source.items():
            called = Counter(identify(text) for text in texts if len(latin_words(text)) in lengths)
            for language, count in called.items():
                outcomes[expected == "te-Latn", language == "te-Latn"] += count
            if total := called.total():
                shares = (called["en"], called["te-Latn"], called["other"])
                typer.echo(f"{source:28}{total:8}" + "".join(f"{n / total:8.1%}" for n in shares))
        hits, misses, false = outcomes[True, True], outcomes[True, False], outcomes[False, True]
        typer.echo(
            f"Romanized Telugu: precision {hits / (hits + false):.3f}, "
            f"recall {hits / (hits + misses):.3f}, F1 {2 * hits / (2 * hits + misses + false):.3f}"
        )
    typer.echo("\n* No text of this source trains the identifier.")


if __name__ == "__main__":
    typer.run(main)
