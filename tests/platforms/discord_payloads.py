"""The guilds, channels and members of the fake Discord, as its API writes them."""

import discord

from tests.platforms.loopback import ADMIN, NAMES, NAVVU, OTHER_BOT

CHANNELS = {"general": 1, "side": 2, "staff": 3, "nsfw": 4, "thread": 5, "hideout": 6}
EVERYONE = discord.Permissions(
    view_channel=True, send_messages=True, add_reactions=True, read_message_history=True
).value
_VIEW = discord.Permissions(view_channel=True).value
_EPOCH = "2026-01-01T00:00:00+00:00"


def guild_id(group):
    return (1000 + group - 1) << 22  # Group 1 is on shard 0 of two, and group 2 on shard 1.


def channel_id(room):
    return guild_id(room.group) + CHANNELS[room.channel] if room.group else 99


def user(user_id):
    names = {"username": NAMES[user_id], "discriminator": "0", "avatar": None}
    return {"id": str(user_id), "bot": user_id in (OTHER_BOT, NAVVU), **names}


def member(user_id):
    rights = EVERYONE | discord.Permissions(manage_guild=user_id == ADMIN).value
    joined = {"roles": [], "joined_at": _EPOCH, "flags": 0}
    return {"user": user(user_id), "permissions": str(rights), **joined}


def channel(group, name):
    """A public thread and a private one (the hideout) hang from the side channel."""
    guild = guild_id(group)
    common = {"id": str(guild + CHANNELS[name]), "name": name, "guild_id": str(guild)}
    if name in ("thread", "hideout"):
        metadata = {"archived": False, "auto_archive_duration": 60, "archive_timestamp": _EPOCH}
        thread = {"parent_id": str(guild + CHANNELS["side"]), "owner_id": str(ADMIN)}
        counts = {"message_count": 0, "member_count": 0, "thread_metadata": metadata}
        return common | thread | counts | {"type": 11 if name == "thread" else 12}
    staff_only = [
        {"id": str(guild), "type": 0, "allow": "0", "deny": str(_VIEW)},
        {"id": str(NAVVU), "type": 1, "allow": str(_VIEW), "deny": "0"},
    ]
    overwrites = {"permission_overwrites": staff_only if name == "staff" else []}
    return common | overwrites | {"type": 0, "position": CHANNELS[name], "nsfw": name == "nsfw"}


def guild(group, permissions):
    everyone = {"id": str(guild_id(group)), "name": "@everyone", "permissions": str(permissions)}
    channels = [channel(group, name) for name in CHANNELS]
    return {
        "id": str(guild_id(group)),
        "name": f"Group {group}",
        "owner_id": str(ADMIN),
        "member_count": len(NAMES),
        "roles": [everyone],
        "members": [member(NAVVU)],
        "emojis": [{"id": "555000000000000555", "name": "kek", "available": True, "roles": []}],
        "channels": [each for each in channels if each["type"] == 0],
        "threads": [each for each in channels if each["type"] != 0],
    }


def message(said):
    empty = {"attachments": [], "embeds": [], "mentions": [], "mention_roles": []}
    flags = {"pinned": False, "tts": False, "mention_everyone": False, "type": 0}
    times = {"timestamp": _EPOCH, "edited_timestamp": None}
    content = {"id": str(said.id), "author": user(said.author), "content": said.text}
    return empty | flags | times | content | location(said.room) | said.fields


def location(room):
    guild = {"guild_id": str(guild_id(room.group))} if room.group else {}
    return {"channel_id": str(channel_id(room)), **guild}


def application(flags, user_installs):
    names = {"id": str(NAVVU), "name": "Navvu", "description": "", "icon": None, "verify_key": ""}
    rules = {"bot_public": True, "bot_require_code_grant": False, "flags": flags}
    installs = {"0": {}, "1": {}} if user_installs else {"0": {}}
    return names | rules | {"owner": user(ADMIN), "integration_types_config": installs}
