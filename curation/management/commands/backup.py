from argparse import ArgumentParser
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from curation.backup.saving import back_up
from curation.management import base


class Command(base.Command):
    help = "Saves the whole workspace in one private file, while it is in use."

    def add_options(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="a new file, in zip format")

    def run(self, **options: Any) -> Any:
        path = options["file"]
        with base.showing("Saving") as progress:
            manifest = back_up(path, progress)
        return {"file": str(path), "bytes": path.stat().st_size, **manifest.summary}

    def describe(self, result: Any) -> Sequence[str]:
        return [
            "Saved {rows:,} rows and {files:,} files in {file}.".format(**result),
            "It holds password hashes and the services' keys, so keep it private.",
        ]
