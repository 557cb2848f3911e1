from argparse import ArgumentParser
from collections.abc import Sequence
from typing import Any

from curation.api.serializers import ConflictSerializer
from curation.facts import Kind
from curation.ledger.labels import catch_up
from curation.management import base
from curation.models import Conflict, Corpus


class Command(base.Command):
    help = "Lists the open conflicts."

    def add_options(self, parser: ArgumentParser) -> None:
        parser.add_argument("--kind", choices=[kind.value for kind in Kind])
        parser.add_argument("--corpus", default="", metavar="NAME", help="default: all of them")

    def run(self, *, kind: str | None = None, corpus: str = "", **_: Any) -> Any:
        catch_up()
        conflicts = Conflict.objects.filter(state=Conflict.State.OPEN)
        if kind:
            conflicts = conflicts.filter(kind=kind)
        if corpus:
            conflicts = conflicts.filter(corpus=Corpus.named(corpus))
        rows = conflicts.select_related("speaker__corpus", "other", "video").order_by("pk")
        return ConflictSerializer(rows, many=True).data

    def describe(self, result: Any) -> Sequence[str]:
        line = "{id:>6}  {kind:<15}  {speakers[0]} {name}: {summary}"
        return [line.format(**each) for each in result] or ["No conflict is open."]
