"""The `voxledger` command in a data folder of its own, with every outside address on loopback."""

import json
import os
import sqlite3
import subprocess
import sys
import tempfile
import uuid
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any
from urllib.parse import urlsplit

import psycopg

from curation.sources import SERVICES

ROOT = Path(__file__).resolve().parents[1]
DATA = ROOT.parent / "shared" / "data"
LISTS = (
    "vox1_meta.csv",
    "vox2_meta.csv",
    "vox2_meta_named.csv",
    "voxceleb_person_videos.json",
    "voxceleb2_person_videos.json",
)
"""VoxCeleb's speakers and videos, without any label of the 2021 release."""

NOWHERE = "http://127.0.0.1:9"
_OUTSIDE = ["VOXLEDGER_DOWNLOAD_URL"] + [
    f"VOXLEDGER_{name.upper()}_{field}"
    for name in SERVICES
    for field in ("ENDPOINT", "SEARCH_ENDPOINT")
]
_COMMAND = (sys.executable, "-m", "voxledger")


class ProductError(Exception):
    """The product did not do what it was asked."""


@dataclass
class Usage:
    """Filled in when the command has ended. `megabytes` is the peak of its largest process."""

    output: IO[bytes]
    seconds: float = 0
    megabytes: float = 0
    result: Any = None


class Product:
    """On SQLite, unless `environment` has a DATABASE_URL."""

    def __init__(self, home: Path, environment: Mapping[str, str] | None = None) -> None:
        self.home = home
        self.environment = {
            **{k: v for k, v in os.environ.items() if not k.startswith("VOXLEDGER_")},
            **dict.fromkeys(_OUTSIDE, NOWHERE),
            "HF_HUB_OFFLINE": "1",
            "DJANGO_SETTINGS_MODULE": "voxledger.settings",
            "VOXLEDGER_HOME": str(home),
            "DATABASE_URL": "",
            "REDIS_URL": "",
            **(environment or {}),
        }

    def start(self, *args: str | Path, **options: Any) -> "subprocess.Popen[bytes]":
        return subprocess.Popen([*_COMMAND, *args], env=self.environment, cwd=ROOT, **options)

    @contextmanager
    def running(self, *args: str | Path) -> Iterator[Usage]:
        """Leaving it stops the command, if that has not ended."""
        with tempfile.TemporaryFile() as log, tempfile.NamedTemporaryFile() as used:
            command = [sys.executable, "-IS", str(ROOT / "benchmarks" / "measure.py"), used.name]
            with subprocess.Popen(
                [*command, *_COMMAND, *args],
                env=self.environment,
                cwd=ROOT,
                stdout=subprocess.PIPE,
                stderr=log,
            ) as process:
                assert process.stdout
                try:
                    yield (usage := Usage(process.stdout))
                finally:
                    # Output that has ended means a process that is about to.
                    if stopped := not process.stdout.closed:
                        process.terminate()
            if process.returncode and not stopped:
                log.seek(0)
                raise ProductError(log.read()[-2000:].decode(errors="replace").strip())
            usage.seconds, usage.megabytes = map(float, used.read().split())

    def timed(self, *args: str | Path) -> Usage:
        """Runs a command to its end. `result` is what `--json` prints."""
        with self.running(*args, "--json") as usage, usage.output:
            printed = usage.output.read()
        usage.result = json.loads(printed)
        return usage

    def run(self, *args: str | Path) -> Any:
        return self.timed(*args).result

    def rows(self, query: str) -> list[Any]:
        with closing(sqlite3.connect(self.home / "voxledger.sqlite3")) as database:
            return database.execute(query).fetchall()


@contextmanager
def new_database(server: str, *, keep: bool = False) -> Iterator[str]:
    """The URL of an empty database on a PostgreSQL server. No server means SQLite, and no URL."""
    if not server:
        yield ""
        return
    name = f"workspace_{uuid.uuid4().hex}"
    with psycopg.connect(server, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name}".encode())
        try:
            yield urlsplit(server)._replace(path=f"/{name}").geturl()
        finally:
            if not keep:
                admin.execute(f"DROP DATABASE {name} WITH (FORCE)".encode())
