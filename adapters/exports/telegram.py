"""A message of Telegram Desktop's JSON export, as the Bot API would have delivered it."""

from typing import Any

from adapters.exports.history import History, unnamed
from adapters.exports.times import iso_seconds
from core.events import Post
from core.preview import Line
from core.room import KEPT_SECONDS
from models.text.words import visible


def from_json(message: dict[str, Any], history: History) -> Line | None:
    post = _post(message, history.own_id)
    if message.get("action") == "topic_created":
        history.topics.add(post.id)
        return None
    replied_to, topic = _parent(message, history)
    history.remember(post, topic)
    # `date` is local time, which jumps when the clocks change.
    at = int(message.get("date_unixtime") or iso_seconds(message["date"]))
    counts, named = [], []
    for reaction in message.get("reactions") or ():
        if emoji := reaction.get("emoji"):
            recent = reaction.get("recent") or ()
            counts.append((visible(emoji), int(reaction["count"]) - len(recent)))
            named += [(str(r["from_id"]), emoji) for r in recent if _is_heard(r, message["date"])]
    return Line(
        post,
        history.chat,
        at,
        replied_to,
        reactions=unnamed(counts),
        named_reactions=tuple(named),
        channel=topic,
    )


def _post(message: dict[str, Any], chat_id: str) -> Post:
    text = message.get("text") or ""
    if isinstance(text, list):  # Formatted text comes in pieces.
        text = "".join(piece if isinstance(piece, str) else piece["text"] for piece in text)
    sender = str(message.get("from_id") or message.get("actor_id") or "")
    as_channel = sender.startswith("channel")
    # A linked channel's post arrives as a forward from its own sender. An anonymous admin's
    # sender is the group.
    from_itself = "saved_from" in message or message.get("forwarded_from", ()) == message.get(
        "from"
    )
    relayed = as_channel and from_itself and sender != f"channel{chat_id}"
    by_bot = relayed or "via_bot" in message or "inline_bot_buttons" in message
    author = None if as_channel else sender or message.get("from")
    return Post(str(message["id"]), author and str(author), visible(text), by_bot, relayed)


def _parent(message: dict[str, Any], history: History) -> tuple[Post | None, str]:
    """What a message answers, and its forum topic. One that answers nothing names its topic."""
    parent = str(message.get("reply_to_message_id") or "")
    if not parent or "reply_to_peer_id" in message:
        return None, ""
    if parent in history.topics:
        return None, parent
    replied_to, topic = history.find(parent)
    if topic is None:  # In a forum, it is likeliest to be a topic from before the export.
        return (None, parent) if history.topics else (replied_to, "")
    return replied_to, topic


def _is_heard(reaction: dict[str, Any], sent: str) -> bool:
    """The bot hears of no anonymous reaction, and has forgotten a message by a late one."""
    delay = iso_seconds(reaction.get("date") or sent) - iso_seconds(sent)
    return delay <= KEPT_SECONDS and not str(reaction["from_id"]).startswith("channel")
