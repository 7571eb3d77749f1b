"""Finds the messages in a JSON export, holding one at a time."""

from codecs import BOM_UTF8
from collections.abc import Iterator
from io import BufferedReader
from typing import Any

import ijson

from adapters.exports import discord, telegram
from adapters.exports.history import History
from adapters.exports.text import InputError
from core.preview import Line

MAX_VALUE_BYTES = 10_000_000
_MAX_DEPTH = 64
Event = tuple[str, Any]


class _Stream:
    """The parser's events. One value may take only so many bytes."""

    def __init__(self, file: BufferedReader) -> None:
        if file.peek().startswith(BOM_UTF8):
            file.read(len(BOM_UTF8))
        self._file, self._taken = file, 0
        self.events: Iterator[Event] = ijson.basic_parse(self)

    def read(self, size: int) -> bytes:
        self._taken += size
        if self._taken > MAX_VALUE_BYTES:
            raise InputError(f"a value is over the limit of {MAX_VALUE_BYTES // 10**6} MB")
        return self._file.read(size)

    def items(self, opening: Event, key: str) -> Iterator[Event]:
        """Each item's first event. The caller takes the rest of the item."""
        if opening[0] != "start_array":
            raise InputError(f'"{key}" must be a list')
        while (event := next(self.events))[0] != "end_array":
            self._taken = 0
            yield event

    def entries(self, opening: Event) -> Iterator[tuple[str, Event]]:
        """Each key with its value's first event. The caller takes the rest of the value."""
        if opening[0] != "start_map":
            raise InputError(_NOT_AN_EXPORT)
        while (event := next(self.events))[0] != "end_map":
            yield event[1], next(self.events)

    def value(self, opening: Event, depth: int = 0) -> Any:
        if depth > _MAX_DEPTH:
            raise InputError("a value is too deep")
        if opening[0] == "start_map":
            return {key: self.value(event, depth + 1) for key, event in self.entries(opening)}
        if opening[0] == "start_array":
            rest = iter(self.events.__next__, ("end_array", None))
            return [self.value(event, depth + 1) for event in rest]
        return opening[1]

    def skip(self, opening: Event) -> None:
        depth, kind = 0, opening[0]
        while depth := depth + kind.startswith("start_") - kind.startswith("end_"):
            if depth > _MAX_DEPTH:
                raise InputError("a value is too deep")
            self._taken = 0
            kind, _ = next(self.events)


_NOT_AN_EXPORT = (
    "not a Telegram Desktop or DiscordChatExporter export;"
    " a file with one JSON object a line must end in .jsonl"
)


def read(file: BufferedReader, name: str) -> Iterator[Line | None]:
    count = 0
    try:
        for history, message in _Export(_Stream(file)).messages():
            try:
                convert = discord.from_json if "timestamp" in message else telegram.from_json
                yield convert(message, history)
            except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError):
                raise InputError("a field is missing or wrong") from None
            count += 1
        return
    except InputError as error:
        cause = str(error)
    except (ijson.JSONError, ArithmeticError, ValueError) as error:
        # The parser's own message quotes the text.
        is_encoding = isinstance(error, UnicodeError) or "UTF8" in str(error)
        cause = "not UTF-8" if is_encoding else "not valid JSON in UTF-8, or cut short"
    raise InputError(f"{name}, at message {count + 1}: {cause}.")


class _Export:
    """One chat, or Telegram's lists of a whole account's chats."""

    def __init__(self, stream: _Stream) -> None:
        self._stream = stream
        self._chats = 0
        self._is_export = False

    def messages(self) -> Iterator[tuple[History, Any]]:
        yield from self._chat(next(self._stream.events), is_root=True)
        if not self._is_export:
            raise InputError(_NOT_AN_EXPORT)
        next(self._stream.events, None)  # The parser objects to whatever follows.

    def _chat(self, opening: Event, is_root: bool) -> Iterator[tuple[History, Any]]:
        stream = self._stream
        self._chats += 1
        history = History(str(self._chats))
        for key, event in stream.entries(opening):
            if key == "messages":
                self._is_export = True
                yield from ((history, stream.value(each)) for each in stream.items(event, key))
            elif key == "id":
                history.own_id = str(stream.value(event))
            elif key in ("chats", "left_chats") and is_root:
                self._is_export = True
                yield from self._listed(event)
            else:
                stream.skip(event)

    def _listed(self, opening: Event) -> Iterator[tuple[History, Any]]:
        for key, event in self._stream.entries(opening):
            if key != "list":
                self._stream.skip(event)
                continue
            for chat in self._stream.items(event, key):
                yield from self._chat(chat, is_root=False)
