"""Takes one request through limits, permissions and consent to its command, and replies."""

from core import metrics
from core.commands import COMMANDS
from core.commands.call import Call, Command, Declined
from core.events import Request
from core.limits import RateLimit
from core.memory import Recent
from core.policy import ChatSettings
from core.ports import StoreError
from core.replies import Delivery, Reply, notice
from core.services import Services
from core.text import visible
from core.wording import Voice, Wording
from models.results import MAX_MESSAGE_LENGTH
from models.runtime.errors import ModelError

# Changes have an allowance of their own, so that asking for jokes never stops an opt-out.
_CHANGES_PER_MINUTE = 30
_CHARACTERS_TO_TELL_LANGUAGE = 200


class Dispatcher:
    def __init__(self, services: Services) -> None:
        self._services = services
        clock, policy = services.clock, services.policy
        self._user_limit = RateLimit(clock, policy.user_commands_per_minute)
        self._chat_limit = RateLimit(clock, policy.chat_commands_per_minute)
        self._change_limit = RateLimit(clock, _CHANGES_PER_MINUTE)
        self._warned: Recent[str, Voice] = Recent(clock, 60, 20_000)

    async def dispatch(self, request: Request) -> None:
        command = COMMANDS.get(request.command.casefold())
        if command is None or (command.button_only and not request.pressed):
            if request.place.is_group and not request.pressed:
                return  # It is probably another bot's.
            command = _UNKNOWN
        with metrics.COMMAND_SECONDS.labels(command.name).time():
            outcome, reply = await self._answer(command, request)
            if reply:
                await request.responder.send(reply)
        metrics.COMMANDS.labels(command.name, outcome).inc()

    async def _answer(self, command: Command, request: Request) -> tuple[str, Reply | None]:
        services = self._services
        is_change = command.is_change(request.argument.strip())
        age = services.clock() - request.sent_at if request.sent_at else 0
        late = age > services.policy.max_age_seconds
        if late and not is_change:
            return "stale", None
        try:
            # A backlog arrives all at once, which says nothing of how fast it was sent.
            if not late and (spent := self._spent_allowance(request, is_change)):
                return "limited", await self._slow_down(spent, request)
            if not is_change:
                return await self._run(command, request)
            async with services.changing[request.place.chat]:
                return await self._run(command, request)
        except Exception as error:
            services.report(error)
            say = Wording(self._usual_voice(request, services.policy.defaults))
            if isinstance(error, StoreError):
                return "failed", notice(say("no_database"))
            return "failed", notice(say("not_ready" if isinstance(error, ModelError) else "fault"))

    def _spent_allowance(self, request: Request, is_change: bool) -> str | None:
        """The member or chat that is over its limit, if either is."""
        user, chat = request.user or request.place.chat, request.place.chat
        if is_change:
            return None if self._change_limit.allow(user) else user
        if not self._user_limit.allow(user):
            return user
        return None if self._chat_limit.allow(chat) else chat

    async def _slow_down(self, spent: str, request: Request) -> Reply | None:
        """Warn once a minute. The rest of a flood costs no query and posts nothing in public."""
        if voice := self._warned.get(spent):
            return Reply((Wording(voice)("slow_down"),), delivery=Delivery.PRIVATE_OR_DROP)
        services = self._services
        self._warned[spent] = self._usual_voice(request, services.policy.defaults)
        if not await services.store.claim(request.id, services.clock()):
            return None
        voice = self._usual_voice(request, await services.settings(request.place.chat))
        self._warned[spent] = voice
        return notice(Wording(voice)("slow_down"))

    async def _run(self, command: Command, request: Request) -> tuple[str, Reply | None]:
        services = self._services
        if not await services.store.claim(request.id, services.clock()):
            return "repeat", None
        settings = await services.settings(request.place.chat)
        say = Wording(self._usual_voice(request, settings))
        try:
            text = visible(request.argument[: MAX_MESSAGE_LENGTH + 1])
            quoted = request.replied_to if command.reads_text and not text else None
            if quoted:
                await self._check_consent(request, settings)
                text = visible(quoted.text[:MAX_MESSAGE_LENGTH])
            if command.reads_text and text and settings.language == "auto" and not request.pressed:
                say = Wording(await self._voice_of(text, request, own=not quoted) or say.voice)
            call = Call(services, request, settings, say, text, quoted)
            return "answered", await command.run(call)
        except Declined as declined:
            return "declined", notice(say(declined.phrase, **declined.values))

    async def _check_consent(self, request: Request, settings: ChatSettings) -> None:
        post = request.replied_to
        if post is None or (post.author and post.author == request.user):
            return
        consents = await self._services.store.consents([post.author] if post.author else [])
        if not consents.allow_reading(post, request.place.chat, settings):
            raise Declined("not_readable")

    def _usual_voice(self, request: Request, settings: ChatSettings) -> Voice:
        if settings.language != "auto":
            return settings.language
        return request.button_voice or self._services.voices.get(request.user or "") or "en"

    async def _voice_of(self, text: str, request: Request, own: bool) -> Voice | None:
        """A quoted message decides only for a member whose own language is unknown."""
        services = self._services
        if not own and (usual := services.voices.get(request.user or "")):
            return usual
        language = await services.lanes.commands.run(
            services.models.language_of, text[:_CHARACTERS_TO_TELL_LANGUAGE]
        )
        if language == "other":
            return None
        if own and request.user:
            services.voices[request.user] = language
        return language


async def _point_to_help(call: Call) -> Reply:
    raise Declined("stale_button" if call.request.pressed else "unknown_command")


_UNKNOWN = Command("unknown", _point_to_help)
