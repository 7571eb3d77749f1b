"""The inputs of `navvu detect`: lines of text, JSON lines, and chat exports."""

import json
import sys
from collections.abc import Iterable, Iterator
from datetime import datetime
from pathlib import Path
from typing import Any

from core.conversation import is_chatter
from core.events import Post
from core.preview import Line
from models.text.words import visible

Turn = tuple[Post, float, str | None]
"""A message, when it was sent, and the id of the message that it answers."""


class InputError(Exception):
    """The input cannot be read. The message names the place and the cause, never the text."""


def read_text_lines() -> Iterator[str]:
    return map(visible, _lines(sys.stdin.buffer, "standard input"))


def read_messages(path: str | Path) -> Iterator[Line]:
    """Read a file by its suffix; `-` is text on standard input.

    Text gives a message for every line, blank ones too, so results line up with their input.
    """
    if str(path) == "-":
        yield from (Line(Post("", None, line)) for line in read_text_lines())
        return
    path = Path(path)
    try:
        with path.open("rb") as file:
            lines = _lines(file, str(path))
            match path.suffix.lower():
                case ".jsonl" | ".ndjson":
                    yield from _json_lines(lines, path)
                case ".json":
                    yield from _export(_parse("".join(lines), path), path)
                case _:
                    yield from (Line(Post("", None, visible(line))) for line in lines)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None


def _lines(file: Iterable[bytes], name: str) -> Iterator[str]:
    for number, line in enumerate(file, 1):
        try:
            yield line.decode("utf-8-sig")
        except UnicodeDecodeError:
            raise InputError(f"{name}, line {number}: not UTF-8; save it as UTF-8.") from None


def _parse(text: str, path: Path, first_line: int = 1) -> Any:
    try:
        return json.loads(text.rstrip())
    except json.JSONDecodeError as error:
        line = first_line + error.lineno - 1
        hint = "; a file of JSON lines must end in .jsonl" if path.suffix.lower() == ".json" else ""
        cause = error.msg + hint if error.msg == "Extra data" else error.msg
        raise InputError(f"{path}, line {line}: not valid JSON ({cause}).") from None
    except (RecursionError, ValueError):
        raise InputError(f"{path}, line {first_line}: a value is too deep or too long.") from None


def _json_lines(lines: Iterable[str], path: Path) -> Iterator[Line]:
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        record = _parse(line, path, number)
        fields = {k.lower(): v for k, v in record.items()} if isinstance(record, dict) else {}
        text, context = fields.get("text"), fields.get("context")
        context = [] if context is None or fields.get("chat") is not None else context
        if not isinstance(text, str):
            raise InputError(f'{path}, line {number}: expected an object with a string "text".')
        if not isinstance(context, list) or not all(isinstance(turn, str) for turn in context):
            raise InputError(f'{path}, line {number}: "context" must be a list of strings.')
        speaker, chat = fields.get("speaker"), fields.get("chat")
        post = Post(str(number), None if speaker is None else str(speaker), visible(text))
        if chat is None:
            yield Line(post, context=tuple(map(visible, context)))
            continue
        seconds, reactions = fields.get("time") or 0, fields.get("reactions") or []
        if not isinstance(seconds, int | float) or not abs(seconds) < 1e15:
            raise InputError(f'{path}, line {number}: "time" must be a number of seconds.')
        if not isinstance(reactions, list) or not all(isinstance(each, str) for each in reactions):
            raise InputError(f'{path}, line {number}: "reactions" must be a list of emoji.')
        yield Line(post, str(chat), seconds, reactions=tuple(reactions))


def _export(export: Any, path: Path) -> Iterator[Line]:
    match export:
        case {"messages": list(messages), "channel": dict()}:
            chats, read_turn = [messages], _discord_turn
        case {"messages": list(messages)}:
            chats, read_turn = [messages], _telegram_turn
        case {"chats": {"list": list(listed)}} if all(isinstance(chat, dict) for chat in listed):
            chats, read_turn = [chat.get("messages") or [] for chat in listed], _telegram_turn
        case _:
            raise InputError(
                f"{path} is not a Telegram Desktop or DiscordChatExporter export;"
                " a file with one JSON object a line must end in .jsonl."
            )
    for chat, messages in enumerate(chats):
        turns = []
        for number, message in enumerate(messages, 1):
            try:
                turns.append(read_turn(message))
            except (AttributeError, KeyError, TypeError, ValueError):
                raise InputError(
                    f"{path}, message {number}: a field is missing or wrong."
                ) from None
        yield from _as_the_bot_reads(turns, str(chat))


def _as_the_bot_reads(turns: list[Turn], chat: str) -> Iterator[Line]:
    """Leave out what the bot would skip."""
    posts = {post.id: post for post, _, _ in turns}
    for post, sent_at, answers in turns:
        if post.text and is_chatter(post):
            yield Line(post, chat, sent_at, posts.get(answers or ""))


def _telegram_turn(message: dict[str, Any]) -> Turn:
    text = message.get("text", "")
    if isinstance(text, list):  # Formatted text comes in pieces.
        text = "".join(piece if isinstance(piece, str) else piece["text"] for piece in text)
    automatic = message.get("type") == "service" or "via_bot" in message
    post = Post(str(message["id"]), message.get("from_id"), visible(text), automatic)
    return post, _seconds(message["date"]), str(message.get("reply_to_message_id", ""))


def _discord_turn(message: dict[str, Any]) -> Turn:
    automatic = message.get("type", "Default") not in ("Default", "Reply")
    automatic = automatic or message.get("author", {}).get("isBot", False)
    post = Post(
        str(message["id"]),
        message.get("author", {}).get("id"),
        visible(message["content"]),
        automatic,
    )
    return post, _seconds(message["timestamp"]), (message.get("reference") or {}).get("messageId")


def _seconds(timestamp: str) -> float:
    return datetime.fromisoformat(timestamp).timestamp()
