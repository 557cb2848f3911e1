"""Excel workbooks."""

import re
import zlib
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple
from zipfile import BadZipFile, ZipFile

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from curation.errors import UserError
from curation.importers import limits
from curation.importers.cells import as_text
from curation.importers.fields import header_key
from curation.importers.reading import Progress
from curation.importers.tables import (
    HEAD_ROWS,
    Line,
    Lines,
    Table,
    check_cells,
    find_header,
    known_headers,
    skipped,
)

_DAMAGE = (BadZipFile, CalamineError, EOFError, OSError, RuntimeError, ValueError, zlib.error)
_FILLED_CELL = re.compile(rb' r="([A-Z]{1,3})(\d{1,7})"[^<>]*(?<!/)>')


class _Sheet(NamedTuple):
    cells: CalamineSheet
    header_row: int
    header: list[str]

    @property
    def keys(self) -> list[str]:
        return [key for name in self.header if (key := header_key(name))]


def is_workbook(path: Path) -> bool:
    with path.open("rb") as stream:
        start = stream.read(4)
    if start == b"\xd0\xcf\x11\xe0":
        raise UserError(f"{path.name} is an xls file or has a password. Save it as plain xlsx.")
    return start == b"PK\x03\x04"


def workbook_table(path: Path) -> Table:
    """The sheet that names the most fields, followed by every sheet with the same columns."""
    try:
        _check_size(path)
        sheets = list(_sheets(path))
    except _DAMAGE as error:
        raise UserError(f"{path.name} is a damaged workbook: {error}") from error
    if not sheets:
        raise UserError(f"{path.name} is empty.")
    main = max(sheets, key=lambda sheet: known_headers(sheet.header))
    return Table(path, main.header, partial(_rows, path, sheets, main), is_sheet=True)


def _check_size(path: Path) -> None:
    with ZipFile(path) as archive:
        if "xl/workbook.xml" not in archive.namelist():
            raise UserError(f"{path.name} is not an xlsx workbook. Unpack it, or save it as xlsx.")
        if sum(member.file_size for member in archive.infolist()) > limits.MAX_FILE_BYTES:
            raise limits.over_limit(path, "its expanded size", limits.MAX_FILE_BYTES, "bytes")
        sheets = (name for name in archive.namelist() if name.startswith("xl/worksheets/"))
        if sum(_area(archive, name) for name in sheets) > limits.MAX_SHEET_CELLS:
            what = "the area up to its last filled row and column"
            raise limits.over_limit(path, what, limits.MAX_SHEET_CELLS, "cells")


def _area(archive: ZipFile, name: str) -> int:
    """Measured before loading: one stray cell in a far corner would exhaust the memory."""
    columns: set[bytes] = set()
    height, carried = 0, b""
    with archive.open(name) as stream:
        while block := stream.read(1 << 20):
            if found := _FILLED_CELL.findall(carried + block):
                letters, rows = zip(*found, strict=True)
                columns.update(letters)
                height = max(height, *map(int, set(rows)))
            carried = block[-200:]
    widths = (sum((c - 64) * 26**i for i, c in enumerate(reversed(each))) for each in columns)
    return height * max(widths, default=0)


def _sheets(path: Path) -> Iterator[_Sheet]:
    with path.open("rb") as stream, CalamineWorkbook.from_filelike(stream) as workbook:
        for about in workbook.sheets_metadata:
            if about.typ == SheetTypeEnum.WorkSheet and about.visible == SheetVisibleEnum.Visible:
                cells = workbook.get_sheet_by_name(about.name, load_merged_cells=False)
                if head := list(islice(_lines(cells), HEAD_ROWS)):
                    yield _Sheet(cells, *find_header(head))


def _lines(sheet: CalamineSheet) -> Iterator[Line]:
    if sheet.start is not None:
        rows: Iterator[Sequence[object]] = sheet.iter_rows(preserve_errors=True)
        for number, row in enumerate(rows, 1):
            # One far cell leaves a million empty rows above it.
            if row.count("") < len(row):
                yield number, [c.value if isinstance(c, CellError) else as_text(c) for c in row]


def _rows(path: Path, sheets: list[_Sheet], main: _Sheet, progress: Progress) -> Lines:
    total, done = sum(sheet.cells.total_height + 1 for sheet in sheets), 0
    for sheet in sheets:
        if sorted(sheet.keys) != sorted(main.keys):
            reason = f"this sheet is not read: its columns are not those of {main.cells.name!r}"
            yield skipped(sheet.header_row, sheet.cells.name, reason)
            continue
        order = _order(sheet, main)
        for number, cells in _lines(sheet.cells):
            if number <= sheet.header_row:
                continue
            check_cells(path, number, cells)
            done += 1
            progress.done = min(done / total, 1.0)
            yield number, [cells[index] if index >= 0 else "" for index in order]
    progress.done = 1.0


def _order(sheet: _Sheet, main: _Sheet) -> list[int]:
    """Where `sheet` has each of the main sheet's columns."""
    if sheet.header == main.header:
        return list(range(len(main.header)))
    keys = [header_key(name) for name in sheet.header]
    return [keys.index(key) if key else -1 for key in map(header_key, main.header)]
