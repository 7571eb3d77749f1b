"""Takes one request through limits, permissions and consent to its command, and replies."""

from collections.abc import Sequence
from dataclasses import replace

from core import metrics
from core.chats import Chats, told_locale
from core.consent import count_me_in
from core.events import Post, Request
from core.feature import Call, Command, Declined, Feature
from core.limits import RateLimit
from core.memory import Clock, Recent
from core.policy import ChatSettings, Policy
from core.ports import RequestStore, StoreError, TextTools
from core.posting import LimitedResponder, PublicPosts
from core.replies import Delivery, Reply, notice
from core.tasks import Tasks
from core.wording import Wording
from core.workers import NotReady, Workers
from models.languages import DEFAULT
from models.results import MAX_MESSAGE_LENGTH
from models.runtime.errors import ModelError
from models.text.words import visible

# Changes have an allowance of their own, so that asking for jokes never stops one.
_CHANGES_PER_MINUTE = 30
_CHARACTERS_TO_TELL_LANGUAGE = 200


class Dispatcher:
    def __init__(
        self,
        features: Sequence[Feature],
        models: TextTools,
        store: RequestStore,
        chats: Chats,
        workers: Workers,
        tasks: Tasks,
        posts: PublicPosts,
        policy: Policy,
        clock: Clock,
    ) -> None:
        self._commands = {each.name: each for feature in features for each in feature.commands}
        self._owners = {each.name: feature for feature in features for each in feature.commands}
        self._features = features
        self._models, self._store, self._chats, self._workers = models, store, chats, workers
        self._tasks, self._policy, self._clock = tasks, policy, clock
        self._user_limit = RateLimit(clock, policy.user_commands_per_minute)
        self._chat_limit = RateLimit(clock, policy.chat_commands_per_minute)
        self._change_limit = RateLimit(clock, _CHANGES_PER_MINUTE)
        self._posts = posts
        self._warned = Recent(clock, 60, 20_000)

    async def dispatch(self, request: Request) -> None:
        command = self._commands.get(request.command.casefold())
        if command is None or (command.button_only and not (request.pressed or request.spoken)):
            if request.place.is_group and not request.pressed:
                return  # It is probably another bot's.
            command = _UNKNOWN
        limited = LimitedResponder(request.responder, self._posts, request.place.chat, request.user)
        request = replace(request, responder=limited)
        with metrics.COMMAND_SECONDS.labels(command.name).time():
            outcome, reply = await self._answer(command, request)
            if reply:
                await request.responder.send(reply)
        metrics.COMMANDS.labels(command.name, outcome).inc()

    async def _answer(self, command: Command, request: Request) -> tuple[str, Reply | None]:
        is_change = command.is_change(request.argument.strip())
        age = self._clock() - request.sent_at if request.sent_at else 0
        late = age > self._policy.max_age_seconds
        if late and not is_change:
            return "stale", None
        try:
            # A backlog arrives all at once, which says nothing of how fast it was sent.
            is_exempt = late or (is_change and command.withdraws)
            is_cheap = is_change or command.is_move
            if not is_exempt and (spent := self._spent_allowance(request, is_cheap)):
                return "limited", await self._slow_down(spent, request)
            if not is_change:
                return await self._run(command, request)
            async with self._chats.changing[request.place.chat]:
                return await self._run(command, request)
        except Exception as error:
            self._tasks.report(error)
            say = Wording(self._usual_locale(request, self._policy.defaults))
            if isinstance(error, StoreError):
                return "failed", notice(say("no_database"))
            return "failed", notice(say("not_ready" if isinstance(error, ModelError) else "fault"))

    def _spent_allowance(self, request: Request, is_cheap: bool) -> str | None:
        """The member or chat that is over its limit, if either is."""
        user, chat = request.user or request.place.chat, request.place.chat
        if is_cheap:
            return None if self._change_limit.allow(user) else user
        if not self._user_limit.allow(user):
            return user
        return chat if self._posts.is_full(chat) or not self._chat_limit.allow(chat) else None

    async def _slow_down(self, spent: str, request: Request) -> Reply | None:
        """Warn once a minute. The rest of a flood costs no query and posts nothing in public."""
        if locale := self._warned.get(spent):
            return Reply((Wording(locale)("slow_down"),), delivery=Delivery.PRIVATE_OR_DROP)
        self._warned[spent] = self._usual_locale(request, self._policy.defaults)
        if not await self._store.claim(request.id, self._clock()):
            return None
        locale = self._usual_locale(request, await self._chats.settings(request.place.chat))
        self._warned[spent] = locale
        return notice(Wording(locale)("slow_down"))

    async def _run(self, command: Command, request: Request) -> tuple[str, Reply | None]:
        if not await self._store.claim(request.id, self._clock()):
            return "repeat", None
        settings = await self._chats.settings(request.place.chat)
        say = Wording(self._usual_locale(request, settings))
        try:
            text = visible(request.argument[: MAX_MESSAGE_LENGTH + 1])
            is_meant = command.needs_text or not request.is_comment
            quoted = request.replied_to if command.reads_text and is_meant and not text else None
            if quoted:
                if not await self._may_read(quoted, request, settings):
                    return "declined", _not_readable(quoted, request, settings, say)
                text = visible(quoted.text[:MAX_MESSAGE_LENGTH])
            has_locale = settings.locale or request.pressed or request.spoken_locale
            if (command.reads_text or command.completes) and text and not has_locale:
                say = Wording(await self._locale_of(text, request, own=not quoted) or say.locale)
            may_read = bool(quoted) or await self._may_read_argument(request, settings)
            call = Call(request, settings, say, text, quoted, may_read)
            for feature in self._features:
                if reply := await feature.take_over(command.name, call):
                    return "answered", reply
            return "answered", await command.run(self._owners.get(command.name), call)
        except NotReady:
            return "declined", notice(say("not_ready"))
        except Declined as declined:
            return "declined", notice(say(declined.phrase, **declined.values))

    async def _may_read(self, post: Post, request: Request, settings: ChatSettings) -> bool:
        asker = None if request.spoken else request.user
        if post.author and (post.origin or post.author) == asker:
            return True
        consents = await self._store.consents([each for each in (post.author, post.origin) if each])
        if post.author and post.author == asker:  # Asking is the forwarder's consent.
            return consents.allow(post.origin, request.place.chat, settings)
        return consents.allow_reading(post, request.place.chat, settings)

    async def _may_read_argument(self, request: Request, settings: ChatSettings) -> bool:
        """A command is its sender's consent, and so is a private message. A group's chat is not."""
        if not (request.spoken and request.place.is_group and request.argument):
            return True
        consents = await self._store.consents([request.user] if request.user else [])
        return consents.allow(request.user, request.place.chat, settings)

    def _usual_locale(self, request: Request, settings: ChatSettings) -> str:
        chosen = settings.locale or request.button_locale or request.spoken_locale
        return chosen or self._chats.member_locales.get(request.user or "") or DEFAULT

    async def _locale_of(self, text: str, request: Request, own: bool) -> str | None:
        """A quoted message decides only for a member whose own language is unknown."""
        if not own and (usual := self._chats.member_locales.get(request.user or "")):
            return usual
        language = await self._workers.commands.run(
            self._models.language_of, text[:_CHARACTERS_TO_TELL_LANGUAGE]
        )
        locale = told_locale(text, language)
        if locale and own and request.user:
            self._chats.member_locales[request.user] = locale
        return locale


def _not_readable(post: Post, request: Request, settings: ChatSettings, say: Wording) -> Reply:
    """The button is for the author, so it comes only where they will see it."""
    reply, buttons = notice(say("not_readable")), count_me_in(settings, say)
    is_seen = post.author and not post.origin and request.responder.is_public(reply)
    return replace(reply, buttons=(buttons,)) if buttons and is_seen else reply


async def _point_to_help(_: None, call: Call) -> Reply:
    raise Declined("stale_button" if call.request.pressed else "unknown_command")


_UNKNOWN = Command("unknown", _point_to_help)
