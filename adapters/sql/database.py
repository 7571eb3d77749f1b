"""Connections, migrations and transactions. Queries run on threads, off the event loop."""

import asyncio
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from functools import wraps
from pathlib import Path
from sqlite3 import Connection as SqliteConnection
from typing import Any, Concatenate, ParamSpec, Self, TypeVar

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import URL, Connection, Engine, Table, create_engine, event, make_url, text
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import ArgumentError, DBAPIError, SQLAlchemyError
from sqlalchemy.pool import StaticPool

from core.ports import StoreError

_POSTGRES_CONNECTIONS = 4
_MIGRATION_LOCK = 0x6E61767675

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

    @classmethod
    async def open(cls, url: str) -> Self:
        """Connect, and bring the tables up to date."""
        database = cls(url)
        try:
            await database.run(_migrate, writes=True)
        except StoreError:
            database.close()
            raise
        return database

    async def run(self, work: Callable[[Connection], Result], writes: bool) -> Result:
        return await asyncio.wrap_future(self._threads.submit(self._transact, work, writes))

    async def ping(self) -> None:
        await self.run(lambda db: db.execute(text("SELECT 1")).one(), writes=False)

    def close(self) -> None:
        self._threads.shutdown(cancel_futures=True)
        self.engine.dispose()

    def _transact(self, work: Callable[[Connection], Result], writes: bool) -> Result:
        try:
            with self.engine.begin() as db:
                if writes and self.is_sqlite:
                    # Take the write lock first: a reader that turns writer cannot wait for it.
                    db.exec_driver_sql("BEGIN IMMEDIATE")
                return work(db)
        except SQLAlchemyError as error:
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


def insert(db: Connection, table: Table) -> postgresql.Insert | sqlite.Insert:
    """An INSERT that takes ON CONFLICT clauses, which both databases spell alike."""
    return sqlite.insert(table) if db.dialect.name == "sqlite" else postgresql.insert(table)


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


def _migrate(db: Connection) -> None:
    if db.dialect.name == "postgresql":
        # Replicas that start together take turns.
        db.execute(text("SELECT pg_advisory_xact_lock(:key)"), {"key": _MIGRATION_LOCK})
    config = Config(attributes={"connection": db})
    config.set_main_option("script_location", "adapters.sql:migrations")
    try:
        command.upgrade(config, "head")
    except CommandError:
        raise StoreError("The database belongs to a newer Navvu, or to another program.") from None
