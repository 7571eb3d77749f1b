"""Answers members who speak to the bot in plain words, and nobody else."""

import re
from dataclasses import dataclass, replace

from core.events import Message, Post, Request
from core.feature import Call, Command, Declined, Feature
from core.replies import Action, Reply, notice
from core.wording import Wording
from core.workers import Workers
from models.languages.requests import LONGEST_REQUEST, Wish, after_name, wish_in
from models.safety import has_grave_words

_REQUESTS = ("joke", "pun", "game", "help", "funniest")
_SMALL_TALK = ("start", "thanks")
_WORDS_IN_STATEMENT = 2
_CLAUSE_END = re.compile(r"[,.!?;\n]\s+")


@dataclass
class Addressed(Feature):
    workers: Workers

    def request_in(self, message: Message) -> Request | None:
        post, quoted = message.post, message.replied_to
        if not message.path or not post.text or post.by_bot or post.is_forward:
            return None
        text, is_mentioned, is_called = _without_handle(post.text, message.path.handles)
        is_called = is_called or not message.place.is_group
        named, whole = after_name(text), text
        if not (is_called or is_mentioned or named or (quoted and quoted.is_own)):
            return None

        text = named or text
        if quoted and (action := _another(quoted)) and wish_in(text, ("again",)):
            return message.as_request(action.command, action.argument, action.locale)
        wish = _wish_of_caller(text) if is_called else wish_in(text, _REQUESTS)
        if wish and (is_called or not wish.is_remark):
            request = message.as_request(wish.kind, wish.topic, wish.locale)
            about = quoted if wish.is_about_quoted else None
            return replace(request, replied_to=about, is_banter=_says_more(whole))
        if is_called:
            return replace(message.as_request("puzzled", text), is_banter=True)
        return None

    async def puzzled(self, call: Call) -> Reply | None:
        if not await self.workers.commands.run(has_grave_words, call.text):
            raise Declined("not_understood")
        return None if call.request.place.is_group else notice(call.say("too_serious"))

    async def thanks(self, call: Call) -> Reply:
        return notice(call.say("welcome"))

    commands = (
        Command("puzzled", puzzled, button_only=True),
        Command("thanks", thanks, button_only=True),
    )


def _without_handle(text: str, handles: tuple[str, ...]) -> tuple[str, bool, bool]:
    """The rest of the text; whether it mentions the bot; and whether it opens by doing so."""
    if "@" not in text or not handles:
        return text, False, False
    handle = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, handles))})(?!\w)", re.IGNORECASE)
    rest, count = handle.subn(" ", text)
    return rest, count > 0, bool(handle.match(text))


def _wish_of_caller(text: str) -> Wish | None:
    """Somebody who is surely speaking to the bot may say other things too."""
    clauses = _CLAUSE_END.split(text) if len(text) <= LONGEST_REQUEST else []
    wishes = [wish_in(each, _REQUESTS) for each in (text, *clauses)]
    return next(filter(None, wishes), None) or wish_in(text, _SMALL_TALK)


def _says_more(text: str) -> bool:
    """Whether a request comes with a statement. That may be bad news, so the room must hear it."""
    clauses = [after_name(each) or each for each in _CLAUSE_END.split(text)]
    return len(clauses) > 1 and any(
        len(each.split()) >= _WORDS_IN_STATEMENT and not wish_in(each, _REQUESTS)
        for each in clauses
    )


def _another(post: Post) -> Action | None:
    """The joke's own button says how to get another, so that no topic need be remembered."""
    for button in post.buttons:
        if button.label == Wording(button.action.locale)("another"):
            return button.action
    return None
