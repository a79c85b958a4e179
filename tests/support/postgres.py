"""A real, private PostgreSQL: its own folder, and a free port on loopback.

Import the fixtures: `postgres` is the server, and `postgres_url` a new, empty database on it.
"""

import atexit
import os
import secrets
import shutil
import socket
import subprocess
import tempfile
from functools import cache
from itertools import count
from pathlib import Path

import psycopg
import pytest

from scripts.install_test_programs import postgres_folder


class PostgresServer:
    def __init__(self, programs):
        self.password = secrets.token_hex(8)
        self._programs = programs
        self._folder = Path(tempfile.mkdtemp(prefix="tablehand-postgres-"))
        self._numbers = count(1)
        # PostgreSQL will not run as root.
        self._user = "postgres" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
        if self._user:
            shutil.chown(self._folder, self._user)
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        (self._folder / "password").write_text(self.password)
        self._run("initdb", "-Utable", "--pwfile=password", "-Ascram-sha-256", "-EUTF8", "-N")
        with (self._folder / "data" / "postgresql.conf").open("a") as settings:
            print(f"port={self.port}\nlisten_addresses='127.0.0.1'", file=settings)
            print("unix_socket_directories=''\nshared_buffers=16MB", file=settings)
            # The tests crash PostgreSQL and never the machine, so nothing need reach the disk.
            print("fsync=off", file=settings)

    def _run(self, program, *arguments):
        command = [self._programs / program, "-D", "data", *arguments]
        subprocess.run(
            command, cwd=self._folder, user=self._user, check=True, stdout=subprocess.DEVNULL
        )

    @property
    def running(self):
        return (self._folder / "data" / "postmaster.pid").exists()

    def start(self):
        if not self.running:
            self._run("pg_ctl", "start", "--wait", "--log=log")

    def stop(self):
        """As a crash would: with no checkpoint, and no farewell to its clients."""
        if self.running:
            self._run("pg_ctl", "stop", "--wait", "--mode=immediate")

    def restart(self):
        self.stop()
        self.start()

    def remove(self):
        self.stop()
        shutil.rmtree(self._folder)

    def url(self, database):
        return f"postgresql://table:{self.password}@127.0.0.1:{self.port}/{database}"

    def administer(self, sql):
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(sql)

    def new_database(self):
        """Gives its URL."""
        name = f"club_{next(self._numbers)}"
        self.administer(f"CREATE DATABASE {name}")
        return self.url(name)


@cache
def shared_server():
    """One for the process, removed when it ends. None where PostgreSQL is not installed."""
    programs = postgres_folder()
    if programs is None:
        return None
    server = PostgresServer(programs)
    atexit.register(server.remove)
    return server


@pytest.fixture
def postgres():
    server = shared_server() or pytest.skip("PostgreSQL is not installed")
    server.start()
    return server


@pytest.fixture
def postgres_url(postgres):
    return postgres.new_database()
