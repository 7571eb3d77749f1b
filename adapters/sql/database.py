"""Connections, migrations and transactions. Queries run on threads, off the event loop."""

import asyncio
import time
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from functools import wraps
from pathlib import Path
from sqlite3 import Connection as SqliteConnection
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, Self, TypeVar
from uuid import uuid4

from sqlalchemy import URL, Connection, Engine, Table, create_engine, event, inspect, make_url, text
from sqlalchemy.dialects import sqlite
from sqlalchemy.exc import ArgumentError, DBAPIError, SQLAlchemyError
from sqlalchemy.pool import StaticPool

from adapters.sql.schema import claims
from core.ports import StoreError

if TYPE_CHECKING:
    from sqlalchemy.dialects import postgresql

_POSTGRES_CONNECTIONS = 4
_MIGRATIONS = Path(__file__).with_name("migrations") / "versions"
_MIGRATION_LOCK = 0x6E61767675
# Scrubbing rewrites the file, so members who keep asking get a tenth of its time at most.
_REST_PER_SCRUB = 9

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


class Database:
    def __init__(self, url: str) -> None:
        address = _parse(url)
        self.is_sqlite = address.get_backend_name() == "sqlite"
        self.location = (address.database or "memory") if self.is_sqlite else "PostgreSQL"
        self.engine = _sqlite_engine(address) if self.is_sqlite else _postgres_engine(address)
        threads = 1 if self.is_sqlite else _POSTGRES_CONNECTIONS
        self._threads = ThreadPoolExecutor(threads, thread_name_prefix="sql")
        self._probing = asyncio.Lock()
        self._may_be_damaged = True
        self.owes_scrub = True  # The last process may have stopped before it was done.
        self._scrubbing = asyncio.Lock()
        self._scrubbed_at = self._may_scrub_at = 0.0

    @classmethod
    async def open(cls, url: str) -> Self:
        """Connect, bring the tables up to date, and make sure that they can be used."""
        database = cls(url)
        try:
            await database.run(_migrate, writes=True)
            await database.ping()
        except StoreError:
            database.close()
            raise
        return database

    async def run(self, work: Callable[[Connection], Result], writes: bool) -> Result:
        return await asyncio.wrap_future(self._threads.submit(self._transact, work, writes))

    async def ping(self) -> None:
        """Raise `StoreError` unless a change can be saved."""
        async with self._probing:  # However many ask, commands wait behind one probe at most.
            await self.run(self._probe, writes=True)

    async def scrub(self) -> None:
        """Clear deleted rows from SQLite's write-ahead log, and from the gaps in its pages."""
        if not self.is_sqlite:
            return
        asked_at = time.monotonic()
        async with self._scrubbing:
            if self._scrubbed_at > asked_at:  # One that began later has covered this request.
                return
            await asyncio.sleep(self._may_scrub_at - time.monotonic())
            started = time.monotonic()
            self.owes_scrub = True
            seconds, self.owes_scrub = await self.run(_rewrite, writes=False)
            self._scrubbed_at = started
            self._may_scrub_at = time.monotonic() + _REST_PER_SCRUB * seconds

    def close(self) -> None:
        self._threads.shutdown(cancel_futures=True)
        self.engine.dispose()

    def _probe(self, db: Connection) -> None:
        # This reads the whole file, so it is done at the start and after a failure only.
        if self.is_sqlite and self._may_be_damaged:
            if db.scalar(text("PRAGMA integrity_check(1)")) != "ok":
                raise StoreError(f"The database ({self.location}) is damaged; restore a backup.")
            self._may_be_damaged = False
        probe = f"probe:{uuid4()}"
        db.execute(claims.insert().values(event=probe, at=0))
        db.execute(claims.delete().where(claims.c.event == probe))

    def _transact(self, work: Callable[[Connection], Result], writes: bool) -> Result:
        try:
            with self.engine.begin() as db:
                if writes and self.is_sqlite:
                    # Take the write lock first: a reader that turns writer cannot wait for it.
                    db.exec_driver_sql("BEGIN IMMEDIATE")
                return work(db)
        except SQLAlchemyError as error:
            self._may_be_damaged = True
            # The lines after the first may quote the values of a query.
            told = error.orig if isinstance(error, DBAPIError) else type(error).__name__
            cause = str(told).partition("\n")[0].rstrip(".")
            raise StoreError(f"The database ({self.location}) failed: {cause}.") from None


