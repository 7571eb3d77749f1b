"""A real PostgreSQL on a loopback port, started once for these tests."""

import itertools
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import psycopg
import pytest

from adapters.sql.store import SqlStore
from tests.platforms.loopback import free_port


class Postgres:
    def __init__(self, programs, folder):
        self._programs = programs
        self._folder = folder
        self._port = free_port()
        self._names = itertools.count()
        # PostgreSQL refuses to run as root.
        self._user = "postgres" if os.geteuid() == 0 else None
        if self._user:
            shutil.chown(folder, self._user)
        self._run("initdb", "--no-sync", "--auth=trust", "--username=navvu", "--encoding=UTF8")

    def start(self):
        options = f"-p {self._port} -h 127.0.0.1 -k '' -c fsync=off"
        self._run("pg_ctl", "start", "--wait", "-o", options, "-l", self._folder / "log")

    def stop(self):
        self._run("pg_ctl", "stop", "--wait", "--mode=fast")

    def new_database(self):
        name, server = f"test{next(self._names)}", f"postgres://navvu@127.0.0.1:{self._port}"
        with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return f"{server}/{name}"

    def _run(self, program, *arguments):
        command = [self._programs / program, "-D", self._folder / "data", *arguments]
        subprocess.run(command, user=self._user, cwd=self._folder, check=True, capture_output=True)


@pytest.fixture(scope="session")
def postgres():
    found = shutil.which("initdb") or max(
        Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=""
    )
    if not found:
        pytest.skip("PostgreSQL is not installed")
    with tempfile.TemporaryDirectory() as folder:
        server = Postgres(Path(found).resolve().parent, Path(folder))
        server.start()
        yield server
        server.stop()


@pytest.fixture(params=["sqlite", "postgres"])
def database_url(request, tmp_path):
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path}/new folder/navvu.db"
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture
async def store(database_url):
    store = await SqlStore.open(database_url)
    yield store
    store.close()
