"""One JSON object a line: a message with its context, or a turn of a named chat."""

import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

from cachetools import LRUCache

from adapters.exports.text import InputError
from core.events import Post
from core.preview import CONVERSATIONS, Line
from models.text.words import visible


def read(lines: Iterable[str], name: str) -> Iterator[Line]:
    times: LRUCache[str, float] = LRUCache(CONVERSATIONS)
    for number, line in enumerate(lines, 1):
        if line.strip():
            try:
                yield _line(_fields(line), str(number), times)
            except InputError as error:
                raise InputError(f"{name}, line {number}: {error}.") from None


def _fields(line: str) -> dict[str, Any]:
    try:
        record = json.loads(line)
    except json.JSONDecodeError as error:
        raise InputError(f"not valid JSON ({error.msg})") from None
    except (RecursionError, ValueError):
        raise InputError("a value is too deep or too long") from None
    given = record.items() if isinstance(record, dict) else ()
    return {key.lower(): value for key, value in given if value is not None}


def _line(fields: dict[str, Any], number: str, times: LRUCache[str, float]) -> Line:
    if not isinstance(text := fields.get("text"), str):
        raise InputError('expected an object with a string "text"')
    post = Post(number, _name(fields, "speaker"), visible(text))
    if (chat := _name(fields, "chat")) is None:
        return Line(post, context=tuple(map(visible, _strings(fields, "context"))))
    seconds = fields.get("time", "")
    times[chat] = times.get(chat, 0) if seconds == "" else _seconds(seconds)
    return Line(post, chat, times[chat], reactions=_strings(fields, "reactions"))


def _name(fields: dict[str, Any], key: str) -> str | None:
    if isinstance(fields.get(key), list | dict):
        raise InputError(f'"{key}" must be a string or a number')
    return str(fields[key]) if key in fields else None


def _strings(fields: dict[str, Any], key: str) -> tuple[str, ...]:
    found = fields.get(key, [])
    if not isinstance(found, list) or not all(isinstance(each, str) for each in found):
        raise InputError(f'"{key}" must be a list of strings')
    return tuple(found)


def _seconds(given: object) -> float:
    with suppress(ValueError):
        if 0 <= (seconds := float(str(given))) < 1e15:
            return seconds
    raise InputError('"time" must be a number of seconds, from 0 up')
