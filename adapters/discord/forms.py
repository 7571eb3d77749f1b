"""The core's forms as Discord's modals."""

from collections.abc import Iterator
from typing import Any

import discord

from core.replies import Form

_LONGEST_LABEL, _LONGEST_HINT = 45, 100


def modal(form: Form) -> discord.ui.Modal:
    window = discord.ui.Modal(title=form.title[:_LONGEST_LABEL], custom_id=form.action.encode())
    field: discord.ui.TextInput = discord.ui.TextInput(
        custom_id="answer", placeholder=form.question[:_LONGEST_HINT], max_length=form.limit
    )
    title, note = form.title[:_LONGEST_LABEL], form.note[:_LONGEST_HINT]
    window.add_item(discord.ui.Label(text=title, description=note, component=field))
    window.stop()  # As with buttons, the answer is read from its custom id.
    return window


def answers(component: Any) -> Iterator[str]:
    """What was typed into a submitted modal."""
    if "value" in component:
        yield str(component["value"])
    for inner in (*component.get("components", ()), *filter(None, [component.get("component")])):
        yield from answers(inner)
