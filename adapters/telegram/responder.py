"""Carries the core's replies, reactions and questions to one Telegram chat."""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from textwrap import shorten

import telegram
from telegram import CallbackQuery, Chat, LinkPreviewOptions, MessageEntity, ReplyParameters
from telegram.constants import ChatAction, ChatMemberStatus, ParseMode
from telegram.error import BadRequest, ChatMigrated, Forbidden, RetryAfter, TelegramError
from telegram.helpers import create_deep_linked_url

from adapters.platform import bare_id
from adapters.telegram import render
from adapters.telegram.api import REACTIONS, Api, Json, flood_wait, persist
from core import events
from core.limits import RateLimit
from core.memory import Recent
from core.replies import Delivery, Member, Reply
from models.text.words import bare_emoji, visible

log = logging.getLogger(__name__)

NO_PREVIEW = LinkPreviewOptions(is_disabled=True)
_ADMINS = (ChatMemberStatus.OWNER, ChatMemberStatus.ADMINISTRATOR)
_MAX_TOAST_LENGTH = 200
# Reactions count toward a group's 20 messages a minute; replies need the rest.
_REACTIONS_PER_MINUTE = 10

Submit = Callable[[events.Event], object]


def name_of(telegram_id: int) -> str:
    return f"telegram:{telegram_id}"


def person_of(user: Json) -> events.Person:
    return events.Person(name_of(user["id"]), visible(user["first_name"]), user.get("username", ""))


def topic_of(message: telegram.MaybeInaccessibleMessage | None) -> int | None:
    """Replies outside forums have a thread id too, which Telegram refuses to be sent."""
    in_topic = isinstance(message, telegram.Message) and message.is_topic_message
    return getattr(message, "message_thread_id", None) if in_topic else None


class Reactions:
    """Reactions are never retried or queued: a late one is worse than none. Removals are."""

    def __init__(self, api: Api, submit: Submit) -> None:
        self._api = api
        self._submit = submit
        self._limit = RateLimit(time.time, _REACTIONS_PER_MINUTE)
        self._flooded_until = Recent(time.time, 3600, 10_000)

    async def add(self, chat_id: int, message_id: int, emoji: str) -> bool:
        flooded = (self._flooded_until.get(chat_id) or 0) > time.time()
        reaction = REACTIONS.get(bare_emoji(emoji))
        if not reaction or flooded or not self._limit.allow(str(chat_id)):
            return False
        try:
            return await self._api.set_message_reaction(chat_id, message_id, reaction)
        except RetryAfter as error:
            self._flooded_until[chat_id] = time.time() + flood_wait(error)
        except TelegramError as error:
            _note_failure(error, chat_id, self._submit)
        return False

    async def remove(self, chat_id: int, message_id: int) -> None:
        try:
            await persist(lambda: self._api.set_message_reaction(chat_id, message_id, []))
        except TelegramError as error:
            _note_failure(error, chat_id, self._submit)


@dataclass(frozen=True, slots=True)
class ChatReactor:
    reactions: Reactions
    chat_id: int

    async def add(self, message: str, emoji: str) -> bool:
        return await self.reactions.add(self.chat_id, int(message), emoji)

    async def remove(self, message: str, emoji: str) -> None:
        await self.reactions.remove(self.chat_id, int(message))


