"""Lines of UTF-8, within a limit."""

import re
import sys
from collections.abc import Iterable, Iterator
from typing import IO

from models.text.words import visible

MAX_LINE_BYTES = 1_000_000


class InputError(Exception):
    """The input cannot be read. The message names the place and the cause, never the text."""


def read_text_lines() -> Iterator[str]:
    if sys.stdin is None:
        raise InputError("Standard input is closed.")
    # Python aborts if it exits while a thread waits on `sys.stdin` itself.
    try:
        with open(sys.stdin.fileno(), "rb", closefd=False) as file:
            yield from map(visible, lines_of(file, "standard input"))
    except OSError as error:
        raise InputError(f"Cannot read standard input: {error.strerror}.") from None


def lines_of(file: IO[bytes], name: str) -> Iterator[str]:
    for number, line in enumerate(iter(lambda: file.readline(MAX_LINE_BYTES + 1), b""), 1):
        if len(line) > MAX_LINE_BYTES:
            raise too_long(f"{name}, line {number}")
        try:
            yield line.decode("utf-8-sig")
        except UnicodeDecodeError:
            raise InputError(f"{name}, line {number}: not UTF-8; save it as UTF-8.") from None


def blocks(
    lines: Iterable[str], heading: re.Pattern[str], name: str
) -> Iterator[tuple[int, re.Match[str], str]]:
    """Each line that starts with a `heading`: its number, the match, and all up to the next."""
    start, opened, body, size = 0, None, list[str](), 0
    for number, line in enumerate(lines, 1):
        line = line.rstrip()
        if found := heading.match(line):
            if opened:
                yield start, opened, "\n".join(body)
            start, opened, body, size = number, found, [line[found.end() :]], len(line)
        elif opened:
            body.append(line)
            if (size := size + len(line) + 1) > MAX_LINE_BYTES:
                raise too_long(f"{name}, the message at line {start}")
    if opened:
        yield start, opened, "\n".join(body)


def too_long(place: str) -> InputError:
    return InputError(f"{place}: over the limit of {MAX_LINE_BYTES // 10**6} MB.")
