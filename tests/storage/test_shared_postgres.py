"""Whole bots on one PostgreSQL."""

import asyncio

import aiohttp

from tests.core.scripted import ScriptedModels
from tests.platforms.loopback import ADMIN, ASHA, ELSEWHERE, HERE, RAVI, free_port, until
from tests.platforms.world import World, running


async def test_webhook_replicas_never_answer_or_count_twice(postgres, tmp_path):
    ports = [free_port(), free_port()]
    shared = {
        "DATABASE_URL": postgres.new_database(),
        "NAVVU_TELEGRAM__WEBHOOK_URL": "http://127.0.0.1/hook",
        "TELEGRAM_WEBHOOK_SECRET": "sesame",
    }
    first_port, second_port = ({"NAVVU_HTTP__PORT": str(port)} for port in ports)
    async with running("telegram", ScriptedModels(), tmp_path, **shared, **first_port) as first:
        fake, second = first.fake, World(first.fake, ScriptedModels(), tmp_path)
        await second.start(**shared, **second_port)
        servers = [first.server, second.server]
        await until(lambda: all(server.platforms[0].connected for server in servers))

        async def post(port):
            url, secret = (
                f"http://127.0.0.1:{port}/hook",
                {"X-Telegram-Bot-Api-Secret-Token": "sesame"},
            )
            async with aiohttp.request("POST", url, json=fake.updates[-1], headers=secret) as reply:
                assert reply.status == 200

        async def deliver(result=None, to=ports):
            await asyncio.gather(*map(post, to))
            await asyncio.gather(*(server.bot.settle() for server in servers))
            return result

        try:
            await deliver(fake.say("/tagging on", ADMIN), to=ports[:1])
            await deliver(fake.say("/joke tea", ASHA))
            funny = await deliver(fake.say("so funny", ASHA))
            await deliver(fake.react(funny, "🤣", RAVI))
            await deliver(fake.say("my dad died", RAVI), to=ports[:1])
            too_soon = await deliver(fake.say("so funny", ASHA), to=ports[1:])
            await deliver(fake.say("/funniest", ASHA))
        finally:
            await second.stop()
    assert len(fake.shown) == 3
    assert (funny.reactions, too_soon.reactions) == (["🤣"], [])
    assert fake.shown[-1].text.endswith("Asha · 2 🤣")


async def test_the_bot_recovers_from_a_database_outage(postgres, tmp_path):
    port = free_port()
    variables = {"DATABASE_URL": postgres.new_database(), "NAVVU_HTTP__PORT": str(port)}

    async def health():
        async with aiohttp.request("GET", f"http://127.0.0.1:{port}/healthz") as response:
            return response.status, (await response.json())["database"]

    async with running("telegram", ScriptedModels(), tmp_path, **variables) as world:
        for room in (HERE, ELSEWHERE):
            await world.admin("/tagging on", room=room)
        await asyncio.to_thread(postgres.stop)
        try:
            assert "can't reach my database" in (await world.command("/optout", by=RAVI)).text
            assert not await world.is_tagged()
            assert not world.models.heard
            assert await health() == (503, False)
            world.fake.remove_bot(ELSEWHERE)
            await world.fake.delivered()
        finally:
            await asyncio.to_thread(postgres.start)
        world.clock.skipped += 61
        assert "my tea" in (await world.command("/joke tea")).text
        assert not await world.is_tagged()  # What went unread may have been grave.
        world.clock.skipped += 300
        assert await world.is_tagged()
        assert await health() == (200, True)
        assert not (await world.server.store.groups())[world.fake.chat_name(ELSEWHERE)]
