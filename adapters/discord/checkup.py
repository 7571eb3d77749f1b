"""What `navvu doctor` asks Discord. It changes nothing, and opens no gateway session."""

import discord

from adapters.discord.api import (
    PERMISSIONS,
    TO_SPEAK,
    DiscordOptions,
    check_emoji,
    log_in,
    may_read_messages,
)
from adapters.platform import Finding, PlatformError, Unreachable


async def check_discord(options: DiscordOptions, emoji: str) -> list[Finding]:
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        try:
            check_emoji(emoji)
            await log_in(client, options)
        except (PlatformError, Unreachable) as error:
            return [Finding(False, str(error))]
        least = PERMISSIONS | TO_SPEAK
        invite = discord.utils.oauth_url(client.application_id or 0, permissions=least)
        findings = [
            Finding(True, f"Discord knows the bot as {client.user}."),
            Finding(True, f"Invite it to a server: {invite}"),
        ]
        if not may_read_messages(client):
            advice = "Tagging needs the Message Content intent: enable it on the Developer Portal's"
            findings.append(Finding(None, f"{advice} Bot page."))
        return findings
