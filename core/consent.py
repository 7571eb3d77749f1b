"""What the bot says about consent, and the button that gives it."""

from core.feature import Call
from core.policy import ChatSettings
from core.ports import ConsentRecords
from core.replies import Action, Button
from core.wording import Wording


def count_me_in(settings: ChatSettings, say: Wording) -> tuple[Button, ...]:
    """The button, where members need it."""
    return (Button(say("count_me_in"), Action(say.locale, "optin")),) if settings.consent else ()


async def why_unread(call: Call, store: ConsentRecords) -> str | None:
    """Why tagging passes over the requester's messages, if it is for want of their consent."""
    place, user = call.request.place, call.request.user
    if not call.settings.tagging or not user:
        return None
    if (await store.consents([user])).allow(user, place.chat, call.settings):
        return None
    return call.say("you_are_not_in" if call.settings.consent else "you_opted_out")
