"""Times the Telugu models from a cold start: `python -m evaluation.telugu.speed DATA`."""

import resource
from collections.abc import Callable, Sequence
from time import process_time

import typer

from training.corpora import DataFolder, read_jsonl, read_lines

MESSAGES = 2000


def main(data: DataFolder) -> None:
    """Print CPU time and memory. Each message is read once, so the caches start empty."""
    english = [
        line.split("\t")[0] for line in read_lines(data / "humor_en/goemotions/test.tsv.gz")
    ][:MESSAGES]
    comments = (row["text"] for row in read_jsonl(data / "telugu/tenglish_hold/train.jsonl.gz"))
    telugu = [text for text in comments if text.isascii()][:MESSAGES]
    memory_before, started = _megabytes(), process_time()

    from models.languages.identify import identify
    from models.telugu.transliterate import transliterate

    transliterate("pelli")
    typer.echo(f"Import and load: {process_time() - started:.2f} s")
    typer.echo(f"Memory, loaded: +{_megabytes() - memory_before:.0f} MB")
    for title in ("first sight", "words cached"):
        seconds = _time(identify, english) / len(english)
        typer.echo(f"Identify English, {title}: {seconds * 1e6:.0f} µs a message")
    words = sum(len(text.split()) for text in telugu)
    typer.echo(f"Transliterate chat: {words / _time(transliterate, telugu):,.0f} words a second")
    typer.echo(f"Memory, after {words:,} words: +{_megabytes() - memory_before:.0f} MB")


def _time(function: Callable[[str], object], texts: Sequence[str]) -> float:
    started = process_time()
    for text in texts:
        function(text)
    return process_time() - started


def _megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


if __name__ == "__main__":
    typer.run(main)
