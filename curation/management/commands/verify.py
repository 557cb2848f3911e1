from argparse import ArgumentParser
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from curation.management import base
from curation.releases.folders import verify


class Command(base.Command):
    help = "Checks a downloaded release against the SHA-256 sums in its manifest."

    def add_options(self, parser: ArgumentParser) -> None:
        parser.add_argument("path", type=Path, metavar="DIR", help="the folder, or the zip")

    def run(self, **options: Any) -> Any:
        return verify(options["path"])

    def describe(self, result: Any) -> Sequence[str]:
        states = ("changed", "missing", "unlisted")
        lines = [f"{state}: {name}" for state in states for name in result[state]]
        if result["ok"]:
            against = "the release here" if result["compared_with_original"] else "the manifest"
            count = len(result["intact"])
            lines.append(f"{result['corpus']} {result['version']}: {count} files match {against}")
        return lines

    def verify(self, result: Any) -> None:
        if not result["ok"]:
            wrong = ", ".join(result["changed"] + result["missing"])
            raise CommandError(f"This is not the release as it was exported: {wrong}.")
