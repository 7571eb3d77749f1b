"""Gives a chat a joke that it has not had, with the buttons to judge it by."""

from collections.abc import Callable

from core.events import Place
from core.policy import ChatSettings
from core.ports import JokeStore
from core.replies import Action, Button
from core.taste import Taste, digest, traits
from core.wording import Wording
from core.workers import Pool
from models.results import Answer, Item, Joke, Pun, Skip


async def serve(
    store: JokeStore,
    pool: Pool,
    place: Place,
    settings: ChatSettings,
    now: float,
    ask: Callable[[int, Skip], Answer[Item] | None],
) -> Answer[Item] | None:
    """Narrow what `ask(count, skip)` offers to one item, and record that the chat has had it."""
    taste = Taste(await store.history(place.chat), settings.blocked_words)
    answer = await pool.run(taste.choose, ask)
    if answer and answer.items:
        await store.record_served(place, digest(answer.items[0].text), traits(answer.items[0]), now)
    return answer


def buttons_for(item: Joke | Pun, say: Wording, command: str, *topics: str) -> tuple[Button, ...]:
    """Another runs `command` with the first of the topics that fits a button."""
    key = digest(item.text)
    again = [Action(say.locale, command, topic) for topic in topics]
    return (
        *[Button(say("another"), action) for action in again if action.fits][:1],
        Button("👍", Action(say.locale, "vote", f"+1 {key}")),
        Button("👎", Action(say.locale, "vote", f"-1 {key}")),
        Button("🗑", Action(say.locale, "ban", key)),
    )
