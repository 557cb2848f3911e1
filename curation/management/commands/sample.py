from argparse import ArgumentParser
from collections.abc import Sequence
from typing import Any

from curation.management import base


class Command(base.Command):
    help = "Loads a small corpus of fictional people that has every kind of conflict."

    def add_options(self, parser: ArgumentParser) -> None:
        parser.add_argument("--remove", action="store_true", help="delete it and its decisions")

    def run(self, *, remove: bool = False, **_: Any) -> Any:
        if remove:
            return base.run_job("remove_sample", "Remove the sample", {})
        return base.run_job("sample", "Load the sample", {})

    def describe(self, result: Any) -> Sequence[str]:
        return [result["message"]]
