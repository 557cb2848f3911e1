"""A table's rows by field, with each cell parsed and each fault noted."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, cached_property, partial

from curation.entries import Entry, Field, Problem, Statement
from curation.importers import limits
from curation.importers.cells import (
    MISSING,
    OLDEST_AGE,
    age_statement,
    clean,
    id_fault,
    unescaped,
    youtube_id,
)
from curation.importers.date_cells import is_half_converted, is_swappable
from curation.importers.missing import NAMIBIA, is_namibia, missing_values
from curation.importers.reading import Column, Progress, Unreadable
from curation.importers.tables import Table, noted, skipped
from curation.values.countries import country_statements
from curation.values.dates import EITHER_ORDER, date_statement, day_order
from curation.values.genders import gender_statement
from curation.values.names import display_name

_SWAPPED = (
    "the spreadsheet may have swapped day and month, since it left every date after the 12th as"
    " text; enter the column again as text, or as year-month-day"
)
_REASONS = {
    Field.GENDER: "not a known gender term",
    Field.NATIONALITY: "not a country that has an ISO code today",
    Field.AGE: f"not an age from 0 to {OLDEST_AGE}",
}


class SkipRowError(Exception):
    def __init__(self, field: str, reason: str) -> None:
        self.field = field
        self.reason = reason


class RowReader:
    """A cursor: `cells` holds the present row's values by field, without the missing ones."""

    def __init__(self, table: Table, fields: Mapping[str, int], order: str) -> None:
        self.table = table
        self.fields = fields
        self.progress = Progress()
        self.number = 0
        self.cells: dict[str, str] = {}
        self._orders = dict.fromkeys(fields, order)
        self._problems: list[Problem] = []
        self._half_converted = cache(partial(is_half_converted, table))

    def columns(self) -> list[Column]:
        return self.table.columns({index: field for field, index in self.fields.items()})

    def entries(self, read: Callable[["RowReader"], Iterable[Entry]]) -> Iterator[Entry]:
        """What `read` makes of each row. A row that it skips yields nothing but its problem."""
        fields = [
            (field, index, missing_values(self.table, field, index))
            for field, index in self.fields.items()
        ]
        for row in self.table.rows(self.progress):
            if isinstance(row, Problem):
                yield row
                continue
            self.number, cells = row
            self.cells = {
                field: value
                for field, index, missing in fields
                if (value := clean(cells[index])) not in missing
            }
            try:
                yield from list(read(self))
                yield from self._problems
            except SkipRowError as skip:
                raw = self.cells.get(skip.field, "")
                yield skipped(self.number, raw, skip.reason, self._column(skip.field))
            self._problems.clear()

    def note(self, field: str, reason: str, raw: str = "") -> None:
        raw = raw or self.cells.get(field, "")
        self._problems.append(noted(self.number, raw, reason, self._column(field)))

    def id(self, field: str, *, required: bool = True) -> str:
        text = self.cells.get(field, "")
        if field == "video_id" and "/" in text:
            text = youtube_id(text) or text
        if (text or required) and (fault := id_fault(text)):
            raise SkipRowError(field, fault)
        if text in MISSING and text:
            self.note(field, "read as an id; where there is none, leave the cell empty")
        return text

    def short(self, field: str) -> str:
        """A cell that may become a record's key or name."""
        text = self.cells.get(field, "")
        if len(text) > limits.MAX_NAME_CHARACTERS:
            raise SkipRowError(field, f"longer than {limits.MAX_NAME_CHARACTERS} characters")
        return text

    def name(self, field: str) -> str:
        return plain_name(self.short(field)) if field in self.cells else ""

    def gender(self, field: str) -> list[Statement]:
        raw = self.cells.get(field)
        return self._noted(field, [gender_statement(raw)]) if raw else []

    def countries(self, field: str) -> list[Statement]:
        raw = self.cells.get(field)
        if raw == NAMIBIA and self._namibia is None:
            self.note(field, "Namibia or a missing value: write NAM, or leave the cell empty")
            return [Statement(Field.NATIONALITY, raw, "")]
        if not raw or (raw == NAMIBIA and not self._namibia):
            return []
        return self._noted(field, country_statements(raw))

    @cached_property
    def _namibia(self) -> bool | None:
        return is_namibia(self.table, self.fields)

    def age(self, field: str) -> list[Statement]:
        raw = self.cells.get(field)
        return self._noted(field, [age_statement(raw)]) if raw else []

    def date(self, field: str, about: Field) -> list[Statement]:
        raw = self.cells.get(field)
        if not raw:
            return []
        if self.table.is_sheet and is_swappable(raw) and self._half_converted(self.fields[field]):
            self.note(field, _SWAPPED)
            return [Statement(about, raw, "")]
        statement = date_statement(about, raw, self._orders[field])
        if statement.value:
            return [statement]
        if self.settle_order(field, self.number, raw):
            statement = date_statement(about, raw, self._orders[field])
        return self._noted(field, [statement])

    def settle_order(self, field: str, number: int, raw: str) -> bool:
        """If `raw` needs an order of day and month, take the one that its whole column proves."""
        if self._orders[field] or day_order(raw) != EITHER_ORDER:
            return False
        index = self.fields[field]
        proved = {day_order(clean(cells[index])) for cells in self.table.cells()} - {
            "",
            EITHER_ORDER,
        }
        if len(proved) != 1:
            column = "has dates in both orders" if proved else "does not show which"
            raise Unreadable(
                f"{self.table.path.name}, row {number}: {raw!r} could have the day or the month"
                f" first, and column {self._column(field)!r} {column}. Say which with"
                " --dates dmy or --dates mdy.",
                self.columns(),
            )
        self._orders[field] = proved.pop()
        return True

    def _noted(self, field: str, statements: list[Statement]) -> list[Statement]:
        for statement in statements:
            if not statement.value:
                self.note(field, _why_unreadable(statement), statement.raw)
        return statements

    def _column(self, field: str) -> str:
        return self.table.names[self.fields[field]] if field in self.fields else ""


def _why_unreadable(statement: Statement) -> str:
    if statement.field in _REASONS:
        return _REASONS[statement.field]
    if statement.raw.isdigit() and len(statement.raw) == 5:
        return "looks like a spreadsheet's count of days; format the column as dates"
    return "not a date, or a year of three or four digits"


def plain_name(text: str) -> str:
    # Escapes can hide a NUL at any depth, so cleaning comes last.
    name = display_name(unescaped(text))
    return clean(name) if "%" in text else name
