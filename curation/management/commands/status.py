from argparse import ArgumentParser
from collections.abc import Sequence
from typing import Any

from curation.ledger.labels import catch_up
from curation.ledger.statistics import status
from curation.management import base
from curation.models import Corpus


class Command(base.Command):
    help = "Counts speakers, videos, labels and open conflicts."

    def add_options(self, parser: ArgumentParser) -> None:
        parser.add_argument("--corpus", default="", metavar="NAME", help="default: all of them")

    def run(self, *, corpus: str = "", **_: Any) -> Any:
        catch_up()
        return status([Corpus.named(corpus)] if corpus else list(Corpus.in_use()))

    def describe(self, result: Any) -> Sequence[str]:
        if not result["corpora"]:
            return ["Nothing is imported yet. Try `voxledger ingest PATH` or `voxledger sample`."]
        rows = [
            *((name, result[name]) for name in ("speakers", "videos", "appearances", "utterances")),
            *result["coverage"].items(),
            ("open_conflicts", result["open_conflicts"]),
            *((f"  {kind}", count) for kind, count in result["conflicts"].items()),
        ]
        lines = [f"{name.replace('_', ' '):<26}{count:>10,}" for name, count in rows]
        return [", ".join(result["corpora"]), *lines]
