"""CSV and its relatives."""

import csv
import io
import re
from collections import Counter, deque
from collections.abc import Iterator
from functools import partial
from itertools import chain, islice

from curation.entries import Problem
from curation.errors import UserError
from curation.importers import limits
from curation.importers.reading import Progress
from curation.importers.tables import (
    HEAD_ROWS,
    Line,
    Lines,
    Table,
    find_header,
    known_headers,
    noted,
    skipped,
)
from curation.importers.text import TextFile

_DELIMITERS = ",\t;|"
_EXCEL_HINT = re.compile(r"\"?sep=.\"?\s*", re.I)
_WORD = re.compile(r"[\w.-]*")
_QUOTED = re.compile(r'\s*"(?:[^"]|"")*+"\s*')
_UP_TO_QUOTE = re.compile(r'(?:[^"]++|"")*+"(.?)')
_MAX_REREAD_LINES = 1_000_000


def delimited_table(file: TextFile) -> Table:
    heads = {delimiter: _head(file, delimiter) for delimiter in _DELIMITERS}
    if not all(heads.values()):
        raise UserError(f"{file.path.name} is empty.")
    delimiter = max(heads, key=lambda delimiter: _fit(heads[delimiter]))
    number, header = find_header(heads[delimiter])
    return Table(file.path, header, partial(_rows, file, delimiter, number, len(header)))


def _head(file: TextFile, delimiter: str) -> list[Line]:
    """Split line by line, so that a stray quote in a title cannot hide the header."""
    lines = enumerate(io.StringIO(file.head, newline=""), 1)
    filled = (
        (number, _split(line, delimiter))
        for number, line in lines
        if line.strip().strip(_DELIMITERS) and not _EXCEL_HINT.fullmatch(line)
    )
    return list(islice(filled, HEAD_ROWS))


def _fit(head: list[Line]) -> tuple[int, int, int]:
    """The right delimiter shows the most known headers, and then the most rows of one width."""
    header = find_header(head)[1]
    widths = Counter(len(cells) for _, cells in head)
    return known_headers(header), widths[len(header)] if len(header) > 1 else 0, len(header)


def _split(line: str, delimiter: str) -> list[str]:
    return next(csv.reader([line.rstrip("\r\n")], delimiter=delimiter, skipinitialspace=True), [])


def _rows(file: TextFile, delimiter: str, header: int, width: int, progress: Progress) -> Lines:
    """After a quote that never closes, the lines that it swallowed are read again."""
    source = islice(file.lines(progress), header, None)
    again: deque[str] = deque()
    taken: list[str] = []
    ahead = enumerate(file.lines(Progress()), 1)

    def feed() -> Iterator[str]:
        while line := (again.popleft() if again else next(source, "")):
            taken.append(line)
            yield line

    number, reread = header + 1, 0
    while True:
        try:
            for cells in csv.reader(
                feed(), delimiter=delimiter, skipinitialspace=True, strict=True
            ):
                if len(cells) == 1 < width and not _WORD.fullmatch(cells[0].strip()):
                    yield skipped(number, cells[0], "this line is a note, not a row of the table")
                else:
                    yield number, cells
                if len(taken) > 1 and all(line.count(delimiter) == width - 1 for line in taken):
                    reason = f"a quoted cell holds {len(taken) - 1} more lines that look like rows"
                    yield noted(number, taken[0], reason)
                number += len(taken)
                taken.clear()
            return
        except csv.Error as error:
            if "field limit" in str(error) and len(taken) > 1:
                later = (line for at, line in ahead if at >= number + len(taken))
                if _closes(chain(taken[-1:], later), delimiter):
                    raise limits.cell_too_long(file.path, number) from None
            reread += len(taken) - 1
            if reread > _MAX_REREAD_LINES:
                raise UserError(f"{file.path.name}, row {number}: quotes do not pair up.") from None
            yield _badly_quoted(file, number, taken[0], delimiter, width)
            again.extendleft(reversed(taken[1:]))
            taken.clear()
            number += 1


def _closes(lines: Iterator[str], delimiter: str) -> bool:
    """Whether the next quote ends a cell. After a stray one, the next mostly begins another."""
    found = next(filter(None, map(_UP_TO_QUOTE.match, lines)), None)
    return found is not None and found[1] in ("", "\r", delimiter)


def _badly_quoted(
    file: TextFile, number: int, line: str, delimiter: str, width: int
) -> Line | Problem:
    try:
        lenient = _split(line, delimiter)
    except csv.Error:
        raise limits.cell_too_long(file.path, number) from None
    if line.count('"') % 2:
        return skipped(number, line, "a quote is opened and never closed")
    # Quotes that stop short of the cell's end are part of its text: `"Live" at the Apollo`.
    literal = line.rstrip("\r\n").split(delimiter)
    if len(literal) != width:
        return number, lenient
    pairs = zip(literal, lenient, strict=False)
    return number, [plain if _QUOTED.fullmatch(text) else text for text, plain in pairs]
