"""What only Discord has, or gets wrong."""

import aiohttp
import discord
import pytest

from tests.platforms import discord_payloads as payloads
from tests.platforms.fake_discord import AUTOCOMPLETE
from tests.platforms.loopback import (
    ADMIN,
    ASHA,
    ELSEWHERE,
    HERE,
    OTHER_BOT,
    RAVI,
    SIDE,
    Fault,
    Room,
    free_port,
    until,
)
from tests.platforms.world import World

STAFF, NSFW, THREAD, HIDEOUT = (Room(1, name) for name in ("staff", "nsfw", "thread", "hideout"))


@pytest.fixture
def platform():
    return "discord"


async def test_commands_are_synced_only_when_they_change(world):
    fake = world.fake
    declared = {command["name"]: command for command in fake.commands}
    assert declared["joke"]["integration_types"] == [0, 1]
    assert declared["joke"]["contexts"] == [0, 1, 2]
    assert declared["tagging"]["contexts"] == [0]
    await world.restart()
    assert len(fake.called("sync")) == 1
    declared["joke"]["options"][0]["name"] = "subject"
    await world.restart()
    assert len(fake.called("sync")) == 2


async def test_slow_replies_are_deferred(world):
    fake, models = world.fake, world.models
    joke = await world.command("/joke tea")
    fake.deferred.clear()
    models.hold("joke")
    models.hold("pun")
    fake.command("/pun bark", ASHA, ELSEWHERE)
    fake.command("/joke exam", ASHA)
    fake.press(joke, joke.buttons["Another"], RAVI)
    await fake.delivered()
    await until(lambda: len(fake.deferred) == 3)
    models.release()
    await world.settle()
    assert [shown.private for shown in fake.shown] == [False] * 4


async def test_autocomplete_suggests_topics(world):
    world.fake.command("/joke ex", ASHA, kind=AUTOCOMPLETE)
    await world.settle()
    assert await until(lambda: world.fake.suggestions) == ["exam"]


async def test_a_user_install_uses_the_members_settings_and_not_the_servers(world):
    guest = {"authorizing_integration_owners": {"1": str(ASHA)}, "guild_id": "777"}
    assert "my tea" in (await world.command("/joke tea", **guest)).text
    assert "only in a group" in (await world.command("/tagging on", by=ADMIN, **guest)).text
    assert await world.server.store.groups() == {}


async def test_without_the_content_intent_commands_and_the_menu_still_work(world):
    world.fake.gateway.content_allowed = False
    await world.restart()
    assert "Message Content intent" in (await world.admin("/tagging on")).text
    said = await world.say("so funny", by=RAVI)
    assert not said.reactions
    assert "I'd laugh" in (await world.command("/funny", reply_to=said)).text


async def test_no_reaction_is_tried_without_the_permission(world):
    world.fake.gateway.permissions &= ~discord.Permissions(add_reactions=True).value
    await world.restart()
    assert "Add Reactions" in (await world.admin("/tagging on")).text
    await world.say("so funny")
    assert not world.fake.called("add_reaction")


async def test_a_servers_own_emoji_can_be_the_tag(tagging):
    for wrong in ("lol", "<:foreign:999000000000000999>", "😂😂", "→"):
        assert "can't react" in (await tagging.admin(f"/settings emoji {wrong}")).text
    await tagging.admin("/settings emoji <:kek:555000000000000555>")
    assert (await tagging.say("so funny")).reactions[0].endswith("kek:555000000000000555")


async def test_skipping_a_channel_skips_its_threads(tagging):
    assert await tagging.is_tagged(room=THREAD)
    await tagging.admin("/settings skip", room=SIDE)
    assert not await tagging.is_tagged(room=THREAD)
    assert await tagging.is_tagged(room=HERE)


async def test_funniest_shows_only_what_its_audience_may_see(tagging):
    rooms = (THREAD, STAFF, NSFW, HIDEOUT)
    links = {tagging.fake.link_to(await tagging.say(tagging.new_joke(), room=r)): r for r in rooms}
    for here in (HERE, STAFF, NSFW, HIDEOUT):
        board = await tagging.command("/funniest", room=here)
        listed = {links[address] for style, address in board.styled if style == "link"}
        assert listed == {THREAD, here} - {HERE}
        assert board.text.endswith(f"1. Asha · {len(listed)} 🤣")


async def test_deletions_leave_the_board_and_the_context(tagging):
    fake = tagging.fake
    await tagging.outcome(fake.delete, await tagging.say("funny then regretted"))
    plain = await tagging.say("plain")
    assert tagging.models.heard[-1] == ("plain",)
    await tagging.laugh(plain, RAVI)
    cleared = payloads.location(HERE) | {"message_id": str(plain.id)}
    await tagging.outcome(fake.push, HERE, "MESSAGE_REACTION_REMOVE_ALL", cleared)
    await tagging.say("so funny", room=THREAD)
    await tagging.outcome(fake.push, THREAD, "THREAD_DELETE", payloads.channel(1, "thread"))
    assert "No laughs" in (await tagging.command("/funniest")).text


