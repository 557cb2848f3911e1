from argparse import ArgumentParser
from collections.abc import Sequence
from typing import Any

from curation.facts import Kind
from curation.ledger.labels import catch_up
from curation.management import base
from curation.models import Conflict, Corpus, Video


class Command(base.Command):
    help = "Lists the open conflicts, in the order of the queue."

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
        rows = conflicts.order_by("-priority", "pk").values_list(
            *("pk", "kind", "speaker__code", "other__code"),
            *("speaker__name", "corpus__name", "video__key", "summary"),
        )
        return [
            {
                "id": pk,
                "kind": kind,
                "speakers": [code, other] if other else [code],
                "name": name,
                "corpus": corpus,
                "video_id": video and Video.name_of(video),
                "summary": summary,
            }
            for pk, kind, code, other, name, corpus, video, summary in rows
        ]

    def describe(self, result: Any) -> Sequence[str]:
        line = "{id:>6}  {kind:<15}  {speakers[0]} {name}: {summary}"
        return [line.format(**each) for each in result] or ["No conflict is open."]
