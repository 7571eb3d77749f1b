"""The admins' commands: /tagging, /language and /settings."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import get_args

from core.commands.call import Call, Declined
from core.commands.guide import hindrances, tagging_status
from core.commands.panel import panel
from core.policy import MAX_COOLDOWN_SECONDS, ChatLanguage, ChatSettings, Overrides
from core.replies import Reply
from core.text import plain_words
from core.wording import Wording
from models.results import Sensitivity

SENSITIVITIES: tuple[str, ...] = get_args(Sensitivity)
LANGUAGES: tuple[str, ...] = get_args(ChatLanguage)
# These keep the whole list inside one Discord message.
MAX_BLOCKED_WORDS = 40
MAX_BLOCKED_WORD_LENGTH = 24

_LANGUAGE_NAMES = {"english": "en", "telugu": "te", "తెలుగు": "te"}
_UNIT_SECONDS = {"": 1, "s": 1, "m": 60, "h": 3600}
_MAX_EMOJI_LENGTH = 64

Change = Callable[[ChatSettings], Overrides]


async def tagging(call: Call) -> Reply:
    call.require_group()
    if call.text:
        await call.require_admin()
        call = await _apply(call, await _change(call, "tagging", call.text))
    lines = [tagging_status(call.settings, call.say)]
    if call.settings.tagging:
        lines += await hindrances(call.settings, call.say, call.request.responder)
    return Reply(("\n\n".join(lines),))


async def language(call: Call) -> Reply:
    if call.text:
        await call.require_admin()
        call = await _apply(call, await _change(call, "language", call.text))
    return Reply((call.say(f"speaking_{call.settings.language}"),))


async def settings(call: Call) -> Reply:
    await call.require_admin()
    if call.text:
        name, _, value = " ".join(call.text.split()).partition(" ")
        call = await _apply(call, await _change(call, name.casefold(), value))
    return await panel(call)


async def _apply(call: Call, change: Change) -> Call:
    """Store a change, and go on under the new settings."""
    policy = call.services.policy
    overrides = await call.services.store.change_settings(
        call.request.place, lambda current: change(policy.settings(current))
    )
    now = policy.settings(overrides)
    say = call.say if now.language == "auto" else Wording(now.language)
    return replace(call, settings=now, say=say)


async def _change(call: Call, name: str, value: str) -> Change:
    if name in ("block", "unblock"):
        return _word_change(name, value)
    if name in ("skip", "unskip"):
        call.require_group()
        return _channel_change(name, value, call.request.place.channel)
    fields = await _fields(call, name, value)
    return lambda _: fields


async def _fields(call: Call, name: str, value: str) -> Overrides:
    word = value.casefold()
    if name == "language":
        return {"language": _one_of(_LANGUAGE_NAMES.get(word, word), LANGUAGES)}
    if name not in ("tagging", "sensitivity", "emoji", "cooldown", "consent"):
        raise Declined("settings_usage")
    call.require_group()
    match name:
        case "tagging" if word in SENSITIVITIES:
            return {"tagging": True, "sensitivity": word}
        case "tagging":
            return {"tagging": _one_of(word, ("on", "off", *SENSITIVITIES)) == "on"}
        case "sensitivity":
            return {"sensitivity": _one_of(word, SENSITIVITIES)}
        case "cooldown":
            return {"cooldown_seconds": _seconds(word)}
        case "consent" if call.services.policy.force_consent:
            raise Declined("consent_forced")
        case "consent":
            return {"consent": _one_of(word, ("on", "off")) == "on"}
    responder = call.request.responder
    if len(value) > _MAX_EMOJI_LENGTH or not (emoji := await responder.usable_emoji(value)):
        raise Declined("emoji_refused")
    return {"emoji": emoji}


def _one_of(word: str, choices: tuple[str, ...]) -> str:
    if word not in choices:
        raise Declined("choose_from", choices=", ".join(choices))
    return word


def _seconds(text: str) -> int:
    duration = re.fullmatch(r"([0-9]{1,6}) ?(|s|sec|seconds?|m|min|minutes?|h|hours?)", text)
    seconds = duration and int(duration[1]) * _UNIT_SECONDS[duration[2][:1]]
    if seconds is None or seconds > MAX_COOLDOWN_SECONDS:
        raise Declined("cooldown_usage")
    return seconds


def _word_change(name: str, value: str) -> Change:
    words = [word for word in map(plain_words, value.split(",")) if word]
    if not words:
        raise Declined("settings_usage")

    def unblock(current: ChatSettings) -> Overrides:
        return {"blocked_words": [word for word in current.blocked_words if word not in words]}

    def block(current: ChatSettings) -> Overrides:
        blocked = sorted({*current.blocked_words, *words})
        if len(blocked) > MAX_BLOCKED_WORDS or max(map(len, words)) > MAX_BLOCKED_WORD_LENGTH:
            raise Declined("block_limit", count=MAX_BLOCKED_WORDS, limit=MAX_BLOCKED_WORD_LENGTH)
        return {"blocked_words": blocked}

    return block if name == "block" else unblock


def _channel_change(name: str, value: str, channel: str) -> Change:
    match name, value.casefold():
        case "skip", "" | "here":
            return lambda current: {"skipped": sorted({*current.skipped, channel})}
        case "unskip", "" | "here":
            return lambda current: {"skipped": sorted({*current.skipped} - {channel})}
        case "unskip", "all":
            return lambda _: {"skipped": []}
    raise Declined("settings_usage")
