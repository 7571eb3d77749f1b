"""The inputs of `navvu detect`: lines of text, JSON lines, and chat exports."""

import json
import sys
from collections.abc import Iterable, Iterator
from datetime import datetime
from pathlib import Path
from typing import Any

from core.events import Place, Post
from core.memory import Conversations
from core.text import is_bot_command, visible
from models.results import Utterance

Turn = tuple[Post, float, str | None]
"""A message, when it was sent, and the id of the message that it answers."""


class InputError(Exception):
    """The input cannot be read. The message names the place and the cause, never the text."""


def read_utterances(path: str | Path) -> Iterator[Utterance]:
    """Read a file by its suffix; `-` is text on standard input.

    Text gives an utterance for every line, blank ones too, so results line up with their input.
    """
    if str(path) == "-":
        yield from (Utterance(visible(line)) for line in _lines(sys.stdin.buffer, "standard input"))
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
                    yield from (Utterance(visible(line)) for line in lines)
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


def _json_lines(lines: Iterable[str], path: Path) -> Iterator[Utterance]:
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        record = _parse(line, path, number)
        fields = {k.lower(): v for k, v in record.items()} if isinstance(record, dict) else {}
        text, context = fields.get("text"), fields.get("context")
        context = [] if context is None else context
        if not isinstance(text, str):
            raise InputError(f'{path}, line {number}: expected an object with a string "text".')
        if not isinstance(context, list) or not all(isinstance(turn, str) for turn in context):
            raise InputError(f'{path}, line {number}: "context" must be a list of strings.')
        yield Utterance(visible(text), tuple(map(visible, context)))


def _export(export: Any, path: Path) -> Iterator[Utterance]:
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
    for messages in chats:
        turns = []
        for number, message in enumerate(messages, 1):
            try:
                turns.append(read_turn(message))
            except (AttributeError, KeyError, TypeError, ValueError):
                raise InputError(
                    f"{path}, message {number}: a field is missing or wrong."
                ) from None
        yield from _as_the_bot_reads(turns)


def _as_the_bot_reads(turns: list[Turn]) -> Iterator[Utterance]:
    """Leave out what the bot would skip, and give the rest the context that it would have."""
    conversations, place = Conversations(clock=lambda: 0), Place("export")
    posts = {post.id: post for post, _, _ in turns}
    for post, sent_at, answers in turns:
        if post.text and not post.by_bot and not is_bot_command(post.text):
            replied_to = posts.get(answers or "")
            yield Utterance(post.text, conversations.follow(place, post, sent_at, replied_to))


def _telegram_turn(message: dict[str, Any]) -> Turn:
    text = message.get("text", "")
    if isinstance(text, list):  # Formatted text comes in pieces.
        text = "".join(piece if isinstance(piece, str) else piece["text"] for piece in text)
    automatic = message.get("type") == "service" or "via_bot" in message
    post = Post(str(message["id"]), None, visible(text), automatic)
    return post, _seconds(message["date"]), str(message.get("reply_to_message_id", ""))


def _discord_turn(message: dict[str, Any]) -> Turn:
    automatic = message.get("type", "Default") not in ("Default", "Reply")
    automatic = automatic or message.get("author", {}).get("isBot", False)
    post = Post(str(message["id"]), None, visible(message["content"]), automatic)
    return post, _seconds(message["timestamp"]), (message.get("reference") or {}).get("messageId")


def _seconds(timestamp: str) -> float:
    return datetime.fromisoformat(timestamp).timestamp()
