from argparse import ArgumentParser
from collections.abc import Sequence
from typing import Any

from curation.ledger.labels import catch_up
from curation.management import base
from curation.models import Corpus
from curation.releases.crosscheck import crosscheck


class Command(base.Command):
    help = "Compares the ages with other teams' that were imported for comparison."

    def add_options(self, parser: ArgumentParser) -> None:
        parser.add_argument("--corpus", default="", metavar="NAME", help="where there are several")

    def run(self, **options: Any) -> Any:
        catch_up()
        sources, pairs = crosscheck(Corpus.named(options["corpus"]))
        return {"sources": sources, "differences": [p._asdict() for p in pairs if p.difference]}

    def describe(self, result: Any) -> Sequence[str]:
        lines = []
        for each in result["sources"]:
            line = "{source}: {labels:,} ages, {compared:,} beside one of ours"
            if each["compared"]:
                line += (
                    "; {equal:,} equal, {within_one_year:,} within a year, "
                    "{mean_absolute_difference:.2f} years apart on average"
                )
            lines.append(line.format(**each))
        return lines or [
            "There is nothing to compare. Ingest AgeVoxCeleb's or Common Voice's ages."
        ]
