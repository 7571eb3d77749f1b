"""The core's replies as Discord Markdown and components."""

import re

import discord
from discord.utils import escape_mentions

from adapters.platform import bare_id
from core.replies import Bold, Link, Member, Part, Reply, Spoiler

_MAX_LENGTH = 2000
# The library's `escape_markdown` lets through a second masked link, and all that is between two.
# A plain address is passed over, since a backslash would become part of it.
_MARKUP = re.compile(
    r"(?P<address>https?://[\w./?=&%#+-]+)|[\\*_~|`\[\]]|(?<!\S)[#>-]",
    re.MULTILINE,
)


def markdown(reply: Reply, guild_id: int | None) -> str:
    return "".join(_part(part, guild_id) for part in reply.parts)[:_MAX_LENGTH]


def buttons(reply: Reply) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for row, row_buttons in enumerate(reply.buttons):
        for button in row_buttons:
            custom_id = button.action.encode()
            view.add_item(discord.ui.Button(label=button.label, custom_id=custom_id, row=row))
    # Presses are read from their custom id, so the library need not hold on to the view.
    view.stop()
    return view


def _part(part: Part, guild_id: int | None) -> str:
    match part:
        case Bold(text):
            return f"**{_text(text)}**"
        case Spoiler(text):
            return f"||{_text(text)}||"
        case Member(user):
            return f"<@{bare_id(user)}>"
        case Link(text, channel, message):
            return f"[{_text(text)}](https://discord.com/channels/{guild_id}/{channel}/{message})"
    return _text(part)


def _text(text: str) -> str:
    escaped = _MARKUP.sub(lambda found: found["address"] or f"\\{found[0]}", text)
    # Angle brackets open channel mentions, timestamps and custom emoji.
    return escape_mentions(escaped.replace("<", "<\u200b"))
