"""/game: members and the bot each finish a joke, and the group votes without knowing who."""

import itertools
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import Protocol

from core.chats import Chats
from core.events import Message, Place, Request, Responder
from core.feature import Call, Command, Declined, Feature
from core.features import game_posts as posts
from core.features.game_entries import MAX_ENTRY_LENGTH, vetted_entry
from core.features.jokes import ask_for_jokes, refusal
from core.limits import Locks
from core.memory import Clock, Recent
from core.ports import JokeStore, Models, PauseStore
from core.replies import Bold, Delivery, Form, Reply, notice
from core.rounds import BOT, Round, Stage, unsigned
from core.serving import serve
from core.tasks import Tasks
from core.topic import vetted_topic
from core.workers import Workers
from models.languages import DEFAULT, LOCALES, PACK_OF
from models.results import Answer, Joke, Skip
from models.text.phrases import mentions_any
from models.topics import names_people
from models.topics.frames import liked

_LONGEST_ROUND_SECONDS = 600
_RETRY_SECONDS, _RETRIES = 15, 5
# It names its process and its start, so that any process can tell what became of it.
_ROUND_ID = r"(?P<id>(?P<process>[0-9a-f]{6})(?P<started>[0-9a-f]{8})[0-9a-f]{1,8})"
_MOVE = re.compile(rf"{_ROUND_ID}(?: (?P<detail>.*))?", re.DOTALL)
_LINK_START = "punchline-"
_IN_PROMPT = re.compile(rf"\({_ROUND_ID}\)$")


class GameStore(JokeStore, PauseStore, Protocol):
    async def add_to_score(self, place: Place, people: int, bot: int) -> tuple[int, int]:
        """Returns the chat's new totals of rounds won."""


