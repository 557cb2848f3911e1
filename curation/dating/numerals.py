"""What a run of digits and separators, such as `28.01.2013` or `2014/15`, can mean."""

import re
from calendar import monthrange
from functools import lru_cache
from typing import NamedTuple

from curation.dating.basis import Basis
from curation.values.partial_date import PartialDate

YEAR = r"(?:19|20)[0-9]{2}"
LONGEST_RUN = len("28.01.2013-29.01.2013")

_YEAR = re.compile(YEAR)
_YEAR_LAST = re.compile(rf"(?:\d\d?\.?-(?=\d\d?[./]))?(\d\d?)([./_-])(\d\d?)\2({YEAR})")
_YEAR_FIRST = re.compile(rf"({YEAR})([./_-])(\d\d?)\2(\d\d?)")
_SHORT = re.compile(r"(\d\d?)([./-])(\d\d?)\2(\d\d)")
_COMPACT_YEAR_FIRST = re.compile(rf"({YEAR})(\d\d)(\d\d)")
_COMPACT_YEAR_LAST = re.compile(rf"(\d\d)(\d\d)({YEAR})")
_SPAN = re.compile(rf"({YEAR})[/_-]({YEAR})")
# Issue 3/2013, season 2014/15, "part 1-2013". Longer neighbours make a telephone number.
_NUMBERED = re.compile(rf"(?:\d\d?[/_-]|0\d\.|1[012]\.)?({YEAR})(?:[/_-]\d\d?)?")
_CENTURY_PIVOT = 45
# Rarely footage: often minutes, points, or years of the Buddhist era.
_DOUBTFUL_SHORT_YEARS = range(36, 70)


class Mention(NamedTuple):
    """A date at `text[start:end]`, with the basis that its form alone gives it."""

    start: int
    end: int
    date: PartialDate
    basis: Basis


def calendar_day(year: int, month: int, day: int) -> PartialDate | None:
    if 1 <= month <= 12 and 1 <= day <= monthrange(year, month)[1]:
        return PartialDate(year, month, day)
    return None


def either_order(year: int, first: int, second: int) -> PartialDate | None:
    """The day if only one order of day and month is possible, else the year."""
    days = {calendar_day(year, first, second), calendar_day(year, second, first)} - {None}
    return PartialDate(year) if len(days) > 1 else next(iter(days), None)


def year_first_reading(raw: str) -> PartialDate | None:
    """What a date with a two-digit year would mean in East Asia: `14.05.08` as 8 May 2014."""
    if short := _SHORT.fullmatch(raw):
        return calendar_day(2000 + int(short[1]), int(short[3]), int(short[4]))
    return None


@lru_cache(maxsize=16_384)
def read_run(run: str) -> tuple[Mention, ...]:
    """Positions count from the start of `run`."""
    if whole := _whole_date(run):
        return (Mention(0, len(run), *whole),)
    if _SPAN.fullmatch(run) or _NUMBERED.fullmatch(run) or _YEAR_LAST.fullmatch(run):
        return tuple(
            Mention(*year.span(), PartialDate(int(year[0])), Basis.BARE_YEAR)
            for year in _YEAR.finditer(run)
        )
    first, _, last = run.partition("-")
    if (opening := _whole_date(first)) and (closing := _whole_date(last)):
        return Mention(0, len(first), *opening), Mention(len(first) + 1, len(run), *closing)
    return ()


def _whole_date(run: str) -> tuple[PartialDate, Basis] | None:
    date, basis = None, Basis.FULL_DATE
    if found := _YEAR_LAST.fullmatch(run):
        date = either_order(int(found[4]), int(found[1]), int(found[3]))
        if date and found.start(1):  # several days
            date = date._replace(day=0)
    elif found := _YEAR_FIRST.fullmatch(run):
        date = calendar_day(int(found[1]), int(found[3]), int(found[4]))
    elif found := _SHORT.fullmatch(run):
        year = int(found[4])
        century = 2000 if year < _CENTURY_PIVOT else 1900
        date = either_order(century + year, int(found[1]), int(found[3]))
        # Versions and scores have dots or hyphens, and no padding.
        if year in _DOUBTFUL_SHORT_YEARS or (found[2] != "/" and len(run) < len("01.02.03")):
            basis = Basis.POSSIBLE
    else:
        basis = Basis.POSSIBLE
        if found := _COMPACT_YEAR_FIRST.fullmatch(run):
            date = calendar_day(*map(int, found.groups()))
        if not date and (found := _COMPACT_YEAR_LAST.fullmatch(run)):
            date = either_order(int(found[3]), int(found[1]), int(found[2]))
    return (date, basis) if date else None
