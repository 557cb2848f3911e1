from argparse import ArgumentParser
from collections.abc import Sequence
from typing import Any

from curation.ledger.ingest import set_years
from curation.ledger.labels import catch_up
from curation.management import base
from curation.models import Corpus


class Command(base.Command):
    help = "Shows or sets the years that a corpus's recordings mostly come from."

    def add_options(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", nargs="?", default="", metavar="NAME")
        parser.add_argument("--years", nargs=2, type=int, metavar=("FIRST", "LAST"))

    def run(self, *, name: str = "", years: list[int] | None = None, **_: Any) -> Any:
        corpus = Corpus.named(name)
        if years:
            set_years(corpus, (years[0], years[1]))
            catch_up()
        return {"name": corpus.name, "years": corpus.years}

    def describe(self, result: Any) -> Sequence[str]:
        years = "{} to {}".format(*result["years"]) if result["years"] else "no stated years"
        return [f"{result['name']}: {years}"]
