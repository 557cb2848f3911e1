from argparse import ArgumentParser
from collections.abc import Sequence
from typing import Any

from curation.errors import UserError
from curation.ledger.starting import withdrawing
from curation.management import base
from curation.models import Import


class Command(base.Command):
    help = "Lists the imports, after withdrawing or restoring one if asked."

    def add_options(self, parser: ArgumentParser) -> None:
        change = parser.add_mutually_exclusive_group()
        change.add_argument("--withdraw", type=int, metavar="ID", help="hide what it brought")
        change.add_argument("--restore", type=int, metavar="ID", help="undo a withdrawal")

    def run(self, *, withdraw: int | None = None, restore: int | None = None, **_: Any) -> Any:
        shown = Import.written().order_by("pk")
        if (pk := withdraw if restore is None else restore) is not None:
            if not (imported := shown.filter(pk=pk).first()):
                raise UserError(f"There is no import {pk}. `voxledger imports` lists them.")
            base.run_job(*withdrawing(imported, restore=restore is not None))
        return [imported.summary for imported in shown]

    def describe(self, result: Any) -> Sequence[str]:
        return ["{id:>4}  {state:<9}  {name} ({kind}, {source})".format(**each) for each in result]
