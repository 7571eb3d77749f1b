"""Lets a feature hear members' replies to a message that it posted."""

from collections.abc import Awaitable, Callable

from core.events import Message, Place
from core.memory import DAY, Clock, Recent

Listener = Callable[[Message], Awaitable[None]]


class Listeners:
    def __init__(self, clock: Clock) -> None:
        self._by_message = Recent(clock, DAY, 20_000)

    def listen(self, place: Place, message: str, listener: Listener) -> None:
        """For a day, or until `stop` or a restart. `message` is what `Responder.send` returned."""
        self._by_message[place.chat, message] = listener

    def stop(self, place: Place, message: str) -> None:
        self._by_message.pop((place.chat, message), None)

    async def tell(self, message: Message) -> None:
        if message.replied_to and not message.post.by_bot:
            listener = self._by_message.get((message.place.chat, message.replied_to.id))
            if listener:
                await listener(message)