def _transaction(
    method: Callable[Concatenate[Any, Connection, Arguments], Result], writes: bool
) -> Callable[Concatenate[Any, Arguments], Coroutine[Any, Any, Result]]:
    @wraps(method)
    async def run(self: Database, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        return await self.run(lambda db: method(self, db, *args, **kwargs), writes)

    return run


def reads(
    method: Callable[Concatenate[Any, Connection, Arguments], Result],
) -> Callable[Concatenate[Any, Arguments], Coroutine[Any, Any, Result]]:
    """Make a blocking method of a Database a coroutine, and pass it a connection."""
    return _transaction(method, writes=False)


def writes(
    method: Callable[Concatenate[Any, Connection, Arguments], Result],
) -> Callable[Concatenate[Any, Arguments], Coroutine[Any, Any, Result]]:
    """Like `reads`, and the changes are on disk when the coroutine returns."""
    return _transaction(method, writes=True)


def erases(
    method: Callable[Concatenate[Any, Connection, Arguments], bool],
) -> Callable[Concatenate[Any, Arguments], Coroutine[Any, Any, None]]:
    """Like `writes`, and if the method returns True, what it deleted leaves SQLite's files too."""
    write = writes(method)

    @wraps(method)
    async def run(self: Database, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> None:
        if await write(self, *args, **kwargs) or self.owes_scrub:
            await self.scrub()

    return run


def insert(db: Connection, table: Table) -> "postgresql.Insert | sqlite.Insert":
    """An INSERT that takes ON CONFLICT clauses, which both databases spell alike."""
    if db.dialect.name == "sqlite":
        return sqlite.insert(table)
    from sqlalchemy.dialects import postgresql

    return postgresql.insert(table)


def _parse(url: str) -> URL:
    try:
        address = make_url(url)
    except (ArgumentError, ValueError):
        address = URL.create("unknown")
    match address.get_backend_name().lower():
        case "postgres" | "postgresql":
            return address.set(drivername="postgresql+psycopg")
        case "sqlite":
            return address.set(drivername="sqlite")
    raise StoreError("DATABASE_URL must be a postgres://, postgresql:// or sqlite:/// address.")


def _postgres_engine(address: URL) -> Engine:
    # Without these, a server that vanishes holds a query for many minutes.
    patience = {"connect_timeout": "5", "tcp_user_timeout": "10000", "keepalives_idle": "10"}
    return create_engine(
        address.set(query={**patience, **address.query}),
        pool_size=_POSTGRES_CONNECTIONS,
        pool_pre_ping=True,
        hide_parameters=True,
    )


def _sqlite_engine(address: URL) -> Engine:
    if address.database:
        folder = Path(address.database).parent
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise StoreError(f"Cannot make the folder {folder}: {error.strerror}.") from None
    engine = create_engine(
        address,
        poolclass=StaticPool,
        connect_args={"check_same_thread": False, "isolation_level": None},
        hide_parameters=True,
    )

    @event.listens_for(engine, "connect")
    def configure(connection: SqliteConnection, _: object) -> None:
        for pragma in (
            "journal_mode=WAL",
            "synchronous=FULL",
            "foreign_keys=ON",
            "secure_delete=ON",
        ):
            connection.execute(f"PRAGMA {pragma}")

    return engine


def _rewrite(db: Connection) -> tuple[float, bool]:
    """Write SQLite's files afresh. Return the time taken, and whether a reader held the log."""
    started = time.monotonic()
    db.exec_driver_sql("VACUUM")
    is_held = db.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").one().busy
    return time.monotonic() - started, bool(is_held)


def _migrate(db: Connection) -> None:
    if db.dialect.name == "postgresql":
        # Replicas that start together take turns.
        db.execute(text("SELECT pg_advisory_xact_lock(:key)"), {"key": _MIGRATION_LOCK})
    last = max(path.name for path in _MIGRATIONS.glob("[0-9]*.py")).partition("_")[0]
    is_known = inspect(db).has_table("alembic_version")
    if is_known and db.scalar(text("SELECT version_num FROM alembic_version")) == last:
        return
    # Alembic would hold 8 MB for as long as the bot runs.
    from alembic import command
    from alembic.config import Config
    from alembic.util import CommandError

    config = Config(attributes={"connection": db})
    config.set_main_option("script_location", "adapters.sql:migrations")
    try:
        command.upgrade(config, "head")
    except CommandError:
        raise StoreError("The database belongs to a newer Navvu, or to another program.") from None
