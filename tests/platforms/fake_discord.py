"""Discord's HTTP API and gateway on loopback, with two guilds."""

import json
import re
from datetime import UTC, datetime

import discord
from aiohttp import web

from tests.platforms import discord_payloads as payloads
from tests.platforms.discord_gateway import Gateway
from tests.platforms.loopback import (
    HERE,
    NAMES,
    NAVVU,
    OTHER_BOT,
    Fault,
    Loopback,
    Room,
    Said,
    Shown,
)
from tests.platforms.specs import discord_violations

TOKEN = "loopback.Discord.secret"
MENUS = {"joke": "Joke about this", "pun": "Pun on this", "funny": "How funny is this?"}
MENUS["telugu"] = "Write in Telugu script"
COMMAND, COMPONENT, AUTOCOMPLETE, MODAL_SUBMIT = 2, 3, 4, 5
_EPHEMERAL = 64
_UNKNOWN_MESSAGE = Fault(404, {"code": 10008, "message": "Unknown Message"})
_ROUTES = {
    "GET /users/@me": "me",
    "GET /oauth2/applications/@me": "application",
    "GET /gateway/bot": "shards",
    r"GET /applications/\d+/commands": "list_commands",
    r"PUT /applications/\d+/commands": "sync",
    r"POST /interactions/\d+/(\w+)/callback": "callback",
    r"POST /webhooks/\d+/(\w+)": "follow_up",
    r"PATCH /webhooks/\d+/(\w+)/messages/@original": "edit_original",
    r"DELETE /webhooks/\d+/(\w+)/messages/@original": "delete_original",
    r"GET /channels/\d+/messages/(\d+)": "fetch",
    r"POST /channels/(\d+)/messages": "post",
    r"PUT /channels/\d+/messages/(\d+)/reactions/(.+)/@me": "add_reaction",
    r"DELETE /channels/\d+/messages/(\d+)/reactions/(.+)/@me": "remove_reaction",
}
_MARKUP = re.compile(
    r"\\(?P<escaped>.)|\*\*(?P<bold>.+?)\*\*|\|\|(?P<spoiler>.+?)\|\||<@(?P<member>\d+)>"
    r"|\[(?P<label>[^]]+)\]\((?P<link>\S+)\)|(?P<other>[*_`]|~~|<[#t:]|^[#>] )"
)


