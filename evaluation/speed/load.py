"""Load test: `navvu run`, in its own process, against a Telegram server on loopback.

    python -m evaluation.speed.load DATA --seconds 1200

Group messages and /joke requests arrive at a steady rate while one member asks for pun after pun.
NAVVU_MODELS__LIVE_PUNS applies, and an empty NAVVU_MODELS__CACHE_DIR folder gives a first start.
"""

import asyncio
import itertools
import os
import random
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any

import typer
from aiohttp import web

from adapters.sql import schema
from adapters.sql.store import SqlStore
from bots.lifecycle import LAG_PROBE_SECONDS
from core.taste import digest
from evaluation.speed.timing import chat_mixes, live_words, print_header, print_row, spread
from evaluation.speed.watching import LOADING_SECONDS, Monitor, PeakMemory, Samples
from models.suite import Models
from training.corpora import DataFolder

BOT_COMMAND = (sys.executable, "-m", "bots", "run")
JOKE_TOPICS: tuple[str, ...] = (
    "tea",
    "coffee",
    "exam",
    "cat",
    "boss",
    "pizza",
    "phone",
    "rain",
    "cricket",
    "code",
)
# These load the rest of the tables, and the embedder.
JOKE_TOPICS += ("పెళ్లి", "velvet lampshades", "cofee", "Ravi")
PUN_WORDS = ("bank", "bark", "spring", "match", "light", "bat", "date", "key", "pitch", "scale")
CHATS = 2000
JOKES_PER_SECOND = 5
ROWS_PER_CHAT = 20
_FIRST_CHAT = -1_001_000_000_000
_BOT = {"id": 1, "is_bot": True, "first_name": "Navvu", "username": "navvu_bot"}
_MB = 2**20


class Telegram:
    """Just enough of the Bot API. It keeps no history, so it can run for long."""

    def __init__(self) -> None:
        self._updates: list[dict[str, Any]] = []
        self._arrived = asyncio.Event()
        self._numbers = itertools.count(1)
        self._replies: dict[int, asyncio.Future[None]] = {}

    def say(self, chat: int, member: int, text: str) -> None:
        number = next(self._numbers)
        sender = {"id": member, "is_bot": False, "first_name": "Member"}
        message = _message(number, chat) | {"from": sender, "text": text}
        self._updates.append({"update_id": number, "message": message})
        self._arrived.set()

    async def ask(self, chat: int, member: int, command: str) -> float:
        """Seconds until the bot's reply arrives, or infinity. One request per chat at a time."""
        reply = self._replies[chat] = asyncio.get_running_loop().create_future()
        asked = time.perf_counter()
        self.say(chat, member, command)
        try:
            await asyncio.wait_for(reply, 60)
        except TimeoutError:
            return float("inf")
        finally:
            del self._replies[chat]
        return time.perf_counter() - asked

    def is_waiting(self, chat: int) -> bool:
        return chat in self._replies

    async def handle(self, request: web.Request) -> web.Response:
        fields = await request.post()
        result: object = True
        match request.match_info["method"]:
            case "getMe":
                result = _BOT
            case "getUpdates":
                result = await self._unconfirmed(int(str(fields["offset"])))
            case "sendMessage":
                chat = int(str(fields["chat_id"]))
                if (reply := self._replies.get(chat)) and not reply.done():
                    reply.set_result(None)
                result = _message(0, chat)
        return web.json_response({"ok": True, "result": result})

    async def _unconfirmed(self, offset: int) -> list[dict[str, Any]]:
        self._updates = [update for update in self._updates if update["update_id"] >= offset]
        if not self._updates:
            self._arrived.clear()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._arrived.wait(), 5)
        # Across a real network, updates pile up during each round trip.
        await asyncio.sleep(0.01)
        return self._updates[:100]


def _message(number: int, chat: int) -> dict[str, Any]:
    group = {"id": chat, "type": "supergroup"}
    return {"message_id": number, "date": int(time.time()), "chat": group}


