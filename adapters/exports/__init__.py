"""The inputs of `navvu detect`: lines of text, JSON lines, and chat exports, all as streams."""

import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path
from typing import IO
from zipfile import BadZipFile, ZipFile

from adapters.exports import discord, json_export, json_lines, whatsapp
from adapters.exports.text import InputError, lines_of, read_text_lines
from core.conversation import is_chatter
from core.events import Post
from core.preview import Line
from models.text.words import visible

__all__ = ["InputError", "read_messages", "read_text_lines"]

_OPENING_LINES = 20


def read_messages(path: str | Path, skipped: Counter[str]) -> Iterator[Line]:
    """Read a file; `-` is text on standard input.

    Text gives a message for every line, blank ones too, so results line up with their input.
    What an export holds that gets no result is counted in `skipped`, by kind.
    """
    if str(path) == "-":
        yield from (Line(Post("", None, line)) for line in read_text_lines())
        return
    name = str(path)
    try:
        with Path(path).open("rb") as file:
            match Path(path).suffix.lower():
                case ".jsonl" | ".ndjson":
                    yield from json_lines.read(lines_of(file, name), name)
                case ".json":
                    yield from _as_the_bot_reads(json_export.read(file, name), skipped)
                case ".zip":
                    yield from _zipped(file, name, skipped)
                case _:
                    yield from _by_content(lines_of(file, name), name, skipped)
    except OSError as error:
        raise InputError(f"Cannot read {name}: {error.strerror}.") from None


def _by_content(lines: Iterator[str], name: str, skipped: Counter[str]) -> Iterator[Line]:
    opening: list[str] = []
    for line in islice(lines, _OPENING_LINES):
        opening.append(line)
        # One line tells most kinds, and a pipe may be slow. A table may have a title above it.
        if visible(line).strip("=") and not name.lower().endswith((".csv", ".tsv")):
            break
    first = next(filter(None, map(visible, opening)), "")
    lines = chain(opening, lines)
    if name.lower().endswith((".html", ".htm")) or first.lower().startswith(("<!doctype", "<html")):
        raise InputError(f"{name} is HTML, which is not read; export the chat again as JSON.")
    if discord.is_text(opening):
        return _as_the_bot_reads(discord.read_text(lines, name), skipped)
    if any(map(discord.csv_delimiter, opening)):
        return _as_the_bot_reads(discord.read_csv(lines, name), skipped)
    if whatsapp.is_export(first):
        return _as_the_bot_reads(whatsapp.read(lines, name), skipped)
    return (Line(Post("", None, visible(line))) for line in lines)


def _zipped(file: IO[bytes], name: str, skipped: Counter[str]) -> Iterator[Line]:
    """WhatsApp packs the chat with its media, which may include other text files."""
    try:
        with ZipFile(file) as archive:
            texts = [each for each in archive.namelist() if each.endswith(".txt")]
            chat = next((each for each in texts if each == "_chat.txt" or "WhatsApp" in each), None)
            if not chat:
                raise InputError(f"{name} holds no WhatsApp chat; unpack it, and name the file.")
            with archive.open(chat) as member:
                yield from _by_content(lines_of(member, name), name, skipped)
    except (BadZipFile, EOFError, RuntimeError, zlib.error):
        raise InputError(f"{name} is damaged, encrypted or not a zip file.") from None


def _as_the_bot_reads(lines: Iterable[Line | None], skipped: Counter[str]) -> Iterator[Line]:
    """None stands for a notice that never reaches the bot."""
    for line in lines:
        if line and not is_chatter(line.post):
            skipped["from or for bots"] += 1
        elif line and line.post.text:
            yield line
        else:
            skipped["with no member's text"] += 1
            if line:  # A laugh may be for a picture, so the room must hear of it.
                yield replace(line, has_result=False)
