import warnings
from argparse import SUPPRESS, ArgumentParser
from typing import Any

from curation.jobs.worker import work
from curation.management import base


class Command(base.Command):
    help = "Runs jobs. Start any number of these, on any machine that reaches the database."
    has_json = False

    def add_options(self, parser: ArgumentParser) -> None:
        parser.add_argument("--slots", type=int, default=6, help="jobs at a time (default: 6)")
        parser.add_argument("--parent", type=int, help=SUPPRESS)

    def run(self, *, slots: int = 6, parent: int | None = None, **_: Any) -> Any:
        # Celery's advice names an option that this command lacks, and its risk is pickle's.
        warnings.filterwarnings("ignore", "You're running the worker with superuser privileges")
        work(slots, parent)
