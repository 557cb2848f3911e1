"""A table, whatever format it came in."""

from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from functools import cached_property
from itertools import islice
from pathlib import Path

from curation.entries import Problem
from curation.importers import limits
from curation.importers.cells import clean, filled
from curation.importers.fields import KNOWN_HEADERS, header_key
from curation.importers.reading import Column, Progress

Line = tuple[int, list[str]]
"""A row's number as an editor shows it, and its cells."""
Lines = Generator[Line | Problem, None, None]

HEAD_ROWS = 50
_SAMPLES = 3
_QUOTED_CHARACTERS = 200


class Table:
    """`lines` starts a new pass over the rows below the header."""

    def __init__(
        self,
        path: Path,
        header: Sequence[str],
        lines: Callable[[Progress], Lines],
        is_sheet: bool = False,
    ) -> None:
        if len(header) > limits.MAX_COLUMNS:
            raise limits.over_limit(path, "its width", limits.MAX_COLUMNS, "columns")
        self.path = path
        self.is_sheet = is_sheet
        self.names = _distinct(header)
        self.keys = [header_key(name) for name in header]
        self.header = list(header)
        self._lines = lines

    def rows(self, progress: Progress) -> Lines:
        """Without empty rows, and padded to the width of the header."""
        width = len(self.names)
        with closing(self._lines(progress)) as lines:
            for line in lines:
                if isinstance(line, Problem):
                    yield line
                    continue
                number, cells = line
                # Files that were joined repeat their header.
                if cells == self.header or not any(map(str.strip, cells)):
                    continue
                if len(cells) != width:
                    if any(map(str.strip, cells[width:])):
                        reason = f"the row has {len(cells)} cells and the header {width}"
                        yield skipped(number, " | ".join(cells), reason)
                        continue
                    cells += [""] * (width - len(cells))
                yield line

    @cached_property
    def head(self) -> list[Line]:
        with closing(self.rows(Progress())) as rows:
            return [row for row in islice(rows, HEAD_ROWS) if not isinstance(row, Problem)]

    def samples(self, index: int) -> list[str]:
        return [value for _, cells in self.head if (value := filled(cells[index]))]

    def cells(self) -> Iterator[list[str]]:
        """A pass of its own over every row, to settle what one cell leaves open."""
        with closing(self.rows(Progress())) as rows:
            yield from (row[1] for row in rows if not isinstance(row, Problem))

    def has(self, keys: str) -> bool:
        return set(keys.split()) <= set(self.keys)

    def columns(self, fields: Mapping[int, str]) -> list[Column]:
        """For a preview, given the field that each column fills."""
        return [
            Column(name, fields.get(index, ""), _first_few(self.samples(index)))
            for index, name in enumerate(self.names)
        ]


def noted(number: int, raw: str, reason: str, column: str = "") -> Problem:
    return Problem(number, column, clean(raw[:_QUOTED_CHARACTERS]), reason)


def skipped(number: int, raw: str, reason: str, column: str = "") -> Problem:
    return noted(number, raw, reason, column)._replace(skipped=True)


def check_cells(path: Path, number: int, cells: list[str]) -> None:
    if max(map(len, cells), default=0) > limits.MAX_CELL_CHARACTERS:
        raise limits.cell_too_long(path, number)


def known_headers(cells: Iterable[str]) -> int:
    return len(KNOWN_HEADERS.intersection(map(header_key, islice(cells, limits.MAX_COLUMNS))))


def find_header(head: Sequence[Line]) -> Line:
    """Of the rows wide enough not to be a title, the first that names the most fields."""
    widths = [_width(cells) for _, cells in head]
    usual = sorted(widths)[len(widths) // 2]
    wide = [line for line, count in zip(head, widths, strict=True) if count * 2 > usual]
    return max(wide or head, key=lambda line: known_headers(line[1]))


def _width(cells: list[str]) -> int:
    """pandas and R give no name to the row numbers that they write first."""
    filled = [bool(cell.strip()) for cell in cells]
    return len(filled) if filled[1:] and all(filled[1:]) else sum(filled)


def _distinct(header: Sequence[str]) -> list[str]:
    names: list[str] = []
    for position, cell in enumerate(header, 1):
        name = " ".join(clean(cell)[:_QUOTED_CHARACTERS].split()) or f"column {position}"
        names.append(f"{name} ({position})" if name in names else name)
    return names


def _first_few(values: list[str]) -> list[str]:
    return list(dict.fromkeys(value[:_QUOTED_CHARACTERS] for value in values))[:_SAMPLES]
