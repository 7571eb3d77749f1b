"""Telegram's updates as the core's events."""

import re
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

import telegram
from telegram import Chat, ChatMember, ReactionType, ReactionTypeEmoji, Update
from telegram.constants import ChatMemberStatus

from adapters.telegram.api import Api, Json
from adapters.telegram.joining import Arrivals, JoinResponder
from adapters.telegram.responder import (
    ChatReactor,
    Reactions,
    Submit,
    TelegramResponder,
    name_of,
    person_of,
    topic_of,
)
from core import events
from core.memory import Recent
from core.replies import Action, Button

_COMMAND = re.compile(r"/(\w+)(?:@(\w+))?(.*)", re.DOTALL | re.ASCII)
_GROUPS = (Chat.GROUP, Chat.SUPERGROUP)


class Translator:
    """Channel posts give no event."""

    def __init__(self, api: Api, submit: Submit) -> None:
        self._api = api
        self._responder = partial(TelegramResponder, api, submit)
        self._arrivals = Arrivals()
        self._greeter = partial(JoinResponder, api, submit, self._arrivals)
        self._reactor = partial(ChatReactor, Reactions(api, submit))
        # A reaction does not say which forum topic its message is in.
        self._topics = Recent(time.time, 86_400, 30_000)

    def translate(self, data: Json) -> Iterator[events.Event]:
        event_id = f"telegram:{self._api.id}:{data['update_id']}"
        # Messages are read as plain JSON: building the library's objects for every one of them
        # costs more than all the rest of their way to the reader.
        if "message" in data:
            yield from self._message(event_id, data["message"])
            return
        if "edited_message" in data:
            yield from self._edit(data["edited_message"])
            return
        update = Update.de_json(data, self._api)
        if update.callback_query:
            yield from self._press(event_id, update.callback_query)
        elif update.message_reaction:
            yield from self._reactions(update.message_reaction)
        elif update.my_chat_member:
            yield from self._membership(event_id, update.my_chat_member)

    def _message(self, event_id: str, message: Json) -> Iterator[events.Event]:
        chat_id, message_id = message["chat"]["id"], message["message_id"]
        if new_id := message.get("migrate_to_chat_id"):
            self._arrivals.explained[new_id] = True
            yield events.Moved(name_of(chat_id), name_of(new_id))
        if old_id := message.get("migrate_from_chat_id"):
            self._arrivals.explained[chat_id] = True
            yield events.Moved(name_of(old_id), name_of(chat_id))
        topic = _topic(message)
        place = _place(chat_id, message["chat"]["type"], topic)
        post, sent_at = _post(message), message["date"]
        # In a forum, every message that answers nothing "replies" to its topic's first.
        quoted = message.get("reply_to_message")
        replied_to = (
            self._quoted(quoted) if quoted and "forum_topic_created" not in quoted else None
        )
        sender = person_of(message["from"]) if post.author and not post.by_bot else None
        typed = _COMMAND.match(post.text)
        if not typed:
            if topic:
                self._topics[chat_id, message_id] = topic
            handles = (f"@{self._api.username}",)
            path = events.ReplyPath(event_id, handles, partial(self._answering, message))
            reactor = self._reactor(chat_id)
            yield events.Message(place, post, sent_at, reactor, replied_to, path, sender)
            return
        command, addressee, argument = typed.groups()
        for_us = addressee is None or addressee.lower() == self._api.username.lower()
        if not for_us or post.by_bot or post.is_forward:
            return
        is_from_link = place.is_group and command == "start" and argument.strip()
        if is_from_link and not self._arrivals.claim_for_link(chat_id):
            return
        yield events.Request(
            event_id,
            place,
            post.author,
            command,
            argument,
            sent_at,
            self._answering(message),
            replied_to,
            has_spoiler=post.has_spoiler,
            is_comment=bool(replied_to and replied_to.relayed),
            sender=sender,
        )

    def _edit(self, message: Json) -> Iterator[events.Event]:
        chat, post = message["chat"], _post(message)
        if chat["type"] in _GROUPS and post.text and (at := message.get("edit_date")):
            place = _place(chat["id"], chat["type"], _topic(message))
            yield events.Message(place, post, at, self._reactor(chat["id"]), is_edit=True)

    def _answering(self, message: Json) -> TelegramResponder:
        parsed = telegram.Message.de_json(message, self._api)
        return self._responder(parsed.chat, parsed)

    def _quoted(self, message: Json) -> events.Post:
        if message.get("from", {}).get("id") != self._api.id:
            return _post(message)
        rows = message.get("reply_markup", {}).get("inline_keyboard", ())
        keys = (key for row in rows for key in row)
        buttons = (Button(key["text"], Action.decode(key.get("callback_data", ""))) for key in keys)
        return replace(_post(message), is_own=True, buttons=tuple(buttons))

    def _press(self, event_id: str, press: telegram.CallbackQuery) -> Iterator[events.Event]:
        if press.message:
            chat, action = press.message.chat, Action.decode(press.data or "")
            yield events.Request(
                event_id,
                _place(chat.id, chat.type, topic_of(press.message)),
                name_of(press.from_user.id),
                action.command,
                action.argument,
                None,
                self._responder(chat, press),
                button_locale=action.locale,
                sender=person_of(press.from_user.to_dict()),
            )

    def _reactions(self, change: telegram.MessageReactionUpdated) -> Iterator[events.Event]:
        if change.chat.type not in _GROUPS or not change.user or change.user.is_bot:
            return
        chat = change.chat
        place = _place(chat.id, chat.type, self._topics.get((chat.id, change.message_id)))
        old, new = _emoji(change.old_reaction), _emoji(change.new_reaction)
        for emoji in sorted(old ^ new, key=lambda each: each in old):
            user, message = name_of(change.user.id), str(change.message_id)
            yield events.Reaction(place, message, user, emoji, emoji in new, self._reactor(chat.id))

    def _membership(
        self, event_id: str, change: telegram.ChatMemberUpdated
    ) -> Iterator[events.Event]:
        chat = change.chat
        if not _is_in(change.new_chat_member):
            yield events.Left(name_of(chat.id))
        elif not _is_in(change.old_chat_member) and chat.type != Chat.CHANNEL:
            yield events.Joined(event_id, _place(chat.id, chat.type, None), self._greeter(chat))


