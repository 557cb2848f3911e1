from argparse import ArgumentParser
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from curation.backup.restoring import restore
from curation.db import update_statistics
from curation.fetching.expiry import drop_expired
from curation.management import base


class Command(base.Command):
    help = "Restores a backup, on either database: all of it or nothing."

    def add_options(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument("--replace", action="store_true", help="erase what the workspace holds")

    def run(self, **options: Any) -> Any:
        with base.showing("Restoring") as progress:
            manifest = restore(options["file"], progress, replace=options["replace"])
        drop_expired()
        update_statistics()
        return {"file": str(options["file"]), **manifest.summary}

    def describe(self, result: Any) -> Sequence[str]:
        return [
            "Restored {rows:,} rows and {files:,} files, as of {created_at}.".format(**result),
            "Everybody has to log in again.",
        ]
