"""The files that every export has."""

from curation.releases.card import card
from curation.releases.columns import COLUMNS, TEXT, dictionary
from curation.releases.formats import Files, Material
from curation.releases.formats.text import as_text, csv_bytes
from curation.releases.frozen import Table


def files(material: Material) -> Files:
    tables = material.frozen.published
    columns = dictionary(tables)
    return {
        **{f"{name}.csv": _escaped(table) for name, table in tables.items()},
        "columns.csv": csv_bytes(columns.columns, columns.rows),
        "README.md": card(material.frozen).encode(),
    }


def _escaped(table: Table) -> bytes:
    """Ids are left alone: they may begin with `-`, and imports admit none that is a formula."""
    columns = [table.column(name) for name in table.columns]
    for name, cells in zip(table.columns, columns, strict=True):
        distinct = set(cells) if COLUMNS[name].kind == TEXT else ()
        if unsafe := {cell: safe for cell in distinct if (safe := as_text(cell)) != cell}:
            cells[:] = [unsafe.get(cell, cell) for cell in cells]
    return csv_bytes(table.columns, zip(*columns, strict=True))
