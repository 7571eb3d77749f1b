"""A member's own choices: /optout, /optin and /privacy."""

from core.commands.call import Call
from core.memory import CONTEXT_SECONDS, CONTEXT_TURNS
from core.replies import Delivery, Reply, notice


async def opt_out(call: Call) -> Reply:
    await call.services.store.opt_out(call.member())
    call.services.forget_member(call.member())
    return notice(call.say("opted_out"))


async def opt_in(call: Call) -> Reply:
    place = call.request.place
    await call.services.store.opt_in(call.member(), place)
    return notice(call.say("opted_in" if place.is_group else "opted_in_private"))


async def privacy(call: Call) -> Reply:
    if call.text.casefold() == "delete":
        await call.services.store.forget_member(call.member())
        call.services.forget_member(call.member())
        return notice(call.say("deleted"))
    statement = call.say(
        "privacy",
        turns=CONTEXT_TURNS,
        minutes=CONTEXT_SECONDS // 60,
        days=f"{call.services.policy.grace_days:g}",
    )
    delete = call.button(call.say("delete_my_data"), "privacy", "delete")
    return Reply((statement,), ((delete,),), Delivery.PRIVATE)
