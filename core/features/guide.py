"""How the bot explains itself: /start, /help and its introduction to a group."""

from collections.abc import Sequence
from dataclasses import dataclass

from core.consent import count_me_in
from core.events import Place, Responder
from core.feature import Call, Command, Feature
from core.policy import ChatSettings, Policy
from core.replies import Action, Button, Delivery, Reply
from core.wording import Wording


@dataclass
class Guide(Feature):
    menu: Sequence[Command]
    policy: Policy

    async def help(self, call: Call) -> Reply:
        say, is_group = call.say, call.request.place.is_group
        menu = [command for command in self.menu if is_group or not command.groups_only]
        lines = [f"/{each.name}: {each.about(say)}" for each in menu if not each.is_minor]
        others = " ".join(f"/{each.name}" for each in menu if each.is_minor)
        lines.append(say("help_also", commands=others))
        paragraphs = ["\n".join(lines), say("help_footer"), say("help_buttons")]
        if is_group:
            paragraphs.append(say("help_no_reaction"))
        paragraphs += contact(call, self.policy)
        return Reply(("\n\n".join(paragraphs),), delivery=Delivery.PRIVATE)

    async def start(self, call: Call) -> Reply:
        request = call.request
        return await introduction(request.place, call.settings, call.say, request.responder)

    commands = (
        Command("help", help, private=True, is_minor=True),
        Command("start", start, is_minor=True),
    )


def contact(call: Call, policy: Policy) -> list[str]:
    """How to report a problem, if there is anybody to name."""
    operator = policy.contact or call.request.responder.owner()
    return [call.say("contact", contact=operator)] if operator else []


async def introduction(
    place: Place, settings: ChatSettings, say: Wording, responder: Responder
) -> Reply:
    lines = [say("hello")]
    buttons = [Button(say("tell_a_joke"), Action(say.locale, "joke"))]
    if not place.is_group:
        lines.append(say("hello_private"))
    elif settings.tagging:
        lines.append(tagging_status(settings, say))
        buttons[:0] = count_me_in(settings, say)
    else:
        lines.append(say("hello_group", emoji=settings.emoji))
        buttons.insert(0, Button(say("turn_on_tagging"), Action(say.locale, "tagging", "on")))
    if place.is_group:
        lines += await hindrances(settings, say, responder)
    return Reply(("\n\n".join(lines),), (tuple(buttons),))


def tagging_status(settings: ChatSettings, say: Wording) -> str:
    if not settings.tagging:
        return say("tagging_off")
    status = say("tagging_on", emoji=settings.emoji, sensitivity=say(settings.sensitivity))
    return f"{status} {say('consent_needed' if settings.consent else 'opt_out_hint')}"


async def hindrances(settings: ChatSettings, say: Wording, responder: Responder) -> list[str]:
    """Whatever would keep tagging from working in this chat, with its cure."""
    found = []
    if obstacle := await responder.obstacle():
        found.append(say(obstacle))
    if not await responder.usable_emoji(settings.emoji):
        found.append(say("emoji_refused_here", emoji=settings.emoji))
    return found
