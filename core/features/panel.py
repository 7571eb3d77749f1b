"""The /settings message and its buttons."""

from core.consent import count_me_in
from core.feature import Call
from core.policy import AUTO
from core.replies import Bold, Button, Delivery, Part, Reply, Spoiler
from models.languages import LOCALES

_EMOJI = ("🤣", "😁", "😂", "🔥", "👏")
_COOLDOWNS = (0, 30, 120, 600, 3600)
_ROW_BUTTONS = 5  # Discord allows five rows of five.
_TICK = "✓ "


async def panel(call: Call, may_change: bool = True) -> Reply:
    settings, say, place = call.settings, call.say, call.request.place
    languages = {**{code: each.name for code, each in LOCALES.items()}, AUTO: say(AUTO)}
    rows = [_choices(call, "language", settings.language, languages)[:_ROW_BUTTONS]]
    parts: list[Part] = [Bold(say("settings_title")), "\n"]
    if place.is_group:
        if may_change:
            rows = [*await _tagging_rows(call), *rows, _switches(call)]
        else:
            rows = [count_me_in(settings, say)]
        status = say(
            "settings_tagging",
            tagging=say("on" if settings.tagging else "off"),
            sensitivity=say(settings.sensitivity),
            emoji=settings.emoji,
            cooldown=_duration(call, settings.cooldown_seconds),
            consent=say("on" if settings.consent else "off"),
            skipped=len(settings.skipped),
        )
        parts += [status, "\n"]
    blocked = ", ".join(settings.blocked_words)
    parts += [say("settings_general", language=languages[settings.locale or AUTO]), " "]
    parts += [Spoiler(blocked) if blocked else say("none"), "\n\n"]
    usage = "settings_usage" if place.is_group else "settings_usage_private"
    parts.append(say(usage if may_change else "settings_view_only"))
    delivery = Delivery.REPLACE if call.request.pressed and may_change else Delivery.PRIVATE
    return Reply(tuple(parts), tuple(row for row in rows if row), delivery)


async def _tagging_rows(call: Call) -> list[tuple[Button, ...]]:
    settings, responder = call.settings, call.request.responder
    level = settings.sensitivity if settings.tagging else "off"
    emoji = {each: each for each in _EMOJI if await responder.usable_emoji(each)}
    cooldowns = {str(seconds): f"⏱ {_duration(call, seconds)}" for seconds in _COOLDOWNS}
    levels = {"off": call.say("no_tagging"), **_named(call, "low", "normal", "high")}
    return [
        _choices(call, "tagging", level, levels),
        _choices(call, "emoji", settings.emoji, emoji),
        _choices(call, "cooldown", str(settings.cooldown_seconds), cooldowns),
    ]


def _switches(call: Call) -> tuple[Button, ...]:
    consent = call.settings.consent
    skipped = call.request.place.channel in call.settings.skipped
    return (
        _button(call, call.say("consent_mode"), f"consent {'off' if consent else 'on'}", consent),
        _button(call, call.say("skip_here"), "unskip" if skipped else "skip", skipped),
        *count_me_in(call.settings, call.say),
    )


def _named(call: Call, *values: str) -> dict[str, str]:
    return {value: call.say(value) for value in values}


def _choices(call: Call, name: str, current: str, labels: dict[str, str]) -> tuple[Button, ...]:
    return tuple(
        _button(call, label, f"{name} {value}", value == current) for value, label in labels.items()
    )


def _button(call: Call, label: str, change: str, ticked: bool) -> Button:
    return call.button(_TICK + label if ticked else label, "settings", change)


def _duration(call: Call, seconds: int) -> str:
    if seconds and seconds % 60 == 0:
        return call.say("minutes", count=seconds // 60)
    return call.say("seconds", count=seconds)
