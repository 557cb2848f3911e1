from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from curation.importers import FIELDS, find_inputs
from curation.ledger.ingest import Request
from curation.ledger.starting import import_title
from curation.management import base
from curation.models import Import

PROBLEMS_SHOWN = 3


def _pair(text: str) -> tuple[str, str]:
    field, equals, column = text.partition("=")
    if not equals:
        raise ArgumentTypeError(f"write it as FIELD=COLUMN; the fields are {', '.join(FIELDS)}")
    return field.strip(), column


class Command(base.Command):
    help = "Imports files and folders: all of them or, if one cannot be read, none."

    def add_options(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("paths", nargs="+", type=Path, metavar="PATH")
        add("--corpus", default="", metavar="NAME", help="the corpus that the files belong to")
        add("--source", default="", metavar="NAME", help="who says so (default: the file's name)")
        add(
            "--map",
            action="append",
            default=[],
            type=_pair,
            metavar="FIELD=COLUMN",
            help="name an unusual column",
        )
        add("--dates", choices=["dmy", "mdy"], default="", help="how to read 01/02/1987")
        add("--replace", action="store_true", help="withdraw earlier imports of the same file name")

    def run(self, **options: Any) -> Any:
        inputs = find_inputs(options["paths"])
        for path, reason in inputs.ignored:
            self.warn(f"Left out {path}: {reason}")
        paths = inputs.paths()
        said = (
            options["corpus"],
            options["source"],
            dict(options["map"]),
            options["dates"],
            options["replace"],
        )
        files = [asdict(Request(str(path.absolute()), *said)) for path in paths]
        title = import_title([path.name for path in paths])
        outcomes = base.run_job("ingest", title, {"files": files})["imports"]
        imports = Import.objects.select_related("corpus", "source").in_bulk(
            o["id"] for o in outcomes
        )
        return [imports[outcome["id"]].summary | outcome for outcome in outcomes]

    def describe(self, result: Any) -> Sequence[str]:
        return [line for each in result for line in _lines(each)]


def _lines(each: dict[str, Any]) -> Iterator[str]:
    if each["status"] == "unchanged":
        yield f"{each['file']}: already imported, nothing changed"
        return
    where = f" in corpus {each['corpus']}" if each["corpus"] else ""
    yield f"{each['file']}: {each['status']} as {each['kind']}{where}, source {each['source']}"
    for name in ("read", "added"):
        if each[name]:
            yield f"  {name} " + ", ".join(f"{n:,} {noun}" for noun, n in each[name].items())
    for problem in each["problems"][:PROBLEMS_SHOWN]:
        fate = "skipped" if problem["skipped"] else "kept raw"
        row = f"row {problem['row']}" if problem["row"] else ""
        place = ", ".join(filter(None, [row, problem["column"], repr(problem["raw"])]))
        yield f"  {fate}: {problem['reason']} ({place})"
    if (more := each["skipped"] + each["kept_raw"] - PROBLEMS_SHOWN) > 0:
        yield f"  and {more:,} more problems (see --json)"
