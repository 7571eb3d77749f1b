"""A database that cannot keep a change is reported, and one that erases leaves no trace."""

import asyncio
import resource
import sqlite3
from contextlib import closing

import aiohttp
import psycopg
import pytest
from sqlalchemy import event

from adapters.sql.store import SqlStore
from bots.doctor import examine
from core.events import Place
from core.ports import StoreError
from tests.core.scripted import ScriptedModels
from tests.platforms.loopback import ASHA, free_port
from tests.platforms.world import environment_in, running, settings_from

GROUP = Place("t:-1")


def overwrite(path, offset, content):
    with path.open("r+b") as file:
        file.seek(offset)
        file.write(content)


def make_read_only(path):
    """SQLite will not write a file of a later format. Permissions would not stop root."""
    overwrite(path, 18, b"\3")


def damage(path):
    with closing(sqlite3.connect(path)) as db:
        db.execute("VACUUM")  # Other connections drop the pages that they hold.
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        [(page,)] = db.execute("SELECT rootpage FROM sqlite_master WHERE name = 'opt_outs'")
        [(size,)] = db.execute("PRAGMA page_size")
    overwrite(path, (page - 1) * size, b"\xff" * size)


async def failures(folder, **variables):
    findings = await examine(settings_from(folder, environment_in(folder, **variables)), [])
    return " ".join(finding.text for finding in findings if finding.ok is False)


async def health(port):
    async with aiohttp.request("GET", f"http://127.0.0.1:{port}/healthz") as response:
        return response.status, (await response.json())["database"]


@pytest.mark.parametrize(
    ("spoil", "cause"), [(make_read_only, "readonly"), (damage, "damaged|malformed")]
)
async def test_a_spoilt_file_fails_the_doctor_and_the_start(tmp_path, spoil, cause):
    assert "database" not in await failures(tmp_path)
    spoil(tmp_path / "navvu.db")
    assert "The database" in await failures(tmp_path)
    with pytest.raises(StoreError, match=cause):
        await SqlStore.open(f"sqlite:///{tmp_path}/navvu.db")


async def test_a_read_only_postgres_fails_the_doctor(tmp_path, postgres):
    url = postgres.new_database()
    assert "database" not in await failures(tmp_path, DATABASE_URL=url)
    with psycopg.connect(url, autocommit=True) as db:
        db.execute(f"ALTER DATABASE {db.info.dbname} SET default_transaction_read_only = on")
    assert "read-only" in await failures(tmp_path, DATABASE_URL=url)


async def test_healthz_follows_a_disk_that_stops_taking_writes_and_damage(tmp_path):
    port, limits = free_port(), resource.getrlimit(resource.RLIMIT_FSIZE)
    async with running("telegram", ScriptedModels(), tmp_path, NAVVU_HTTP__PORT=str(port)) as world:
        await world.connected()
        resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
        try:
            while_full = await health(port)
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        assert (while_full, await health(port)) == ((503, False), (200, True))

        damage(tmp_path / "navvu.db")
        await world.command("/optout")
        assert await health(port) == (503, False)


def files_hold(folder, name):
    return any(name.encode() in file.read_bytes() for file in folder.glob("navvu.db*"))


async def test_privacy_delete_leaves_the_members_id_in_no_file(tmp_path):
    async with running("telegram", ScriptedModels(), tmp_path) as world:
        await world.command("/optin")
        await world.press(await world.command("/joke tea"), "👍")
        assert files_hold(tmp_path, f"telegram:{ASHA}")
        await world.command("/privacy delete")
        assert not files_hold(tmp_path, f"telegram:{ASHA}")


async def test_erasing_leaves_nothing_in_a_well_used_file(tmp_path):
    store = await SqlStore.open(f"sqlite:///{tmp_path}/navvu.db")
    await store.run(lambda db: db.exec_driver_sql("PRAGMA synchronous=OFF"), writes=False)
    members = [f"t:{number * 7919 % 1000:03}!" for number in range(60)]
    for message in range(1200):
        author, laugher = members[message * 7 % 60], members[(message * 11 + 1) % 59]
        await store.opt_in(author, GROUP)
        await store.add_laugh(GROUP, str(message), author, laugher, "🤣", 0)
    for member in members:
        assert files_hold(tmp_path, member)
        await store.forget_member(member)
        assert not files_hold(tmp_path, member)
    await store.mark_left(GROUP.chat, 1)
    await store.purge(2, left_before=2)
    assert not files_hold(tmp_path, GROUP.chat)
    store.close()


async def test_members_who_erase_together_share_the_rewriting(tmp_path):
    store, statements = await SqlStore.open(f"sqlite:///{tmp_path}/navvu.db"), []
    members = [f"t:{number}!" for number in range(40)]
    for member in members:
        await store.opt_in(member, GROUP)
    event.listen(store.engine, "before_cursor_execute", lambda *call: statements.append(call[2]))
    await asyncio.gather(*map(store.forget_member, members))
    assert not any(files_hold(tmp_path, member) for member in members)
    assert statements.count("VACUUM") <= 3
    store.close()


async def test_tidying_finishes_an_erasure_that_a_backup_held_up(tmp_path):
    store = await SqlStore.open(f"sqlite:///{tmp_path}/navvu.db")
    await store.run(lambda db: db.exec_driver_sql("PRAGMA busy_timeout=1").one(), writes=False)
    await store.opt_in("t:1!", GROUP)
    with closing(sqlite3.connect(tmp_path / "navvu.db")) as backup:
        backup.executescript("BEGIN; SELECT count(*) FROM opt_ins")
        await store.forget_member("t:1!")
    assert files_hold(tmp_path, "t:1!")
    await store.purge(0, left_before=0)
    assert not files_hold(tmp_path, "t:1!")
    assert not store.owes_scrub
    store.close()