class FakeDiscord(Loopback):
    name = "discord"
    REPLY, REACT = "callback", "add_reaction"
    FLOOD = Fault(429, {"retry_after": 0.1, "global": False})
    REACTION_REFUSED = Fault(403, {"code": 90001, "message": "Reaction blocked"})

    def __init__(self, *args):
        super().__init__(*args)
        self.gateway = Gateway()
        self.commands = []
        self.user_installs = True
        self.suggestions = None
        self.deferred = []
        self._interactions = {}
        self._last = None

    @property
    def environment(self):
        return {
            "DISCORD_TOKEN": TOKEN,
            "NAVVU_DISCORD__API_URL": f"{self.url}/api",
            "NAVVU_DISCORD__GATEWAY_URL": f"{self.url.replace('http', 'ws')}/gateway",
        }

    # What members do

    def push(self, room, kind, data):
        self._last = (room.group, kind, data)
        self.gateway.dispatch(*self._last)

    def say(self, text, by, room=HERE, reply_to=None, age=0, **extra):
        said = Said(self._snowflake(age), room, by, text, fields=extra)
        self.said[said.id] = said
        message = payloads.message(said)
        if reply_to:
            reference = payloads.location(room) | {"message_id": str(reply_to.id)}
            quoted = payloads.message(reply_to)
            message |= {"type": 19, "message_reference": reference, "referenced_message": quoted}
        self.push(room, "MESSAGE_CREATE", message)
        return said

    def command(self, text, by, room=HERE, reply_to=None, age=0, kind=COMMAND, **extra):
        """A slash command; as a reply, the same command from that message's menu."""
        name, _, argument = text.removeprefix("/").partition(" ")
        name = MENUS[name] if reply_to else name
        command = next(each for each in self.commands if each["name"] == name)
        data = {"id": command["id"], "name": name, "type": command["type"]}
        if reply_to:
            target = str(reply_to.id)
            data |= {"target_id": target}
            data |= {"resolved": {"messages": {target: payloads.message(reply_to)}}}
        elif argument:
            option = {"name": command["options"][0]["name"], "type": 3, "value": argument}
            data["options"] = [option | {"focused": kind == AUTOCOMPLETE}]
        self._interact(kind, data, by, room, None, age, **extra)

    mention = f"<@{NAVVU}>"

    def mention_of(self, member):
        return f"<@{member}>"

    def quotable(self, shown):
        """The bot's message, for a member to reply to."""
        button = {"type": 2, "style": 2}
        row = [button | {"label": text, "custom_id": data} for text, data in shown.buttons.items()]
        fields = {"components": [{"type": 1, "components": row}]}
        return Said(shown.id, shown.room, NAVVU, shown.text, fields=fields)

    def relay(self, text, room=HERE):
        """A post that comes through a webhook."""
        return self.say(text, OTHER_BOT, room, webhook_id="777")

    def forward(self, said, by, hidden=False):
        """Nobody can find the author of a message that has been deleted."""
        said.deleted = hidden
        source = payloads.location(said.room) | {"type": 1, "message_id": str(said.id)}
        kept = ("type", "embeds", "attachments", "timestamp", "edited_timestamp")
        snapshot = {key: payloads.message(said)[key] for key in kept} | {"content": said.text}
        fields = {"message_reference": source, "message_snapshots": [{"message": snapshot}]}
        return self.say(said.text, by, content="", **fields)

    def spoil(self, before, secret, by):
        return self.say(f"{before}||{secret}||", by)

    def press(self, shown, data, by):
        message = payloads.message(Said(shown.id, shown.room, NAVVU, shown.text))
        data = {"custom_id": data, "component_type": 2}
        self._interact(COMPONENT, data, by, shown.room, shown, 0, message=message)

    def submit(self, modal, text, by, room=HERE):
        field = {"type": 4, "id": 2, "custom_id": modal["components"][0]["component"]["custom_id"]}
        label = {"type": 18, "id": 1, "component": field | {"value": text}}
        data = {"custom_id": modal["custom_id"], "components": [label]}
        self._interact(MODAL_SUBMIT, data, by, room, None, 0)

    def edit(self, said, text):
        edit = {"content": text, "edited_timestamp": datetime.now(UTC).isoformat()}
        self.push(said.room, "MESSAGE_UPDATE", payloads.message(said) | edit)

    def delete(self, said):
        said.deleted = True
        self.push(said.room, "MESSAGE_DELETE", payloads.location(said.room) | {"id": str(said.id)})

    def react(self, said, emoji, by, added=True, burst=False):
        emoji = discord.PartialEmoji.from_str(emoji).to_dict()
        data = payloads.location(said.room) | {"emoji": emoji, "type": int(burst)}
        data |= {"user_id": str(by), "message_id": str(said.id), "burst": burst}
        if added:
            data |= {"member": payloads.member(by), "message_author_id": str(said.author)}
        self.push(said.room, f"MESSAGE_REACTION_{'ADD' if added else 'REMOVE'}", data)

    def add_bot(self, room=HERE):
        guild = payloads.guild(room.group, self.gateway.permissions)
        guild["members"][0]["joined_at"] = datetime.fromtimestamp(self.clock(), UTC).isoformat()
        self.push(room, "GUILD_CREATE", guild)

    def remove_bot(self, room=HERE):
        self.push(room, "GUILD_DELETE", {"id": str(payloads.guild_id(room.group))})

    def repeat_last(self):
        self.gateway.dispatch(*self._last)

    def link_to(self, said):
        guild, channel = payloads.guild_id(said.room.group), payloads.channel_id(said.room)
        return f"https://discord.com/channels/{guild}/{channel}/{said.id}"

    def chat_name(self, room=HERE):
        return f"discord:{payloads.guild_id(room.group)}"

    async def delivered(self):
        await self.gateway.delivered()

    def _snowflake(self, age=0):
        moment = datetime.fromtimestamp(self.clock() - age, UTC)
        return discord.utils.time_snowflake(moment) + next(self.serial)

    def _interact(self, kind, data, by, room, pressed, age, **extra):
        number = self._snowflake(age)
        token = f"token{number}"
        self._interactions[token] = {"room": room, "pressed": pressed, "answered": False}
        interaction = {"id": str(number), "application_id": str(NAVVU), "type": kind, "data": data}
        interaction |= {"token": token, "version": 1, "attachment_size_limit": 1, "locale": "en-US"}
        if room.group:
            interaction |= {
                "member": payloads.member(by),
                "channel": payloads.channel(room.group, room.channel),
                "app_permissions": str(self.gateway.permissions),
                "authorizing_integration_owners": {"0": str(payloads.guild_id(room.group))},
            }
        else:
            interaction |= {"user": payloads.user(by), "channel": {"id": "99", "type": 1}}
            interaction["channel"]["recipients"] = [payloads.user(by)]
        self.push(room, "INTERACTION_CREATE", interaction | payloads.location(room) | extra)

    # What the bot asks

    async def handle(self, request):
        if request.path.startswith("/gateway"):
            return await self.gateway.serve(request)
        path = request.path.removeprefix("/api")
        if request.headers.get("Authorization", f"Bot {TOKEN}") != f"Bot {TOKEN}":
            return self.error(Fault(401, {"code": 0, "message": "401: Unauthorized"}))
        body = await request.json() if request.can_read_body else None
        self.violations += discord_violations(request.method, path, body)
        name, found = next(
            (name, found)
            for route, name in _ROUTES.items()
            if (found := re.fullmatch(route, f"{request.method} {path}"))
        )

        async def act():
            return getattr(self, f"_{name}")(body, *found.groups())

        return await self.respond(request, name, body, act)

    def success(self, result):
        return web.Response(status=204) if result is None else _json(result, 200)

    def error(self, fault):
        return _json(fault.body, fault.status)

    def _me(self, _):
        return payloads.user(NAVVU)

    def _application(self, _):
        flags = discord.ApplicationFlags(gateway_message_content=self.gateway.content_allowed)
        return payloads.application(flags.value, self.user_installs)

    def _shards(self, _):
        url = self.environment["NAVVU_DISCORD__GATEWAY_URL"]
        return {"url": url, "shards": 1, "session_start_limit": {}}

    def _list_commands(self, _):
        return self.commands

    def _fetch(self, _, message):
        said = self.said[int(message)]
        return _UNKNOWN_MESSAGE if said.deleted else payloads.message(said)

    def _sync(self, commands):
        if not self.user_installs and any(1 in each["integration_types"] for each in commands):
            return Fault(400, {"code": 50035, "message": "Invalid Form Body"})
        ids = {"application_id": str(NAVVU), "description": ""}
        self.commands = [ids | each | {"id": str(next(self.serial))} for each in commands]
        for option in (option for each in self.commands for option in each.get("options", ())):
            del option["required"]  # Discord leaves out what is false.
        return self.commands

    def _callback(self, body, token):
        interaction, data = self._interactions[token], body.get("data") or {}
        if interaction["answered"]:
            return Fault(400, {"code": 40060, "message": "Already acknowledged."})
        interaction["answered"] = True
        result = {"id": token.removeprefix("token"), "type": body["type"]}
        match body["type"]:
            case 4:
                result["response_message_id"] = self._show(data, interaction["room"])["id"]
            case 5 | 6:
                self.deferred.append(token)
                if body["type"] == 5:
                    interaction["flags"] = data.get("flags", 0)
            case 7:
                self._edit_original(data, token)
            case 8:
                self.suggestions = [choice["value"] for choice in data["choices"]]
            case 9:
                self.forms.append(data)
        return {"interaction": result}

    def _follow_up(self, body, token):
        interaction = self._interactions[token]
        self.require(interaction["answered"], "a follow-up came before any response")
        flags = interaction.pop("flags", body.get("flags", 0))  # Deferring fixes who will see it.
        return self._show(body | {"flags": flags}, interaction["room"])

    def _edit_original(self, body, token):
        pressed = self._interactions[token]["pressed"]
        return self._show(body | {"flags": _EPHEMERAL * pressed.private}, pressed.room, pressed.id)

    def _delete_original(self, _, token):
        interaction = self._interactions[token]
        interaction.pop("flags", None)
        if interaction["pressed"]:
            interaction["pressed"].deleted = True

    def _post(self, body, channel):
        rooms = (Room(group, name) for group in (1, 2, None) for name in payloads.CHANNELS)
        room = next(each for each in rooms if payloads.channel_id(each) == int(channel))
        source = body.get("message_reference", {})
        if source.get("type") != 1:
            return self._show(body, room)
        said = self.said.get(int(source["message_id"]))
        if not said or said.deleted or payloads.channel_id(said.room) != int(source["channel_id"]):
            return _UNKNOWN_MESSAGE
        self.forwards.append((said, room))
        return payloads.message(said)

    def _add_reaction(self, _, message, emoji):
        said = self.said[int(message)]
        if said.deleted:
            return _UNKNOWN_MESSAGE
        said.reactions.append(emoji)
        return None

    def _remove_reaction(self, _, message, emoji):
        said = self.said[int(message)]
        said.reactions = [each for each in said.reactions if each != emoji]

    def _show(self, data, room, message_id=None):
        rows = [row["components"] for row in data.get("components") or ()]
        ids = [button["custom_id"] for row in rows for button in row]
        self.require(0 < len(data["content"]) < 2000, "a message is empty, or was cut short")
        self.require(len(ids) == len(set(ids)), "two buttons have one id")
        styled = []
        shown = Shown(
            _plain(data["content"], styled).replace("\u200b", ""),
            room,
            message_id or self._snowflake(),
            buttons={button["label"]: button["custom_id"] for row in rows for button in row},
            styled=styled,
            pings=data.get("allowed_mentions") != {"parse": []},
            private=bool(data.get("flags", 0) & _EPHEMERAL),
        )
        self.shown.append(shown)
        return payloads.message(Said(shown.id, room, NAVVU, data["content"]))


def _plain(content, styled):
    def read(found):
        style = found.lastgroup
        if style == "escaped":
            return found[style]
        if style == "member":
            return NAMES[int(found[style])]
        text = found[style] if style in ("link", "other") else _plain(found[style], styled)
        styled.append((style, text))
        return found["label"] or text

    return _MARKUP.sub(read, content)


def _json(body, status):
    # discord.py wants exactly this type, and retries a 429 only if it has a Via header.
    headers = {"Content-Type": "application/json", "Via": "loopback"}
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)
