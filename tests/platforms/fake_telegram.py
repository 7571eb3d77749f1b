"""A Bot API server on loopback, with two forum supergroups."""

import asyncio
import json
import re
from contextlib import suppress
from xml.etree import ElementTree

from aiohttp import web
from telegram.constants import ReactionEmoji

from tests.platforms.loopback import (
    ADMIN,
    HERE,
    NAMES,
    NAVVU,
    OTHER_BOT,
    Fault,
    Loopback,
    Room,
    Said,
    Shown,
    until,
)
from tests.platforms.specs import telegram_violations

TOKEN = f"{NAVVU}:loopback-Telegram_secret"
TOPICS = {"general": None, "side": 77}
_TEXT_FIELDS = {"text", "callback_query_id", "inline_query_id", "secret_token"}
_STYLES = {"b": "bold", "tg-spoiler": "spoiler", "a": "link"}
_ADMIN_RIGHTS = (
    "can_be_edited is_anonymous can_manage_chat can_delete_messages can_manage_video_chats "
    "can_restrict_members can_promote_members can_change_info can_invite_users can_post_stories "
    "can_edit_stories can_delete_stories"
)
_GIFTS = "unlimited_gifts limited_gifts unique_gifts premium_subscription gifts_from_channels"


def refusal(status, description, **parameters):
    return Fault(status, {"description": description, "parameters": parameters})


def user(user_id):
    names = {"first_name": NAMES[user_id], "username": f"user_{user_id}"}
    return {"id": user_id, "is_bot": user_id in (OTHER_BOT, NAVVU), **names}


