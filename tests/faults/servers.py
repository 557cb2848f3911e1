"""A PostgreSQL and a Redis that one test has to itself, and so can stop."""

import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

PG_CTL = max(Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"), default=shutil.which("pg_ctl"))

needs_servers = pytest.mark.skipif(
    not (os.environ.get("VOXLEDGER_TEST_DATABASE_URL") and PG_CTL and shutil.which("redis-server")),
    reason="only in a team's set-up, with PostgreSQL and Redis installed",
)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class PostgreSQL:
    def __init__(self):
        self.folder, self.port = tempfile.mkdtemp(), free_port()
        self.url = f"postgresql://voxledger@127.0.0.1:{self.port}/postgres"
        # It refuses to run as root.
        self.user = "postgres" if os.getuid() == 0 else None
        shutil.chown(self.folder, self.user or os.getuid())
        self._control("initdb", "-o", "--username=voxledger --auth=trust -E UTF8 --no-sync")

    def _control(self, *args):
        command = [PG_CTL, "--silent", "--pgdata", self.folder, *args]
        subprocess.run(command, user=self.user, cwd="/", check=True)

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} -k {self.folder} -c fsync=off"
        self._control("start", "--log", f"{self.folder}/log", "-o", options)

    def crash(self):
        self._control("stop", "--mode", "immediate")


@contextmanager
def postgresql():
    server = PostgreSQL()
    server.start()
    try:
        yield server
    finally:
        if Path(server.folder, "postmaster.pid").exists():
            server.crash()
        shutil.rmtree(server.folder)


@contextmanager
def redis(port):
    command = ["redis-server", "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as server:
        try:
            yield
        finally:
            server.kill()