async def test_a_resumed_session_catches_up_without_repeats(tagging):
    fake = tagging.fake
    before = await tagging.say("so funny")
    await fake.gateway.live[0].socket.close(code=4000)
    missed = fake.say("funny while away", RAVI)
    await tagging.settle()
    assert fake.gateway.resumes == 1
    assert (before.reactions, missed.reactions) == (["🤣"], ["🤣"])
    assert len(fake.called("sync")) == len(fake.gateway.sessions) == 1


async def test_shard_processes_split_the_guilds_and_notice_removals_while_away(world):
    fake = world.fake
    for room in (HERE, ELSEWHERE):
        await world.admin("/tagging on", room=room)
    await world.restart(NAVVU_DISCORD__SHARD_COUNT="2", NAVVU_DISCORD__SHARD_IDS="[0]")
    await world.connected()
    fake.gateway.groups.remove(2)
    assert await world.server.store.groups() == {fake.chat_name(r): True for r in (HERE, ELSEWHERE)}

    second = World(fake, world.models, world.folder)
    await second.start(NAVVU_DISCORD__SHARD_COUNT="2", NAVVU_DISCORD__SHARD_IDS="[1]")
    try:
        await second.connected()
        assert (await world.say("so funny")).reactions == ["🤣"]
        groups = await world.server.store.groups()
        assert groups == {fake.chat_name(HERE): True, fake.chat_name(ELSEWHERE): False}
    finally:
        await second.stop()


async def test_user_installs_are_declared_only_where_the_application_allows_them(world):
    world.fake.user_installs, world.fake.commands = False, []
    await world.restart()
    assert {tuple(each["integration_types"]) for each in world.fake.commands} == {(0,)}
    assert "my tea" in (await world.command("/joke tea")).text


async def test_a_failed_sync_is_explained_shown_in_healthz_and_retried(world, caplog):
    fake, port = world.fake, free_port()

    async def health():
        async with aiohttp.request("GET", f"http://127.0.0.1:{port}/healthz") as response:
            return response.status, await response.text()

    fake.commands = []
    fake.faults["sync"] += [Fault(403, {"code": 50001, "message": "Missing Access"})] * 1000
    await world.restart(NAVVU_HTTP__PORT=str(port))
    await world.connected()
    status, details = await health()
    assert status == 503
    assert all("50001: Missing Access" in text for text in (details, caplog.text))
    fake.faults["sync"].clear()
    await until(lambda: not world.server.platforms[0].problem)
    assert (await health())[0] == 200
    assert "my tea" in (await world.command("/joke tea")).text


async def test_bots_and_webhooks_are_not_among_the_funniest(tagging):
    for text in ("", "so funny"):
        for said in (tagging.fake.relay(text), await tagging.say(text, by=OTHER_BOT)):
            await tagging.laugh(said, RAVI)
    assert "No laughs" in (await tagging.command("/funniest")).text


@pytest.mark.parametrize(
    ("chosen", "kept", "removed"),
    [
        ("👏", ("👏🏽", False), ("👏🏿", False)),
        ("🤣", ("🤣", False), ("🤣", True)),
        ("🤣", ("🤣", True), ("🤣", False)),
        (":kek:", ("<:lul:555000000000000555>", False), ("😂", False)),
    ],
)
async def test_a_laugh_counts_for_as_long_as_it_stands(tagging, chosen, kept, removed):
    await tagging.admin(f"/settings emoji {chosen}")
    said = await tagging.say("deadpan")

    async def react(emoji, burst, added):
        await tagging.outcome(tagging.fake.react, said, emoji, RAVI, added, burst)
        return (await tagging.command("/funniest")).text

    await react(*kept, True)
    await react(*removed, True)
    assert "Asha · 1" in await react(*removed, False)
    assert "No laughs" in await react(kept[0].replace("lul", "renamed"), kept[1], False)


async def test_clearing_an_emoji_clears_its_super_reactions(tagging):
    fake, said = tagging.fake, await tagging.say("deadpan")
    await tagging.outcome(fake.react, said, "🤣", RAVI, burst=True)
    cleared = payloads.location(HERE) | {"message_id": str(said.id), "emoji": {"name": "🤣"}}
    await tagging.outcome(fake.push, HERE, "MESSAGE_REACTION_REMOVE_EMOJI", cleared)
    assert "No laughs" in (await tagging.command("/funniest")).text


async def test_a_renamed_emoji_is_still_the_chats_own(tagging):
    await tagging.admin("/settings emoji :kek:")
    renamed = [each | {"name": "lul"} for each in payloads.guild(1, 0)["emojis"]]
    update = payloads.location(HERE) | {"emojis": renamed}
    await tagging.outcome(tagging.fake.push, HERE, "GUILD_EMOJIS_UPDATE", update)
    assert "doesn't allow" not in (await tagging.command("/tagging")).text