class TelegramResponder:
    def __init__(
        self, api: Api, submit: Submit, chat: Chat, cause: telegram.Message | CallbackQuery | None
    ) -> None:
        self._api = api
        self._submit = submit
        self._chat = chat
        self._typed = cause if isinstance(cause, telegram.Message) else None
        self._press = cause if isinstance(cause, CallbackQuery) else None
        self._topic = topic_of(self._press.message if self._press else self._typed)
        self._allowed_reactions: set[str] | None = None

    async def send(self, reply: Reply) -> str | None:
        try:
            if self._press:
                return await self._answer_press(self._press, reply)
            if self._adds_message(reply):
                return await self._post(reply)
        except TelegramError as error:
            _note_failure(error, self._chat.id, self._submit)
            log.warning("A Telegram reply was not delivered (%s).", type(error).__name__)
        return None

    async def forward(self, channel: str, message: str) -> None:
        chat_id, quoted = self._chat.id, self._typed and self._typed.reply_to_message
        if quoted and quoted.is_automatic_forward:
            return  # A forward cannot be put among a post's comments.
        with suppress(TelegramError):  # It was deleted, or the group protects its content.
            await persist(
                lambda: self._api.forward_message(
                    chat_id,
                    chat_id,
                    int(message),
                    disable_notification=True,
                    message_thread_id=self._topic,
                )
            )

    def is_public(self, reply: Reply) -> bool:
        return self._chat.type != Chat.PRIVATE and self._adds_message(reply)

    def mentioned(self, text: str) -> events.Person | None:
        """Telegram says who is meant only for a member who has no username."""
        mentions = self._typed.parse_entities([MessageEntity.TEXT_MENTION]) if self._typed else {}
        users = (entity.user for entity, label in mentions.items() if label.strip() == text)
        return next((person_of(user.to_dict()) for user in users if user), None)

    def owner(self) -> None:
        return None

    async def working(self) -> None:
        with suppress(TelegramError):
            await self._api.send_chat_action(self._chat.id, ChatAction.TYPING, self._topic)

    async def is_admin(self) -> bool:
        if self._typed and self._typed.sender_chat:
            return self._typed.sender_chat.id == self._chat.id  # An anonymous admin.
        cause = self._press or self._typed
        return bool(cause and cause.from_user and await self._is_admin(cause.from_user.id))

    async def usable_emoji(self, emoji: str) -> str | None:
        if self._allowed_reactions is None:
            self._allowed_reactions = await self._reactions_here()
        bare = bare_emoji(emoji)
        return REACTIONS.get(bare) if bare in self._allowed_reactions else None

    async def obstacle(self) -> events.Obstacle | None:
        with suppress(TelegramError):
            await self._api.get_me()  # The operator may have been to BotFather since the start.
        if self._api.bot.can_read_all_group_messages:
            return None
        with suppress(TelegramError):
            if (await self._api.get_chat_member(self._chat.id, self._api.id)).status in _ADMINS:
                return None
        return "privacy_mode"

    def can_show(self, source: events.Place) -> bool:
        return True  # Every member of a group can read all of its topics.

    async def _is_admin(self, user_id: int) -> bool:
        """Asking about one member is sure to work only where the bot is an admin itself."""
        try:
            admins = await persist(lambda: self._api.get_chat_administrators(self._chat.id))
        except (BadRequest, Forbidden, ChatMigrated):
            return False
        return any(admin.user.id == user_id for admin in admins)

    async def _reactions_here(self) -> set[str]:
        try:
            return await self._api.reactions_in(self._chat.id)
        except TelegramError:
            return set(REACTIONS)

    def _adds_message(self, reply: Reply) -> bool:
        """A short private reply to a press pops up instead."""
        if not self._press:
            return reply.delivery is not Delivery.PRIVATE_OR_DROP
        if reply.form:
            return False
        if reply.delivery is Delivery.PRIVATE:
            return bool(reply.buttons) or len(render.plain(reply)) > _MAX_TOAST_LENGTH
        return reply.delivery is Delivery.PUBLIC

    def _answering(self) -> ReplyParameters | None:
        """In a post's comments, only a reply stays there."""
        message = self._press.message if self._press else self._typed
        if message is None or self._chat.type == Chat.PRIVATE:
            return None
        # A message that is too old to be sent along does not say where it is.
        in_thread = not isinstance(message, telegram.Message) or message.message_thread_id
        if self._press and (self._topic or not in_thread):
            return None
        return ReplyParameters(message.message_id, allow_sending_without_reply=True)

    async def _answer_press(self, press: CallbackQuery, reply: Reply) -> str | None:
        if reply.form:
            await press.answer(url=create_deep_linked_url(self._api.username, reply.form.start))
            return None
        in_chat = reply.delivery is Delivery.REPLACE or self._adds_message(reply)
        with suppress(TelegramError):  # A press expires quickly; what it asked for still stands.
            await press.answer(None if in_chat else shorten(render.plain(reply), _MAX_TOAST_LENGTH))
        if reply.delivery is Delivery.REMOVE:
            try:
                await persist(press.delete_message)
            except (BadRequest, TypeError):  # After 48 hours it can be edited but not deleted.
                await self._edit(press, reply)
        elif reply.delivery is Delivery.REPLACE:
            await self._edit(press, reply)
            return str(press.message.message_id) if press.message else None
        elif in_chat:
            return await self._post(reply)
        return None

    async def _edit(self, press: CallbackQuery, reply: Reply) -> None:
        assert press.message
        message_id = press.message.message_id
        with suppress(BadRequest):  # Unchanged, or deleted.
            await persist(
                lambda: self._api.edit_message_text(
                    render.html(reply),
                    self._chat.id,
                    message_id,
                    parse_mode=ParseMode.HTML,
                    reply_markup=render.keyboard(reply),
                    link_preview_options=NO_PREVIEW,
                )
            )

    async def _post(self, reply: Reply) -> str:
        members = list({part.user for part in reply.parts if isinstance(part, Member)})
        names = dict(zip(members, await asyncio.gather(*map(self._name, members)), strict=True))

        async def post(chat_id: int, answering: ReplyParameters | None) -> str:
            sent = await self._api.send_message(
                chat_id,
                render.html(reply, chat_id, names),
                parse_mode=ParseMode.HTML,
                reply_markup=render.markup(reply),
                message_thread_id=self._topic,
                link_preview_options=NO_PREVIEW,
                reply_parameters=answering,
            )
            return str(sent.message_id)

        try:
            return await persist(lambda: post(self._chat.id, self._answering()))
        except ChatMigrated as moved:
            _note_failure(moved, self._chat.id, self._submit)
            new_id = moved.new_chat_id
            return await persist(lambda: post(new_id, None))

    async def _name(self, user: str) -> str:
        try:
            member = await self._api.get_chat_member(self._chat.id, bare_id(user))
        except TelegramError:
            return "?"
        return visible(member.user.first_name) or "?"


class TopicResponder(TelegramResponder):
    """Posts in a group, in answer to nothing."""

    def __init__(self, api: Api, submit: Submit, place: events.Place) -> None:
        super().__init__(api, submit, Chat(bare_id(place.chat), Chat.SUPERGROUP), None)
        self._topic = int(place.channel) if place.channel else None


def _note_failure(error: TelegramError, chat_id: int, submit: Submit) -> None:
    """Some failures are news about the chat."""
    if isinstance(error, Forbidden):
        submit(events.Left(name_of(chat_id)))
    elif isinstance(error, ChatMigrated):
        submit(events.Moved(name_of(chat_id), name_of(error.new_chat_id)))
