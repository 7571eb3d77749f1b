"""What the two fake platforms share: a loopback server, scripted faults, and a record of output."""

import asyncio
import itertools
import socket
import time
from collections import defaultdict, deque
from dataclasses import dataclass, field

from aiohttp import web

ADMIN, ASHA, RAVI, MEENA, OTHER_BOT, NAVVU = 1001, 1002, 1003, 1004, 1005, 4242
NAMES = {ADMIN: "Admin", ASHA: "Asha", RAVI: "Ravi", MEENA: "Meena", OTHER_BOT: "Robo"}
NAMES[NAVVU] = "Navvu"


@dataclass(frozen=True)
class Room:
    """Group 1 or 2, or with `group` None the speaker's private chat with the bot."""

    group: int | None = 1
    channel: str = "general"


HERE, SIDE, ELSEWHERE, PRIVATE = Room(), Room(channel="side"), Room(2), Room(None)


@dataclass
class Said:
    """A member's message, and the bot's reactions to it."""

    id: int
    room: Room
    author: int
    text: str
    reactions: list[str] = field(default_factory=list)
    deleted: bool = False
    fields: dict = field(default_factory=dict)
    """What else the platform says of it, wherever it is quoted."""


@dataclass
class Shown:
    """Something from the bot, as a member would see it."""

    text: str
    room: Room | None
    id: int | None = None
    buttons: dict[str, str] = field(default_factory=dict)
    styled: list[tuple[str, str]] = field(default_factory=list)
    """Pairs of a style (bold, spoiler, link or other) and its text or address."""
    pings: bool = False
    private: bool = False
    deleted: bool = False


@dataclass
class Fault:
    """An HTTP error; with no status, a connection that drops after the request took effect."""

    status: int | None
    body: dict = field(default_factory=dict)


class Clock:
    """Real time, plus whatever a test has skipped."""

    def __init__(self):
        self.skipped = 0

    def __call__(self):
        return time.time() + self.skipped


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


async def until(condition, seconds=30):
    async with asyncio.timeout(seconds):
        while not (result := condition()):  # noqa: ASYNC110  (conditions have no event to wait on)
            await asyncio.sleep(0.005)
    return result


class Loopback:
    def __init__(self, clock=time.time):
        self.clock = clock
        self.shown: list[Shown] = []
        self.forwards: list[tuple[Said, Room]] = []
        self.forms: list = []
        """What presses have opened: modals, or links to a private chat."""
        self.said: dict[int, Said] = {}
        self.calls: list[tuple[str, object]] = []
        self.violations: list[str] = []
        self.faults: dict[str, deque[Fault]] = defaultdict(deque)
        self.serial = itertools.count(1)

    async def __aenter__(self):
        app = web.Application()
        app.router.add_route("*", "/{path:.*}", self._guarded)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.01)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()
        assert not self.violations, self.violations

    def called(self, name):
        return [body for called, body in self.calls if called == name]

    def require(self, condition, violation):
        if not condition:
            self.violations.append(violation)

    async def _guarded(self, request):
        try:
            return await self.handle(request)
        except ConnectionError:
            raise web.HTTPBadRequest from None
        except Exception as error:
            self.violations.append(f"{request.path}: {error!r}")
            raise

    async def respond(self, request, name, body, act):
        """Record a call, and answer with `await act()` unless a fault is due."""
        self.calls.append((name, body))
        fault = self.faults[name].popleft() if self.faults[name] else None
        if fault and fault.status:
            return self.error(fault)
        result = await act()
        if fault:
            request.transport.abort()
        return self.error(result) if isinstance(result, Fault) else self.success(result)
