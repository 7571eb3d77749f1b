"""A member's own choices: /optout, /optin and /privacy."""

from collections.abc import Callable
from dataclasses import dataclass

from core.feature import Call, Command, Feature
from core.features.guide import contact
from core.people import People, marks
from core.policy import Policy
from core.ports import MemberStore
from core.replies import Delivery, Reply, notice
from core.room import KEPT_SECONDS, TURNS_KEPT


@dataclass
class Members(Feature):
    store: MemberStore
    people: People
    policy: Policy
    forget: Callable[[str], None]
    """Clears a member from everything in memory."""

    async def opt_out(self, call: Call) -> Reply:
        chat, sender = call.request.place.chat, call.request.sender
        # Read before `forget`: an opt-out holds in every chat where the member is known.
        known = [*self.people.sightings(call.member()), *([(chat, sender)] if sender else [])]
        await self.store.opt_out(call.member(), {mark for each in known for mark in marks(*each)})
        self.forget(call.member())
        return notice(call.say("opted_out"))

    async def opt_in(self, call: Call) -> Reply:
        place = call.request.place
        await self.store.opt_in(call.member(), place)
        return notice(call.say("opted_in" if place.is_group else "opted_in_private"))

    async def privacy(self, call: Call) -> Reply:
        if call.text.casefold() == "delete":
            await self.store.forget_member(call.member())
            self.forget(call.member())
            return notice(call.say("deleted"))
        statement = call.say(
            "privacy",
            turns=TURNS_KEPT,
            minutes=KEPT_SECONDS // 60,
            days=f"{self.policy.grace_days:g}",
        )
        delete = call.button(call.say("delete_my_data"), "privacy", "delete")
        text = "\n\n".join([statement, *contact(call, self.policy)])
        return Reply((text,), ((delete,),), Delivery.PRIVATE)

    commands = (
        Command("optout", opt_out, changes_state=True, withdraws=True, private=True, is_minor=True),
        Command("optin", opt_in, changes_state=True, private=True, is_minor=True),
        Command(
            "privacy",
            privacy,
            "action",
            ("delete",),
            changes_state=True,
            withdraws=True,
            private=True,
        ),
    )