@dataclass
class Game(Feature):
    models: Models
    store: GameStore
    chats: Chats
    workers: Workers
    tasks: Tasks
    clock: Clock
    random: Random

    def __post_init__(self) -> None:
        self._process, self._serial = f"{self.random.getrandbits(24):06x}", itertools.count()
        self._rounds = Recent(self.clock, _LONGEST_ROUND_SECONDS, 5000)
        self._writers = Recent(self.clock, posts.WRITING_SECONDS, 20_000)
        self._starting = Locks()

    async def game(self, call: Call) -> Reply | None:
        call.require_group()
        async with self._starting[call.request.place.chat]:
            running = (g for g in self._rounds.values() if g.place.chat == call.request.place.chat)
            current = next(running, None)
            if call.text.casefold() == "stop":
                return await self._stop(call, current)
            if current:
                raise Declined("game_running")
            return await self._start(call)

    async def punchline(self, call: Call) -> Reply:
        """The button asks for an entry, and the answer comes back here."""
        writing_for = self._writers.pop(call.member(), None)
        game, text = self._round_of(call, call.text)
        game.require_room_for(call.member())
        if not text:
            game.invited.add(call.member())
            write = call.button(call.say("game_write"), "punchline", game.id)
            form = Form(
                write.action, write.label, game.setup, call.say("game_notice"), MAX_ENTRY_LENGTH
            )
            return Reply((call.say("game_press_again"),), ((write,),), Delivery.PRIVATE, form=form)
        try:
            settings = await self.chats.settings(game.place.chat)
            entry = await vetted_entry(text, game, settings, self.models, self.workers)
            game.enter(call.member(), entry)
        except Declined:
            if writing_for:
                self._writers[call.member()] = writing_for
            raise
        return notice(call.say("game_entered"))

    async def pick(self, call: Call) -> Reply:
        game, number = self._round_of(call, call.text)
        game.vote(call.member(), int(number) if re.fullmatch("[0-9]{1,2}", number) else 0)
        return notice(call.say("game_voted", number=number))

    async def move_on(self, call: Call) -> None:
        game, stage = self._round_of(call, call.text)
        if call.member() != game.starter:
            await call.require_admin(otherwise="game_starter_only")
        if stage != str(game.stage.value):
            raise Declined("stale_button")
        if not await self._end_stage(game, game.stage, call.request.responder):
            raise Declined("slow_down")

    async def stop(self, call: Call) -> Reply:
        return await self._stop(call, self._round_of(call, call.text)[0])

    async def take_over(self, command: str, call: Call) -> Reply | None:
        """Where there are no forms, a link opens a private chat with /start."""
        if command != "start" or not call.text.startswith(_LINK_START):
            return None
        game, _ = self._round_of(call, call.text.removeprefix(_LINK_START))
        game.require_room_for(call.member())
        self._writers[call.member()] = game.id
        asking = f"\n\n{game.say('game_reply_here')} {game.say('game_notice')} ({game.id})"
        return Reply((Bold(game.setup), asking), wants_reply=True)

    def request_in(self, message: Message) -> Request | None:
        post, quoted = message.post, message.replied_to
        if message.place.is_group or post.by_bot or post.is_forward or not post.text:
            return None
        prompt = _IN_PROMPT.search(quoted.text) if quoted and quoted.is_own else None
        if not (round_id := prompt["id"] if prompt else self._writers.get(post.author)):
            return None
        game = self._rounds.get(round_id)
        return message.as_request("punchline", f"{round_id} {post.text}", game and game.say.locale)

    def is_elsewhere(self, request: Request) -> bool:
        move = _MOVE.fullmatch(request.argument.strip().removeprefix(_LINK_START))
        if not move or move["process"] == self._process:
            return False
        return abs(self.clock() - int(move["started"], 16)) < _LONGEST_ROUND_SECONDS

    async def tick(self) -> None:
        self._rounds.expire()  # One whose timer met a database outage is still here.
        self._writers.expire()

    def forget_member(self, user: str) -> None:
        self._writers.pop(user, None)
        for game in self._rounds.values():
            game.forget(user)

    async def _start(self, call: Call) -> Reply | None:
        request, say, pool = call.request, call.say, self.workers.commands
        if await self._is_paused(request.place):
            raise Declined("not_now")
        topic = await vetted_topic(call, self.models, self.workers)
        seed = self.random.getrandbits(32)

        def ask(count: int, skip: Skip) -> Answer[Joke]:
            return ask_for_jokes(self.models, topic, say.locale, count, seed, skip)

        answer = await serve(self.store, pool, request.place, call.settings, self.clock(), ask)
        assert answer
        if topic and mentions_any(answer.topic, call.settings.blocked_words):
            raise Declined("blocked_topic")
        if not answer.items:
            return refusal(call, "game", answer)
        joke, write = answer.items[0], LOCALES[say.locale].write
        x, y, z = await pool.run(lambda: [write(part) for part in (joke.x, joke.y, joke.z)])
        is_personal = await pool.run(lambda: names_people(joke.x) or self.models.is_name(joke.x))
        round_id = f"{self._process}{int(self.clock()):08x}{next(self._serial):x}"
        x = liked(x) if PACK_OF[say.locale].code == DEFAULT else x
        setup, entries = say("game_setup", x=x, y=y), {BOT: unsigned(z)}
        game = Round(round_id, request.place, request.user, request.responder, say, setup, entries)
        game.is_about_people = is_personal
        self._rounds[game.id] = game
        if not await request.responder.send(posts.opening(game)):
            self._close(game)
            raise Declined("slow_down")
        self.tasks.later(posts.WRITING_SECONDS, partial(self._when_due, game, Stage.WRITING))
        return None

    async def _stop(self, call: Call, game: Round | None) -> Reply:
        await call.require_admin()
        if not game:
            raise Declined("game_over")
        self._close(game)
        # In place of the ballot, since an entry may be why it was stopped.
        delivery = Delivery.REPLACE if call.request.pressed else Delivery.PUBLIC
        return Reply((call.say("game_stopped"),), delivery=delivery)

    def _round_of(self, call: Call, argument: str) -> tuple[Round, str]:
        if not (move := _MOVE.fullmatch(argument)):
            raise Declined("stale_button")
        if not (game := self._rounds.get(move["id"])):
            raise Declined("game_over" if move["process"] == self._process else "game_cut_off")
        place = call.request.place
        is_invited = (
            not place.is_group and not call.request.pressed and call.member() in game.invited
        )
        if place.chat != game.place.chat and not is_invited:
            raise Declined("stale_button")
        return game, move["detail"] or ""

    async def _when_due(self, game: Round, stage: Stage) -> None:
        await self._end_stage(game, stage, game.responder)

    async def _end_stage(self, game: Round, stage: Stage, responder: Responder) -> bool:
        """Whether anything was posted."""
        is_paused = game.stage is stage and await self._is_paused(game.place)
        if game.stage is not stage:
            return False
        if stage is Stage.WRITING and len(game.entries) > 1 and not is_paused:
            game.open_vote(self.random)
            return await self._announce(game, posts.ballot, responder)
        self._close(game)
        if is_paused:
            return bool(await responder.send(Reply((game.say("game_stopped"),), can_wait=True)))
        if stage is Stage.WRITING:
            return await self._announce(game, posts.no_entries, responder)
        lead = game.bots_lead()
        people, bot = await self.store.add_to_score(game.place, int(lead < 0), int(lead > 0))
        return await self._announce(game, partial(posts.result, people=people, bot=bot), responder)

    async def _announce(
        self, game: Round, post: Callable[[Round], Reply], responder: Responder, tries: int = 0
    ) -> bool:
        """A post waits for room under the chat's limit, and the vote waits for its ballot."""
        stage = game.stage
        is_posted = bool(await responder.send(post(game)))

        async def retry() -> None:
            if game.stage is stage:
                await self._announce(game, post, game.responder, tries + 1)

        if is_posted and stage is Stage.VOTING:
            self.tasks.later(posts.VOTING_SECONDS, partial(self._when_due, game, stage))
        elif not is_posted and tries < _RETRIES:
            self.tasks.later(_RETRY_SECONDS, retry)
        elif not is_posted:
            self._close(game)
        return is_posted

    def _close(self, game: Round) -> None:
        game.stage = Stage.OVER
        self._rounds.pop(game.id, None)

    async def _is_paused(self, place: Place) -> bool:
        return (await self.store.pauses([place])).get(place, 0) > self.clock()

    commands = (
        Command("game", game, "topic", completes="joke", groups_only=True),
        Command("punchline", punchline, button_only=True, is_move=True),
        Command("pick", pick, button_only=True, is_move=True),
        Command("next", move_on, button_only=True, is_move=True),
        Command("stop", stop, button_only=True, is_move=True),
    )
