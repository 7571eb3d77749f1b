"""The admins' commands: /tagging, /language and /settings."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from math import ceil
from typing import get_args

from core.chats import Chats
from core.consent import count_me_in, why_unread
from core.feature import Call, Command, Declined, Feature
from core.features.guide import hindrances, tagging_status
from core.features.panel import panel
from core.memory import Clock
from core.policy import LANGUAGES, MAX_COOLDOWN_SECONDS, ChatSettings, Overrides, Policy
from core.ports import TaggingStore
from core.replies import Reply
from core.tagging import Tagger
from core.wording import Wording
from models.languages import LOCALES
from models.results import Sensitivity
from models.text.words import words as split_words

SENSITIVITIES: tuple[str, ...] = get_args(Sensitivity)
# These keep the whole list inside one Discord message.
MAX_BLOCKED_WORDS = 40
MAX_BLOCKED_WORD_LENGTH = 24

_LANGUAGE_NAMES = {
    name.casefold(): code
    for code, locale in LOCALES.items()
    for name in (code, locale.name, *locale.aliases)
}
_RESUME = "resume"
_UNIT_SECONDS = {"": 1, "s": 1, "m": 60, "h": 3600}
_MAX_EMOJI_LENGTH = 64

Change = Callable[[ChatSettings], Overrides]


@dataclass
class Settings(Feature):
    store: TaggingStore
    chats: Chats
    tagger: Tagger
    policy: Policy
    clock: Clock

    async def tagging(self, call: Call) -> Reply:
        call.require_group()
        place = call.request.place
        if call.text:
            await call.require_admin()
            if call.text.casefold() == _RESUME:
                await self.tagger.end_pause(place)
            else:
                call = await self._apply(call, "tagging", call.text)
        lines = [tagging_status(call.settings, call.say)]
        if not call.settings.tagging:
            return Reply((lines[0],))
        lines += await hindrances(call.settings, call.say, call.request.responder)
        seconds = (await self.store.pauses([place])).get(place, 0) - self.clock()
        if not call.text and (reason := await why_unread(call, self.store)):
            lines.append(reason)
        buttons = count_me_in(call.settings, call.say)
        if seconds > 0:
            lines.append(call.say("paused", minutes=ceil(seconds / 60)))
            buttons += (call.button(call.say("resume"), "tagging", _RESUME),)
        return Reply(("\n\n".join(lines),), (buttons,) if buttons else ())

    async def language(self, call: Call) -> Reply:
        if call.text:
            await call.require_admin()
            call = await self._apply(call, "language", call.text)
        return Reply((call.say("speaking" if call.settings.locale else "speaking_auto"),))

    async def settings(self, call: Call) -> Reply:
        if not call.text and call.request.place.is_group:
            return await panel(call, may_change=await call.request.responder.is_admin())
        if call.text:
            await call.require_admin()
            name, _, value = " ".join(call.text.split()).partition(" ")
            call = await self._apply(call, name.casefold(), value)
        return await panel(call)

    async def _apply(self, call: Call, name: str, value: str) -> Call:
        """Store a change, and go on under the new settings."""
        place = call.request.place
        if name == "consent" and self.policy.forces_consent(place.chat) and place.is_group:
            raise Declined("consent_forced")
        now = await self.chats.change(place, await _change(call, name, value))
        return replace(call, settings=now, say=Wording(now.locale) if now.locale else call.say)

    commands = (
        Command(
            "tagging",
            tagging,
            "level",
            ("on", "off", *SENSITIVITIES, _RESUME),
            changes_state=True,
            groups_only=True,
            is_minor=True,
        ),
        Command("language", language, "language", LANGUAGES, changes_state=True, is_minor=True),
        Command("settings", settings, "change", changes_state=True, private=True, is_minor=True),
    )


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
    words = [" ".join(found) for found in map(split_words, value.split(",")) if found]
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
