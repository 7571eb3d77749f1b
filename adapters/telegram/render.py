"""The core's replies as Telegram HTML."""

import re
from collections.abc import Mapping
from html import escape

from telegram import ForceReply, InlineKeyboardButton, InlineKeyboardMarkup

from core.replies import Bold, Link, Member, Part, Reply, Spoiler

_SUPERGROUP_PREFIX = "-100"


def html(reply: Reply, chat_id: int = 0, names: Mapping[str, str] | None = None) -> str:
    return "".join(_part(part, str(chat_id), names or {}) for part in reply.parts)


def plain(reply: Reply) -> str:
    """The unstyled parts, and so no spoiler."""
    return "".join(part for part in reply.parts if isinstance(part, str))


def markup(reply: Reply) -> InlineKeyboardMarkup | ForceReply | None:
    return ForceReply() if reply.wants_reply else keyboard(reply)


def keyboard(reply: Reply) -> InlineKeyboardMarkup | None:
    rows = [
        [InlineKeyboardButton(button.label, callback_data=button.action.encode()) for button in row]
        for row in reply.buttons
    ]
    return InlineKeyboardMarkup(rows) if rows else None


def _part(part: Part, chat_id: str, names: Mapping[str, str]) -> str:
    match part:
        case Bold(text):
            return f"<b>{_text(text)}</b>"
        case Spoiler(text):
            return f"<tg-spoiler>{_text(text)}</tg-spoiler>"
        case Member(user):
            return _text(names[user])
        case Link(text, topic, message) if chat_id.startswith(_SUPERGROUP_PREFIX):
            path = "/".join(
                filter(None, (chat_id.removeprefix(_SUPERGROUP_PREFIX), topic, message))
            )
            return f'<a href="https://t.me/c/{path}">{_text(text)}</a>'
        case Link(text):  # Messages in a basic group have no address.
            return _text(text)
    return _text(part)


def _text(text: str) -> str:
    # Telegram notifies any @name, even in plain text; a word joiner after the @ stops that.
    return escape(re.sub(r"(?<![A-Za-z0-9_])@", "@\u2060", text), quote=False)
