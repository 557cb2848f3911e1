from argparse import ArgumentParser
from collections.abc import Sequence
from typing import Any

from curation.ledger.starting import LOADING_SAMPLE, REMOVING_SAMPLE
from curation.management import base


class Command(base.Command):
    help = "Loads a small corpus of fictional people that has every kind of conflict."

    def add_options(self, parser: ArgumentParser) -> None:
        parser.add_argument("--remove", action="store_true", help="delete it and its decisions")

    def run(self, *, remove: bool = False, **_: Any) -> Any:
        return base.run_job(*(REMOVING_SAMPLE if remove else LOADING_SAMPLE))

    def describe(self, result: Any) -> Sequence[str]:
        return [result["message"]]