class FakeTelegram(Loopback):
    name = "telegram"
    REPLY, REACT = "sendMessage", "setMessageReaction"
    FLOOD = refusal(429, "Too Many Requests: retry after 1", retry_after=1)
    REACTION_REFUSED = refusal(400, "Bad Request: REACTION_INVALID")

    def __init__(self, *args):
        super().__init__(*args)
        self.updates = []
        self.chat_ids = {1: -1001000000001, 2: -1001000000002}
        self.admins = {ADMIN}
        self.hears_everything = True
        self.hides_members = False
        self.allowed_reactions = None
        self.webhook_url = ""
        self._confirmed = self._sent = 0
        self._arrived = asyncio.Event()
        self._reacted = {}

    @property
    def environment(self):
        return {"TELEGRAM_TOKEN": TOKEN, "NAVVU_TELEGRAM__API_URL": self.url}

    # What members do

    def push(self, **update):
        self.updates.append({"update_id": next(self.serial), **update})
        self._arrived.set()

    def say(self, text, by, room=HERE, reply_to=None, age=0, **extra):
        said = Said(next(self.serial), room, by, text, fields=extra)
        self.said[said.id] = said
        message = self._message(said, age)
        if reply_to:
            message["reply_to_message"] = self._message(reply_to)
        self.push(message=message)
        return said

    command = say
    mention = "@NavvuBot"

    def mention_of(self, member):
        return f"@user_{member}"

    def quotable(self, shown):
        """The bot's message, for a member to reply to."""
        keys = [{"text": label, "callback_data": data} for label, data in shown.buttons.items()]
        markup = {"reply_markup": {"inline_keyboard": [keys]}}
        return Said(shown.id, shown.room, NAVVU, shown.text, fields=markup)

    def relay(self, text, room=HERE):
        """A post that comes from a linked channel."""
        channel = {"id": -1001000000009, "type": "channel"}
        return self.say(text, OTHER_BOT, room, is_automatic_forward=True, sender_chat=channel)

    def forward(self, said, by, hidden=False):
        origin = {"type": "user", "sender_user": user(said.author)}
        if hidden:
            origin = {"type": "hidden_user", "sender_user_name": NAMES[said.author]}
        return self.say(said.text, by, forward_origin=origin | {"date": 1})

    def spoil(self, before, secret, by):
        entity = {"type": "spoiler", "offset": len(before), "length": len(secret)}
        return self.say(before + secret, by, entities=[entity])

    def press(self, shown, data, by, **extra):
        message = self._message(Said(shown.id, shown.room, by, shown.text, fields=extra))
        press = {"id": str(next(self.serial)), "from": user(by), "chat_instance": "1", "data": data}
        self.push(callback_query=press | {"message": message | {"from": user(NAVVU)}})

    def edit(self, said, text):
        edit = {"text": text, "edit_date": int(self.clock())}
        self.push(edited_message=self._message(said) | edit)

    def react(self, said, emoji, by, added=True):
        old = self._reacted.get((said.id, by), set())
        new = self._reacted[said.id, by] = old | {emoji} if added else old - {emoji}
        change = {"chat": self._chat(said.room, by), "message_id": said.id, "user": user(by)}
        for key, chosen in (("old_reaction", old), ("new_reaction", new)):
            change[key] = [{"type": "emoji", "emoji": each} for each in chosen]
        self.push(message_reaction=change | {"date": int(self.clock())})

    def add_bot(self, room=HERE):
        self._membership(room, "left", "member")

    def remove_bot(self, room=HERE):
        self._membership(room, "member", "left")

    def repeat_last(self):
        self.updates.append(self.updates[-1])
        self._arrived.set()

    def link_to(self, said):
        topic = TOPICS[said.room.channel]
        chat = str(self.chat_ids[said.room.group]).removeprefix("-100")
        return f"https://t.me/c/{chat}/{f'{topic}/' if topic else ''}{said.id}"

    def chat_name(self, room=HERE):
        return f"telegram:{self.chat_ids[room.group]}"

    async def delivered(self):
        await until(lambda: self._confirmed >= len(self.updates) and self.called("getUpdates"))

    def _membership(self, room, old, new):
        change = {"chat": self._chat(room, ADMIN), "from": user(ADMIN), "date": int(self.clock())}
        for key, status in (("old_chat_member", old), ("new_chat_member", new)):
            change[key] = {"status": status, "user": user(NAVVU)}
        self.push(my_chat_member=change)

    def _chat(self, room, member):
        if room.group is None:
            return {"id": member, "type": "private"}
        return {"id": self.chat_ids[room.group], "type": "supergroup", "is_forum": True}

    def _message(self, said, age=0):
        message = {"message_id": said.id, "date": int(self.clock() - age), "text": said.text}
        if topic := TOPICS[said.room.channel]:
            message |= {"message_thread_id": topic, "is_topic_message": True}
        message |= {"chat": self._chat(said.room, said.author), "from": user(said.author)}
        return message | said.fields

    # What the bot asks

    async def handle(self, request):
        token, method = request.match_info["path"].removeprefix("bot").split("/")
        if token != TOKEN:
            return self.error(refusal(401, "Unauthorized"))
        fields = dict(await request.post())
        for key in fields.keys() - _TEXT_FIELDS:
            with suppress(ValueError):
                fields[key] = json.loads(fields[key])
        self.violations += telegram_violations(method, fields)

        async def act():
            result = getattr(self, f"_{method}", lambda **_: True)(**fields)
            return await result if asyncio.iscoroutine(result) else result

        return await self.respond(request, method, fields, act)

    def success(self, result):
        return web.json_response({"ok": True, "result": result})

    def error(self, fault):
        body = {"ok": False, "error_code": fault.status, **fault.body}
        return web.json_response(body, status=fault.status)

    def _getMe(self):
        rights = {"can_read_all_group_messages": self.hears_everything, "can_join_groups": True}
        return user(NAVVU) | rights | {"username": "NavvuBot", "supports_inline_queries": True}

    def _getWebhookInfo(self):
        return {"url": self.webhook_url, "has_custom_certificate": False, "pending_update_count": 0}

    async def _getUpdates(self, offset, timeout, allowed_updates):  # noqa: ASYNC109
        sent = self.updates[self._confirmed : self._sent]
        self._confirmed += sum(update["update_id"] < offset for update in sent)
        if self._confirmed == len(self.updates):
            self._arrived.clear()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._arrived.wait(), timeout)
        self._sent = min(len(self.updates), self._confirmed + 100)
        return self.updates[self._confirmed : self._sent]

    def _getChatAdministrators(self, chat_id):
        return [self._member(admin) for admin in self.admins - {NAVVU}]

    def _getChatMember(self, chat_id, user_id):
        if self.hides_members and user_id != NAVVU:
            return refusal(400, "Bad Request: CHAT_ADMIN_REQUIRED")
        return self._member(user_id)

    def _member(self, user_id):
        if user_id not in self.admins:
            return {"status": "member", "user": user(user_id)}
        rights = dict.fromkeys(_ADMIN_RIGHTS.split(), False)
        return {"status": "administrator", "user": user(user_id), **rights}

    def _getChat(self, chat_id):
        chat = {"id": chat_id, "type": "supergroup", "accent_color_id": 0, "max_reaction_count": 11}
        if self.allowed_reactions is not None:
            listed = [{"type": "emoji", "emoji": emoji} for emoji in self.allowed_reactions]
            chat["available_reactions"] = listed
        return chat | {"accepted_gift_types": dict.fromkeys(_GIFTS.split(), False)}

    def _room(self, chat_id, thread):
        channel = {topic: name for name, topic in TOPICS.items()}.get(thread)
        group = {chat: group for group, chat in self.chat_ids.items()}.get(chat_id)
        return channel and Room(group, channel)

    def _forwardMessage(self, chat_id, from_chat_id, message_id, message_thread_id=None, **_):
        said = self.said.get(message_id)
        if not said or said.deleted or self.chat_ids[said.room.group] != from_chat_id:
            return refusal(400, "Bad Request: message to forward not found")
        self.forwards.append((said, self._room(chat_id, message_thread_id)))
        return self._message(said)

    def _sendMessage(self, chat_id, text, message_thread_id=None, reply_markup=None, **_):
        if not (room := self._room(chat_id, message_thread_id)):
            return refusal(400, "Bad Request: message thread not found")
        shown = self._show(text, room, next(self.serial), reply_markup)
        return self._message(Said(shown.id, shown.room, NAVVU, shown.text))

    def _editMessageText(self, chat_id, message_id, text, reply_markup=None, **_):
        old = next(shown for shown in self.shown if shown.id == message_id)
        self._show(text, old.room, message_id, reply_markup)
        return True

    def _deleteMessage(self, chat_id, message_id):
        next(shown for shown in self.shown if shown.id == message_id).deleted = True
        return True

    def _answerCallbackQuery(self, callback_query_id, text=None, url=None):
        if url:
            self.require(re.fullmatch(r"https://t.me/NavvuBot\?start=[\w-]{1,64}", url), url)
            self.forms.append(url.partition("=")[2])
        if text:
            self.require(len(text) <= 200, "a pop-up is too long")
            self.shown.append(Shown(text, None, private=True))
        return True

    def _setMessageReaction(self, chat_id, message_id, reaction=()):
        said = self.said[message_id]
        if not reaction:
            said.reactions.clear()
            return True
        emoji = reaction[0].get("emoji")
        self.require(emoji in set(ReactionEmoji), f"{reaction} is not a Telegram reaction")
        if said.deleted:
            return refusal(400, "Bad Request: message to react not found")
        if self.allowed_reactions is not None and emoji not in self.allowed_reactions:
            return self.REACTION_REFUSED
        said.reactions.append(emoji)
        return True

    def _show(self, html, room, message_id, markup):
        root = ElementTree.fromstring(f"<message>{html}</message>")
        text = "".join(root.itertext())
        keys = [key for row in (markup or {}).get("inline_keyboard", ()) for key in row]
        self.require(0 < len(text) <= 4096, "a message is empty or too long")
        self.require(all(len(k["callback_data"].encode()) <= 64 for k in keys), "long button data")
        shown = Shown(
            text.replace("\u2060", ""),
            room,
            message_id,
            buttons={key["text"]: key["callback_data"] for key in keys},
            styled=[(_STYLES.get(tag.tag, "other"), tag.get("href", tag.text)) for tag in root],
            pings=bool(re.search(r"(?<![A-Za-z0-9_])@[A-Za-z]", text)) or "tg://user" in html,
        )
        self.shown.append(shown)
        return shown
