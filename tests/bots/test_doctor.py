from urllib.parse import parse_qs, urlsplit

import discord
import pytest

from bots.doctor import examine
from tests.platforms.fake_discord import FakeDiscord
from tests.platforms.fake_telegram import FakeTelegram
from tests.platforms.loopback import free_port
from tests.platforms.world import environment_in, settings_from


@pytest.fixture
async def fakes():
    async with FakeTelegram() as telegram, FakeDiscord() as discord:
        yield telegram, discord


async def report(folder, fakes, missing=(), **variables):
    """The findings' text, by verdict."""
    settings = settings_from(folder, environment_in(folder, *fakes, **variables))
    findings = await examine(settings, list(missing))
    return {ok: " ".join(f.text for f in findings if f.ok is ok) for ok in (True, None, False)}


async def test_a_sound_set_up_passes_and_gets_its_invite_link(tmp_path, fakes):
    found = await report(tmp_path, fakes)
    assert not found[None] + found[False]
    invite = next(word for word in found[True].split() if "oauth2" in word)
    asked = discord.Permissions(int(parse_qs(urlsplit(invite).query)["permissions"][0]))
    names = {name for name, wanted in asked if wanted}
    speaking = {"send_messages", "send_messages_in_threads"}
    assert names == {"read_messages", "add_reactions", "read_message_history", *speaking}
    assert {name for name, _ in fakes[0].calls} == {"getMe", "getWebhookInfo"}
    assert not fakes[1].gateway.sessions


async def test_what_would_hamper_the_bot_is_noted_with_its_cure(tmp_path, fakes):
    fakes[0].hears_everything = fakes[1].gateway.content_allowed = False
    fakes[0].webhook_url = "http://127.0.0.1/old"
    found = await report(tmp_path, fakes, ["some/model"], DYNO="web.1")
    for cure in ("/setprivacy", "Message Content", "webhook is set", "some/model", "DATABASE_URL"):
        assert cure in found[None]
    assert not found[False]


@pytest.mark.parametrize(
    ("variables", "complaint"),
    [
        ({"TELEGRAM_TOKEN": "1:hunter2"}, "rejected TELEGRAM_TOKEN"),
        ({"DISCORD_TOKEN": "hunter2"}, "rejected DISCORD_TOKEN"),
        ({"TELEGRAM_TOKEN": "", "DISCORD_TOKEN": ""}, "Set TELEGRAM_TOKEN or DISCORD_TOKEN"),
        ({"NAVVU_DEFAULTS__EMOJI": "😂"}, "Telegram has no 😂 reaction"),
        ({"NAVVU_TELEGRAM__WEBHOOK_URL": "http://127.0.0.1/hook"}, "needs TELEGRAM_WEBHOOK_SECRET"),
        ({"NAVVU_TELEGRAM__API_URL": "http://127.0.0.1:{closed}"}, "Telegram cannot be reached"),
        ({"NAVVU_DISCORD__API_URL": "http://127.0.0.1:{closed}"}, "Discord cannot be reached"),
        ({"DATABASE_URL": "postgres://me:hunter2@127.0.0.1:{closed}/db"}, "Check DATABASE_URL"),
    ],
)
async def test_what_would_stop_the_bot_fails(tmp_path, fakes, variables, complaint):
    variables = {name: value.format(closed=free_port()) for name, value in variables.items()}
    found = await report(tmp_path, fakes, **variables)
    assert complaint in found[False]
    assert "hunter2" not in found[False]
