"""A database that the first release wrote opens whole, on SQLite and on PostgreSQL."""

import itertools
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import psycopg
import pytest

from adapters.sql.store import SqlStore
from core.events import Place
from core.taste import digest
from tests.core.scripted import ScriptedModels
from tests.platforms.loopback import ASHA, MEENA, RAVI, SIDE, Clock
from tests.platforms.world import FAKES, World

DUMPS = Path(__file__).with_name("dumps")
WRITTEN_AT = 1_798_892_656
PLACES = {
    "telegram": (Place("telegram:-1001000000001"), "77"),
    "discord": (Place("discord:4194304000", "4194304001"), "4194304002"),
}
"""Each platform's channel, and the one that its admin skipped."""
BANNED, LIKED, DISLIKED = (
    f"I like my tea like I like my {ending}"
    for ending in ("revenge, sweet", "coffee, strong", "wit, dry")
)
pytestmark = pytest.mark.parametrize("platform", PLACES)


@pytest.fixture
def old_url(database_url):
    kind = database_url.partition(":")[0]
    dump = (DUMPS / f"25c326c.{kind}.sql").read_text(encoding="utf-8")
    if kind == "sqlite":
        file = Path(database_url.removeprefix("sqlite:///"))
        file.parent.mkdir()
        with closing(sqlite3.connect(file)) as db:
            db.executescript(dump)
    else:
        with psycopg.connect(database_url) as db:
            db.execute(dump)
    return database_url


async def test_everything_stored_is_read_back(old_url, platform):
    place, skipped = PLACES[platform]
    asha, ravi, meena = (f"{platform}:{member}" for member in (ASHA, RAVI, MEENA))
    with closing(await SqlStore.open(old_url)) as store:
        overrides = await store.overrides([place.chat, ravi])
        consents = await store.consents([asha, ravi, meena])
        history = await store.history(place.chat)
        pauses = await store.pauses([place])
        board = await store.leaderboard(place.chat, [place.channel], 0, consent=True, size=5)

    assert overrides[place.chat] == {
        "tagging": True,
        "consent": True,
        "sensitivity": "high",
        "emoji": "😁",
        "cooldown_seconds": 0,
        "language": "en",
        "skipped": [skipped],
        "blocked_words": ["exams", "పరీక్ష"],
    }
    assert overrides[ravi] == {"language": "te"}
    assert consents.opted_out == {meena}
    assert consents.opted_in == {(place.chat, asha), (place.chat, ravi)}
    assert {key: (joke.votes, joke.banned) for key, joke in history.items()} == {
        digest(BANNED): (0, True),
        digest(LIKED): (2, False),
        digest(DISLIKED): (-1, False),
    }
    assert pauses == {place: pytest.approx(WRITTEN_AT + 1800, abs=2)}
    assert board.members == [(asha, 2), (ravi, 1)]
    assert [(each.author, each.points) for each in board.messages] == board.members


async def test_the_bot_carries_on_where_the_old_one_stopped(old_url, platform, tmp_path):
    clock = Clock()
    clock.skipped = WRITTEN_AT + 60 - time.time()
    async with FAKES[platform](clock) as fake:
        fake.serial = itertools.count(1000)  # The old bot has answered the first updates.
        world = World(fake, ScriptedModels(), tmp_path)
        try:
            await world.start(DATABASE_URL=old_url)
            assert "1. Asha · 2 🤣\n2. Ravi · 1 🤣" in (await world.command("/funniest")).text
            assert "blocked" in (await world.command("/joke exam")).text
            assert BANNED not in [(await world.command("/joke tea")).text for _ in range(4)]
            assert not await world.is_tagged()
            await world.wait(1800)
            assert not await world.is_tagged(by=MEENA)
            assert not await world.is_tagged(room=SIDE)
            assert (await world.say("witty")).reactions == ["😁"]
            assert "left out" in (await world.command("/joke me", by=MEENA)).text
            assert "is off" in (await world.command("/daily")).text
            assert "every day at 09:00" in (await world.admin("/daily 9am UTC")).text
            assert await world.server.store.add_to_score(PLACES[platform][0], 1, 0) == (1, 0)
        finally:
            await world.stop()
