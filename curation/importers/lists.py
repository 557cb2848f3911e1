"""A list's lines, without the quotes and empty cells that a spreadsheet adds to them."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property

from curation.entries import Entry, Problem
from curation.importers.cells import clean
from curation.importers.files import InputFile
from curation.importers.reading import Progress
from curation.importers.tables import known_headers

_EMPTY_CELLS = ",;|\t "
_DELIMITER = re.compile(r"[,;|\t]")


class Listed:
    """`head` has the first lines that are not empty. JSON has none, nor has a table."""

    def __init__(self, file: InputFile) -> None:
        self._file = file
        self.progress = Progress()
        self.head = [text for line in self._first if (text := self._plain(line))]
        if any(known_headers(_DELIMITER.split(line)) > 1 for line in self.head):
            self.head = []

    def entries(self, read: Callable[[int, str], Iterable[Entry]]) -> Iterator[Entry]:
        """What `read` makes of each line that is not empty, and of its number."""
        for line in self._lines():
            if isinstance(line, Problem):
                yield line
            elif text := self._plain(line[1]):
                yield from read(line[0], text)

    def _lines(self) -> Iterator[tuple[int, str] | Problem]:
        if self._file.text:
            yield from enumerate(self._file.text.lines(self.progress), 1)
            return
        table = self._file.table
        yield 1, ";".join(table.header)
        for row in table.rows(self.progress):
            yield row if isinstance(row, Problem) else (row[0], ";".join(row[1]))

    @cached_property
    def _first(self) -> list[str]:
        if self._file.text:
            return self._file.first_lines
        table = self._file.table
        return [";".join(cells) for cells in (table.header, *(row[1] for row in table.head))]

    @cached_property
    def _padded(self) -> bool:
        """Where only some lines end in an empty cell, its column is part of a table."""
        return all(line.endswith(tuple(_EMPTY_CELLS)) for line in self._first)

    def _plain(self, line: str) -> str:
        text = clean(line.replace('"', ""))
        filled = text.rstrip(_EMPTY_CELLS)
        return filled if self._padded or not filled else text
