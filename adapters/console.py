"""A group chat in a terminal, where one person plays every member."""

import re
import time
from dataclasses import replace

from rich.console import Console
from rich.text import Text

from core import events
from core.bot import Bot
from core.replies import Action, Bold, Button, Delivery, Form, Link, Member, Part, Reply, Spoiler
from models.text.words import visible

ADMIN = "you"
GUIDE = f"""\
This is a pretend group, and {ADMIN} are its admin. Nothing is saved.
  asha: hello   speak as somebody else     !1      press a button
  ^3 /funny     reply to message 3         +3 👎   react to 3 (🤣 by default)
  /help         list the commands          /quit   leave (or Ctrl-D)"""

_PLACE = events.Place("console:group")
_LINE = re.compile(
    r"(?:(?P<speaker>[^\s:/^!+]{1,20}):\s+)?"
    r"(?:!(?P<press>[0-9]{1,6})|\+(?P<laugh>[0-9]{1,6})(?:\s+(?P<emoji>[^\x00-\x7f]+))?"
    r"|(?:\^(?P<reply>[0-9]{1,6})\s+)?(?P<text>.*))",
    re.DOTALL,
)
_COMMAND = re.compile(r"/(\w+)(.*)", re.DOTALL)


class ConsoleChat:
    def __init__(self, bot: Bot, console: Console) -> None:
        self._bot = bot
        self._console = console
        self._posts: dict[str, events.Post] = {}
        self._buttons: list[Button] = []
        self._forms: dict[str, Form] = {}
        self._events = 0
        bot.outlets.add(lambda _: _Responder(self, ADMIN))

    @property
    def prompt(self) -> str:
        return f"{len(self._posts) + 1}> "

    async def open(self) -> None:
        self._console.print(GUIDE, style="dim", markup=False)
        await self._bot.submit(events.Joined("joined", _PLACE, _Responder(self, ADMIN)))

    async def enter(self, line: str) -> None:
        """Act on one typed line, and wait for everything that comes of it."""
        typed = _LINE.fullmatch(line.strip())
        assert typed  # The last branch matches anything.
        speaker = (typed["speaker"] or ADMIN).casefold()
        target = typed["laugh"] or typed["reply"]
        if target and target not in self._posts:
            self._hint(f"There is no message {target}.")
        elif typed["press"]:
            self._press(speaker, int(typed["press"]))
        elif typed["laugh"]:
            emoji = typed["emoji"] or "🤣"
            self._bot.submit(events.Reaction(_PLACE, target, _name(speaker), emoji, True, self))
        elif typed["text"] and (form := self._forms.pop(speaker, None)):
            answer = f"{form.action.argument} {typed['text']}"
            self._act(speaker, replace(form.action, argument=answer))
        elif typed["text"]:
            await self._speak(speaker, typed["text"], self._posts.get(target))
        self._bot.tick()
        await self._bot.settle()

    def show(self, reply: Reply) -> str:
        text = Text.assemble(*map(_styled, reply.parts))
        post = self._add_post("navvu", text.plain, by_bot=True)
        buttons = tuple(button for row in reply.buttons for button in row)
        self._posts[post.id] = replace(post, is_own=True, buttons=buttons)
        self._console.print(Text.assemble((f"{len(self._posts)}  navvu: ", "bold cyan"), text))
        if reply.buttons:
            self._buttons = list(buttons)
        for row in reply.buttons:
            labels = (f"[!{self._buttons.index(button) + 1} {button.label}]" for button in row)
            self._hint(" ".join(labels))
        return str(len(self._posts))

    def ask(self, speaker: str, form: Form) -> None:
        self._forms[speaker] = form
        self._hint(f"{form.question} The next line from {speaker} is the answer, in private.")

    def show_again(self, message: str) -> None:
        post = self._posts[message]
        self._hint(f"↪ {message}  {_styled(Member(post.author or ''))[0]}: {visible(post.text)}")

    async def add(self, message: str, emoji: str) -> bool:
        self._console.print(Text(f"   {emoji} navvu reacted to {message}", "yellow"))
        return True

    async def remove(self, message: str, emoji: str) -> None:
        self._console.print(Text(f"   navvu took back its {emoji} on {message}", "yellow"))

    async def _speak(self, speaker: str, text: str, replied_to: events.Post | None) -> None:
        post = self._add_post(speaker, text)
        if typed := _COMMAND.match(text):
            request = replace(self._request(speaker, typed[1], typed[2]), replied_to=replied_to)
            await self._bot.submit(request)
            if self._posts[str(len(self._posts))] is post:
                self._hint("No answer. /help lists the commands.")
        else:
            path = events.ReplyPath(
                f"said:{post.id}", ("@navvu",), lambda: _Responder(self, speaker)
            )
            said = events.Message(_PLACE, post, time.time(), self, replied_to, path)
            self._bot.submit(replace(said, sender=_person(speaker)))

    def _press(self, speaker: str, number: int) -> None:
        if not 1 <= number <= len(self._buttons):
            self._hint(f"There is no button {number}.")
            return
        self._act(speaker, self._buttons[number - 1].action)

    def _act(self, speaker: str, action: Action) -> None:
        request = self._request(speaker, action.command, action.argument)
        self._bot.submit(replace(request, button_locale=action.locale))

    def _request(self, speaker: str, command: str, argument: str) -> events.Request:
        self._events += 1
        responder = _Responder(self, speaker)
        return events.Request(
            str(self._events),
            _PLACE,
            _name(speaker),
            command,
            argument,
            None,
            responder,
            sender=_person(speaker),
        )

    def _add_post(self, speaker: str, text: str, by_bot: bool = False) -> events.Post:
        post = events.Post(str(len(self._posts) + 1), _name(speaker), text, by_bot)
        self._posts[post.id] = post
        return post

    def _hint(self, text: str) -> None:
        self._console.print(Text(f"   {text}", "dim"))


class _Responder:
    def __init__(self, chat: ConsoleChat, speaker: str) -> None:
        self._chat = chat
        self._speaker = speaker

    async def send(self, reply: Reply) -> str | None:
        if reply.form:
            self._chat.ask(self._speaker, reply.form)
            return None
        return None if reply.delivery is Delivery.PRIVATE_OR_DROP else self._chat.show(reply)

    async def forward(self, channel: str, message: str) -> None:
        self._chat.show_again(message)

    def is_public(self, reply: Reply) -> bool:
        return reply.delivery is not Delivery.PRIVATE_OR_DROP

    def mentioned(self, text: str) -> None:
        return None

    def owner(self) -> None:
        return None

    async def working(self) -> None:
        pass

    async def is_admin(self) -> bool:
        return self._speaker == ADMIN

    async def usable_emoji(self, emoji: str) -> str | None:
        return emoji if 0 < len(emoji) <= 2 and not emoji.isascii() else None

    async def obstacle(self) -> None:
        return None

    def can_show(self, source: events.Place) -> bool:
        return True


def _name(speaker: str) -> str:
    return f"console:{speaker}"


def _person(speaker: str) -> events.Person:
    name = "Admin" if speaker == ADMIN else visible(speaker).title()
    return events.Person(_name(speaker), name, speaker)


def _styled(part: Part) -> tuple[str, str]:
    match part:
        case Bold(text):
            return text, "bold"
        case Spoiler(text):
            return f"({text})", "dim"
        case Member(user):
            return visible(user.partition(":")[2]), ""
        case Link(text, _, message):
            return f"{text} {message}", "underline"
    return part, ""
