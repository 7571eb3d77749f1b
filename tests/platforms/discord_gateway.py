"""The fake Discord's gateway: sessions that can be dropped and resumed."""

from dataclasses import dataclass, field

import discord
from aiohttp import WSMsgType, web

from tests.platforms import discord_payloads as payloads
from tests.platforms.loopback import NAVVU, until

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, HELLO, ACK = 0, 1, 2, 6, 10, 11


@dataclass
class Session:
    socket: web.WebSocketResponse
    shard: list[int]
    content: bool
    events: list = field(default_factory=list)
    sent: int = 0
    seen: int = 0

    def holds(self, group):
        return ((payloads.guild_id(group) >> 22) if group else 0) % self.shard[1] == self.shard[0]

    async def flush(self):
        while self.sent < len(self.events) and not self.socket.closed:
            kind, data = self.events[self.sent]
            self.sent += 1
            await self.socket.send_json({"op": DISPATCH, "t": kind, "s": self.sent, "d": data})


class Gateway:
    def __init__(self):
        self.sessions: list[Session] = []
        self.groups = {1, 2}
        self.permissions = payloads.EVERYONE
        self.content_allowed = True
        self.resumes = 0

    @property
    def live(self):
        return [session for session in self.sessions if not session.socket.closed]

    def dispatch(self, group, kind, data):
        for session in self.sessions:
            if session.holds(group):
                hidden = kind == "MESSAGE_CREATE" and not session.content
                session.events.append((kind, data | {"content": ""} if hidden else data))

    async def delivered(self):
        """A heartbeat carries the number of the last event that the client has read."""
        for session in await until(lambda: self.live):
            await session.flush()
            await session.socket.send_json({"op": HEARTBEAT, "d": None})
            await until(lambda s=session: s.seen >= s.sent or s.socket.closed)

    async def serve(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 600_000}})
        session = None
        async for frame in socket:
            if frame.type is not WSMsgType.TEXT:
                break
            op, data = frame.json()["op"], frame.json()["d"]
            if op == HEARTBEAT and session:
                session.seen = data or 0
                await socket.send_json({"op": ACK})
            elif op == IDENTIFY:
                session = await self._identify(socket, data, f"ws://{request.host}/gateway")
            elif op == RESUME:
                session = self.sessions[int(data["session_id"])]
                session.socket, session.sent = socket, data["seq"]
                session.events.append(("RESUMED", {}))
                self.resumes += 1
                await session.flush()
        return socket

    async def _identify(self, socket, data, url):
        content = discord.Intents._from_value(data["intents"]).message_content
        if content and not self.content_allowed:
            await socket.close(code=4014)
            return None
        session = Session(socket, data["shard"], content)
        guilds = [payloads.guild(g, self.permissions) for g in self.groups if session.holds(g)]
        ready = {
            "user": payloads.user(NAVVU),
            "guilds": [{"id": guild["id"], "unavailable": True} for guild in guilds],
            "session_id": str(len(self.sessions)),
            "resume_gateway_url": url,
            "shard": data["shard"],
            "application": {"id": str(NAVVU), "flags": 0},
        }
        session.events = [("READY", ready)]
        session.events += [("GUILD_CREATE", guild | {"unavailable": False}) for guild in guilds]
        self.sessions.append(session)
        await session.flush()
        return session
