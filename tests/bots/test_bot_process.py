"""The bot as an operator runs it: a process, with signals, logs and a port."""

import asyncio
import os
import signal
import sys
from contextlib import asynccontextmanager
from pathlib import Path

import aiohttp

from adapters.sql.store import SqlStore
from models.runtime.errors import ModelError
from tests.core.scripted import ScriptedModels
from tests.platforms import fake_discord, fake_telegram
from tests.platforms.fake_discord import FakeDiscord
from tests.platforms.fake_telegram import FakeTelegram
from tests.platforms.loopback import ADMIN, ASHA, NAMES, RAVI, Fault, free_port, until
from tests.platforms.world import environment_in, running

ROOT = Path(__file__).resolve().parents[2]


@asynccontextmanager
async def process(folder, environment, command="run"):
    inherited = {name: value for name, value in os.environ.items() if name.startswith("PYTHON")}
    bot = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "tests.bots.scripted_bot", command),
        cwd=folder,
        env=inherited | {"PYTHONPATH": str(ROOT), "PYTHONUTF8": "1"} | environment,
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.STDOUT,
    )
    try:
        async with asyncio.timeout(180):
            yield bot
    finally:
        if bot.returncode is None:
            bot.kill()
            await bot.communicate()


async def answer(fake, text, by=ASHA):
    before = len(fake.shown)
    fake.command(text, by)
    await fake.delivered()
    return (await until(lambda: fake.shown[before:]))[0].text


async def get(port, path):
    async with aiohttp.request("GET", f"http://127.0.0.1:{port}{path}") as response:
        return await response.text()


async def test_both_platforms_run_keep_secrets_and_stop_cleanly(tmp_path):
    port = free_port()
    async with FakeTelegram() as telegram, FakeDiscord() as discord:
        variables = {"NAVVU_LOG_LEVEL": "debug", "NAVVU_HTTP__PORT": str(port), "DYNO": "worker.1"}
        async with process(
            tmp_path, environment_in(tmp_path, telegram, discord, **variables)
        ) as bot:
            await until(lambda: discord.gateway.live, seconds=120)
            for fake in (telegram, discord):
                await answer(fake, "/tagging on", ADMIN)
                said = fake.say("a funny confidence", RAVI)
                await fake.delivered()
                await until(lambda said=said: said.reactions)
                fake.faults[fake.REPLY].append(fake.FLOOD)
                assert "my tea" in await answer(fake, "/joke tea vs revenge")
                assert "went wrong" in await answer(fake, "/telugu crash confidence")
            telegram.push(message={"text": "an unreadable confidence"})
            assert '"models": false, "telegram": true' in await get(port, "/healthz")
            assert 'navvu_reactions_total{outcome="taken"} 2' in await get(port, "/metrics")

            for fake in (telegram, discord):
                fake.command("/pun bark", ASHA)
                await fake.delivered()
            await until(
                lambda: telegram.called("sendChatAction") and discord.called("callback")[4:]
            )
            for _ in range(3):
                bot.send_signal(signal.SIGTERM)
                await asyncio.sleep(0.05)
            log = (await bot.communicate())[0].decode()

    assert bot.returncode == 0
    assert all("on bark" in fake.shown[-1].text for fake in (telegram, discord))
    assert "disposable disk" in log
    assert "KeyError, raised at" in log
    written = log + "".join(file.read_text("latin-1") for file in tmp_path.iterdir())
    for secret in (fake_telegram.TOKEN, fake_discord.TOKEN, "confidence", "revenge", "bark"):
        assert secret not in written
    assert NAMES[RAVI] not in written


async def test_kill_9_loses_nothing_that_was_acknowledged(tmp_path):
    async with FakeTelegram() as fake, process(tmp_path, environment_in(tmp_path, fake)) as bot:
        for member in range(5000, 5500):
            fake.say("/optout", ASHA, **{"from": fake_telegram.user(ASHA) | {"id": member}})
        await until(lambda: len(fake.shown) >= 20, seconds=120)
        bot.kill()
        await bot.communicate()
    senders = {u["message"]["message_id"]: u["message"]["from"]["id"] for u in fake.updates}
    replies = fake.called("sendMessage")
    acknowledged = {f"telegram:{senders[r['reply_parameters']['message_id']]}" for r in replies}
    assert 20 <= len(acknowledged) < 500

    store = await SqlStore.open(f"sqlite:///{tmp_path}/navvu.db")
    assert (await store.consents(acknowledged)).opted_out == acknowledged
    store.close()


async def test_rejected_tokens_end_in_a_sentence_each(tmp_path):
    async with FakeTelegram() as telegram, FakeDiscord() as discord:
        wrong = {"TELEGRAM_TOKEN": "1:mistyped", "DISCORD_TOKEN": "mistyped"}
        async with process(tmp_path, environment_in(tmp_path, telegram, discord, **wrong)) as bot:
            log = (await bot.communicate())[0].decode()
    assert bot.returncode == 1
    assert len(log.splitlines()) == 3
    assert "rejected TELEGRAM_TOKEN" in log
    assert "rejected DISCORD_TOKEN" in log
    assert "mistyped" not in log


async def test_one_platform_failing_does_not_stop_the_other(tmp_path):
    async with FakeDiscord() as discord:
        variables = discord.environment | {"DISCORD_TOKEN": "mistyped"}
        async with running("telegram", ScriptedModels(), tmp_path, **variables) as world:
            assert "my tea" in (await world.command("/joke tea")).text


async def test_start_up_outlasts_an_unreachable_platform_and_a_broken_download(tmp_path):
    models, port = ScriptedModels(), free_port()
    async with running("telegram", models, tmp_path) as world:
        await world.stop()
        world.fake.faults["getMe"].append(Fault(502))
        models.faults["warm_up"] = ModelError("The download was cut short.")
        await world.start(NAVVU_HTTP__PORT=str(port))
        assert "my tea" in (await world.command("/joke tea")).text
        async with asyncio.timeout(30):
            while '"models": true' not in await get(port, "/healthz"):  # noqa: ASYNC110
                await asyncio.sleep(0.1)
        assert not models.faults


async def test_the_terminal_plays_a_group(tmp_path):
    lines = ["\ufeffasha: !1", "!1", "", "asha: so funny", "ravi: +4", "^4 /funny", "/funniest"]
    lines += ["/pun bank", "!1", "!9", "^99 [b]", "/nope", "/quit", "/joke"]
    async with process(tmp_path, {}, "chat") as bot:
        transcript = (await bot.communicate("\r\n".join(lines).encode()))[0].decode()
    assert bot.returncode == 0
    expected = ["[!1 Turn on tagging]", "Only an admin", "Tagging is on", "🤣 navvu reacted to 4"]
    expected += [
        "99% likely",
        "message 4 · asha · 2 🤣",
        "Pun 1 on bank.\n(bank: a lender",
        "Pun 2",
    ]
    expected += ["no button 9", "^99 [b]", "no message 99", "No answer"]
    places = [transcript.index(text) for text in expected]
    assert places == sorted(places)
    assert "I like my" not in transcript
    assert not list(tmp_path.iterdir())
