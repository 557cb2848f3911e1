"""The `voxledger` command in a data folder of its own, on SQLite."""

import json
import os
import sqlite3
import subprocess
import sys
from collections.abc import Mapping
from contextlib import closing
from pathlib import Path
from typing import Any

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


class Product:
    def __init__(self, home: Path, environment: Mapping[str, str] | None = None) -> None:
        self.home = home
        own = {"VOXLEDGER_HOME": str(home), "DATABASE_URL": "", "REDIS_URL": ""}
        self.environment = {**os.environ, **own, **(environment or {})}

    def start(self, *args: str | Path, **options: Any) -> "subprocess.Popen[bytes]":
        command = [sys.executable, "-m", "voxledger", *args]
        return subprocess.Popen(command, env=self.environment, cwd=ROOT, **options)

    def run(self, *args: str | Path) -> Any:
        """What `--json` prints."""
        process = self.start(*args, "--json", stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        out, errors = process.communicate()
        if process.returncode:
            sys.exit((out + errors[-2000:]).decode())
        return json.loads(out)

    def rows(self, query: str) -> list[Any]:
        with closing(sqlite3.connect(self.home / "voxledger.sqlite3")) as database:
            return database.execute(query).fetchall()
