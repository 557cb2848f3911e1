"""The CSV files that every export has."""

import csv
import io
import re

from curation.releases.frozen import Frozen, Table

TABLE_FILES = ("speakers.csv", "ages.csv", "evidence.csv", "splits.csv", "conflicts.csv")

_FREE_TEXT = frozenset({"name", "subset", "value", "record", "citation", "split", "side"})
"""Ids are left alone: they may begin with `-`, and imports admit none that could be a formula."""
_FORMULA = re.compile(r"[=+@\t\r]|-(?!\d+$)")


def as_text(cell: object) -> object:
    """Keeps a spreadsheet from running a cell."""
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell


def csv_bytes(table: Table) -> bytes:
    rows = table.rows
    if free := [n for n, column in enumerate(table.columns) if column in _FREE_TEXT]:
        rows = [list(row) for row in rows]
        for row in rows:
            for n in free:
                row[n] = as_text(row[n])
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(table.columns)
    writer.writerows(rows)
    return text.getvalue().encode()


def csv_files(frozen: Frozen) -> dict[str, bytes]:
    return {name: csv_bytes(getattr(frozen, name.removesuffix(".csv"))) for name in TABLE_FILES}