def chat_id(number: int) -> int:
    return _FIRST_CHAT - number


async def prepare_database(url: str, count: int) -> None:
    """Chats with tagging on and a history, as if the bot had been in them for a while."""
    names, now = [f"telegram:{chat_id(number)}" for number in range(count)], time.time()
    past = [(name, f"old{row}") for name in names for row in range(ROWS_PER_CHAT)]
    joke = {"traits": "", "at": now, "banned": False}
    tag = {"channel": "", "secluded": False, "author": "telegram:2", "at": now, "tagged": True}
    tables = {
        schema.chats: [
            {"id": name, "is_group": True, "settings": {"tagging": True}} for name in names
        ],
        schema.served: [joke | {"chat": name, "digest": digest(row)} for name, row in past],
        schema.highlights: [tag | {"chat": name, "message": row} for name, row in past],
    }
    store = await SqlStore.open(url)
    await store.run(lambda db: [db.execute(t.insert(), rows) for t, rows in tables.items()], True)
    store.close()


@asynccontextmanager
async def running_bot(telegram: Telegram, port: int, chat_count: int) -> AsyncIterator[int]:
    app = web.Application()
    app.router.add_post("/{token}/{method}", telegram.handle)
    server = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
    await server.setup()
    await web.TCPSite(server, "127.0.0.1", 0).start()
    with tempfile.TemporaryDirectory() as folder:
        url = f"sqlite:///{folder}/load.db"
        await prepare_database(url, chat_count)
        # The models' settings pass through; real tokens, databases and .env files do not.
        foreign = ("DISCORD", "TELEGRAM", "NAVVU_TELEGRAM", "NAVVU_HTTP")
        environment = {k: v for k, v in os.environ.items() if not k.upper().startswith(foreign)}
        environment |= {
            "PYTHONPATH": str(Path(__file__).parents[2]),
            "DATABASE_URL": url,
            "PORT": str(port),
            "TELEGRAM_TOKEN": "1:loopback",
            "NAVVU_HTTP__HOST": "127.0.0.1",
            "NAVVU_TELEGRAM__API_URL": f"http://127.0.0.1:{server.addresses[0][1]}",
            "NAVVU_LIMITS__USER_COMMANDS_PER_MINUTE": "100000",
            "NAVVU_LIMITS__CHAT_COMMANDS_PER_MINUTE": "100000",
            "NAVVU_TELEGRAM__REQUIRE_CONSENT": "false",
            "NAVVU_LOG_LEVEL": "warning",
        }
        bot = await asyncio.create_subprocess_exec(*BOT_COMMAND, env=environment, cwd=folder)
        try:
            yield bot.pid
        finally:
            with suppress(ProcessLookupError):
                bot.terminate()
            await bot.wait()
            await server.cleanup()


async def ask_for_puns(
    telegram: Telegram, unlisted: Sequence[str], stored: list[float], live: list[float]
) -> None:
    """Every other word has no stored pun, so the generator is seldom idle."""
    for words in zip(itertools.cycle(PUN_WORDS), itertools.cycle(unlisted)):
        for word, latencies in zip(words, (stored, live), strict=True):
            latencies.append(await telegram.ask(chat_id(0), 2, f"/pun {word}"))
            await asyncio.sleep(0.1)


async def send_traffic(
    telegram: Telegram, texts: Sequence[str], rate: int, chat_count: int, seconds: int
) -> list[float]:
    """Keep to the clock however slowly the bot answers. Returns the /joke latencies."""
    rng, started = random.Random(0), time.perf_counter()
    jokes = []
    for number in range(rate * seconds):
        await asyncio.sleep(started + number / rate - time.perf_counter())
        chat = rng.randrange(1, chat_count)
        member = 10 * chat + rng.randrange(10)
        if number % max(1, rate // JOKES_PER_SECOND) == 0 and not telegram.is_waiting(
            chat_id(chat)
        ):
            command = f"/joke {rng.choice(JOKE_TOPICS)}"
            jokes.append(asyncio.create_task(telegram.ask(chat_id(chat), member, command)))
        telegram.say(chat_id(chat), member, rng.choice(texts))
    return await asyncio.gather(*jokes)