def _place(chat_id: int, kind: str, topic: int | None) -> events.Place:
    return events.Place(name_of(chat_id), str(topic or ""), is_group=kind in _GROUPS)


def _topic(message: Json) -> int | None:
    return message.get("message_thread_id") if message.get("is_topic_message") else None


def _post(message: Json) -> events.Post:
    # Behind a `sender_chat`, the sender is a placeholder bot that all anonymous posts share.
    sender = {} if "sender_chat" in message else message.get("from", {})
    relayed = bool(message.get("is_automatic_forward"))
    entities = message.get("entities") or message.get("caption_entities") or ()
    return events.Post(
        str(message["message_id"]),
        name_of(sender["id"]) if sender else None,
        message.get("text") or message.get("caption") or "",
        by_bot=relayed or "via_bot" in message or bool(sender.get("is_bot")),
        relayed=relayed,
        origin=_origin(message),
        has_spoiler=any(entity["type"] == "spoiler" for entity in entities),
        is_forward="forward_origin" in message,
    )


def _origin(message: Json) -> str | None:
    match message.get("forward_origin"):
        case None | {"type": "channel"} | {"sender_user": {"is_bot": True}}:
            return None
        case {"sender_user": {"id": user_id}}:
            return name_of(user_id)
        case {"type": "chat"}:  # An anonymous admin.
            return events.STRANGER
    return events.HIDDEN


def _emoji(reactions: Sequence[ReactionType]) -> set[str]:
    return {each.emoji for each in reactions if isinstance(each, ReactionTypeEmoji)}


def _is_in(member: ChatMember) -> bool:
    gone = member.status in (ChatMemberStatus.LEFT, ChatMemberStatus.BANNED)
    return not gone and getattr(member, "is_member", True)
