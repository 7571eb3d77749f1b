"""The store's promises, on SQLite and on PostgreSQL."""

import asyncio

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import func, select, text

from adapters.sql.schema import metadata
from adapters.sql.store import SqlStore
from core.events import Place
from core.features.scheduled import Schedule
from core.local_time import LocalTime
from core.ports import Highlight, Served, StoreError

GROUP = Place("t:-1")
DAY = 86_400
NOW = 1_800_000_000.5


async def filled_tables(store):
    def count(db):
        counts = {
            n: db.scalar(select(func.count()).select_from(t)) for n, t in metadata.tables.items()
        }
        return {name for name, rows in counts.items() if rows}

    return await store.run(count, writes=False)


async def fill(store, place=GROUP):
    await store.change_settings(place, lambda _: {"tagging": True, "blocked_words": ["పరీక్ష"]})
    await store.opt_in("t:1", place)
    await store.record_served(place, "abc", ["y", "z"], NOW)
    await store.vote(place.chat, "abc", "t:1", 1)
    await store.claim_tag(place, "7", "t:1", NOW, cooldown=0)
    await store.add_laugh(place, "7", None, "t:2", "🤣", NOW)
    await store.set_schedule(Schedule("daily", place, LocalTime("UTC", 540), "en", NOW))
    await store.add_to_score(place, 1, 0)
    await store.pause({place: NOW + 100 * DAY})


async def test_the_migrations_build_the_schema(store):
    def differences(db):
        return compare_metadata(MigrationContext.configure(db), metadata)

    assert await store.run(differences, writes=False) == []


async def test_a_database_from_a_newer_version_is_refused(store, database_url):
    await store.run(lambda db: db.execute(text("UPDATE alembic_version SET version_num='9'")), True)
    with pytest.raises(StoreError, match="newer Navvu"):
        await SqlStore.open(database_url)


async def test_processes_that_share_a_database_do_nothing_twice(store, database_url):
    other = await SqlStore.open(database_url)
    stores = [store, other] * 4

    def block(number):
        return lambda now: {"blocked_words": [*now.get("blocked_words", ()), number]}

    await asyncio.gather(*(s.change_settings(GROUP, block(n)) for n, s in enumerate(stores)))
    claims = await asyncio.gather(*(s.claim("event", NOW) for s in stores))
    same = await asyncio.gather(*(s.claim_tag(GROUP, "1", "t:1", NOW, 0) for s in stores))
    later = (s.claim_tag(GROUP, f"2{n}", "t:1", NOW + 61, 60) for n, s in enumerate(stores))
    in_one_cooldown = await asyncio.gather(*later)
    await asyncio.gather(*(s.add_laugh(GROUP, "3", "t:3", "t:2", "🤣", NOW) for s in stores))
    other.close()

    overrides = await store.overrides([GROUP.chat])
    assert sorted(overrides[GROUP.chat]["blocked_words"]) == list(range(8))
    assert sum(claims) == sum(same) == sum(in_one_cooldown) == 1
    board = await store.leaderboard(GROUP.chat, [""], 0, consent=False, size=5)
    assert board.members == [("t:1", 2), ("t:3", 1)]


async def test_a_move_takes_everything_along_once(store):
    new = Place("t:-1001")
    await fill(store)
    await store.mark_left(GROUP.chat, NOW)
    await store.record_served(new, "early", [], NOW)
    for _ in range(2):
        await store.move_chat(GROUP.chat, new.chat)
        await store.record_served(GROUP, "late", [], NOW)
    await store.move_chat(GROUP.chat, new.chat)

    assert await store.groups() == {new.chat: True}
    assert (await store.overrides([new.chat]))[new.chat]["blocked_words"] == ["పరీక్ష"]
    assert await store.history(new.chat) == {"abc": Served(NOW, ("y", "z"), 1, False)}
    assert (await store.consents(["t:1"])).opted_in == {(new.chat, "t:1")}
    board = await store.leaderboard(new.chat, [""], 0, consent=False, size=5)
    assert board.messages == [Highlight("", None, "t:1", 2)]


async def test_the_board_counts_only_consenting_members_in_consent_mode(store):
    await fill(store)
    await store.add_laugh(GROUP, "8", "t:2", "t:1", "🤣", NOW)
    board = await store.leaderboard(GROUP.chat, [""], 0, consent=True, size=5)
    assert board.members == [("t:1", 1)]
    mine = await store.standing(GROUP.chat, [""], 0, consent=True, member="t:1")
    assert (mine.rank, mine.points, mine.best) == (1, 1, board.messages[0])
    await store.remove_laughs(GROUP.chat, "8", None, None)
    await store.drop_tag(GROUP.chat, "7")
    await store.opt_out("t:2")
    assert (await store.leaderboard(GROUP.chat, [""], 0, consent=False, size=5)).messages == []


async def test_purging_leaves_nothing_of_a_departed_or_idle_chat(store):
    await fill(store)
    await store.claim("event", NOW)
    await store.record_served(Place("t:5", is_group=False), "abc", [], NOW)
    await store.mark_left(GROUP.chat, NOW)
    await store.purge(NOW, left_before=NOW - 1)
    assert await filled_tables(store) == metadata.tables.keys() - {"opt_outs", "opt_out_marks"}
    await store.purge(NOW + 91 * DAY, left_before=NOW + 1)
    assert await filled_tables(store) == set()


async def test_replicas_can_migrate_at_the_same_moment(postgres):
    url = postgres.new_database()
    stores = await asyncio.gather(*(SqlStore.open(url) for _ in range(3)))
    assert [await store.claim("event", NOW) for store in stores] == [True, False, False]
    for store in stores:
        store.close()


@pytest.mark.parametrize(
    "url", ["mysql://user:hunter2@127.0.0.1/db", "hunter2", "postgres://127.0.0.1:port"]
)
async def test_an_unusable_address_is_named_but_not_quoted(url):
    with pytest.raises(StoreError, match=r"^DATABASE_URL must be [^2]*$"):
        await SqlStore.open(url)


async def test_a_file_that_is_no_database_is_named(tmp_path):
    (tmp_path / "notes").write_text("not a database, " * 100)
    with pytest.raises(StoreError, match=r"notes\) failed: file is not a database"):
        await SqlStore.open(f"sqlite:///{tmp_path}/notes")