async def watch(monitor: Monitor, every: float, readings: list[Samples]) -> None:
    while True:
        readings.append(await monitor.samples())
        await asyncio.sleep(every)


async def measure(texts: Sequence[str], rate: int, chat_count: int, seconds: int) -> dict[str, str]:
    telegram, monitor = Telegram(), Monitor()
    unlisted = live_words(Models(), 2 * seconds)
    puns: list[float] = []
    live_puns: list[float] = []
    readings: list[Samples] = []
    async with running_bot(telegram, monitor.port, chat_count) as pid:
        memory = PeakMemory(pid)
        tasks = [asyncio.create_task(memory.watch())]
        first_reply = await telegram.ask(chat_id(1), 2, "/joke tea")
        await monitor.models_ready()
        before, started = await monitor.samples(), time.perf_counter()
        beside = (
            ask_for_puns(telegram, unlisted, puns, live_puns),
            watch(monitor, min(seconds / 10, 50), readings),
        )
        tasks += [asyncio.create_task(work) for work in beside]
        jokes = await send_traffic(telegram, texts, rate, chat_count, seconds)
        await asyncio.sleep(2)  # The last messages are still on their way to the reader.
        after, elapsed = await monitor.samples(), time.perf_counter() - started
        peak = memory.mebibytes
        for task in tasks:
            task.cancel()

    grown = defaultdict(float, {name: value - before[name] for name, value in after.items()})
    read, skipped, shed = (grown[f"navvu_messages_total {o}"] for o in ("read", "skipped", "shed"))
    sent = rate * seconds
    stall = max(each["navvu_longest_loop_lag_seconds"] for each in (*readings, after))
    resident = (each["process_resident_memory_bytes"] / _MB for each in (*readings, after))
    return {
        "Load": f"{rate} messages a second over {chat_count} chats for {seconds} s",
        "Start to first reply": f"{first_reply:.1f} s",
        "Messages": f"{sent} sent: {read:.0f} read, {skipped:.0f} skipped as commands or blank",
        "Dropped": f"{shed:.0f} shed, {sent - read - skipped - shed:.0f} unread 2 s after the end",
        "Reactions": f"{grown['navvu_reactions_total taken']:.0f}",
        "/joke": _spread(jokes),
        "/pun": _spread(puns),
        "/pun on a word with none stored": _spread(live_puns),
        "Longest event loop stall, start included": (
            f"{1000 * stall:.0f} ms, probed every {1000 * LAG_PROBE_SECONDS:.0f} ms"
        ),
        "CPU": f"{grown['process_cpu_seconds_total'] / elapsed:.2f} cores",
        "Resident MiB, start to end": " ".join(f"{reading:.0f}" for reading in resident),
        "Peak resident MiB": f"{peak:.0f}",
    }


def _spread(latencies: list[float]) -> str:
    answered = [seconds for seconds in latencies if seconds < float("inf")]
    counts = f"{len(answered)} of {len(latencies)} answered"
    return f"median / p95 {spread(answered)} ms; {counts}" if answered else counts


def main(data: DataFolder, seconds: int = 60, rate: int = 400, chats: int = CHATS) -> None:
    """Send `rate` real group messages a second, a third of them in romanized Telugu."""
    mixes = chat_mixes(data).values()
    # A message that reads as a command would be counted as lost.
    texts = [each.text for mix in mixes for each in mix if not each.text.startswith("/")]
    try:
        results = asyncio.run(measure(texts, rate, chats, seconds))
    except TimeoutError:
        sys.exit(f"The models did not load in {LOADING_SECONDS} s; run `navvu doctor`.")
    print_header("Measure", "Result")
    for name, result in results.items():
        print_row(name, result)


if __name__ == "__main__":
    typer.run(main)
