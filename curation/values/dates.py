"""Dates as sources and people write them. What is not certain is left unread."""

import re
from calendar import monthrange
from datetime import UTC, datetime
from functools import lru_cache
from unicodedata import normalize

from curation.entries import DOUBTFUL_DAY, Field, Statement
from curation.values.partial_date import PartialDate

ORDERS = ("dmy", "mdy")
EITHER_ORDER = "either"

# A larger number is a spreadsheet's count of days, or a stand-in such as 9999.
_LAST_YEAR = 2200
_LIFE_DATES = (Field.BIRTH_DATE, Field.DEATH_DATE)
_MONTH_NAMES = (
    "january february march april may june july august september october november december"
)
_MONTHS = {
    name[:length]: number
    for number, name in enumerate(_MONTH_NAMES.split(), 1)
    for length in range(3, len(name) + 1)
}

_ZONE = r"(?: ?(?:z|utc|gmt))?(?: ?[+-]\d\d(?::?\d\d)?)?"
_TIME = rf"(?:(?:t|,? )\d\d?:\d\d(?::\d\d(?:[.,]\d+)?)?(?: ?[ap]m)?{_ZONE}|z|[+-]\d\d:\d\d)?"
_WEEKDAY = r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? )?"
_YEAR = r"(?P<year>\d{4})"
_MONTH = r"(?P<month>[a-z]{3,9})\.?"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|\.)?"
_GAP = r"(?:, ?|[ /.-])"
_SHAPES = [
    re.compile(shape, re.ASCII)
    for shape in (
        r"(?P<year>[+-]?\d{4}|-?\d{3}(?=-))(?P<gap>[/.-])(?P<month>\d\d?)(?P=gap)(?P<day>\d\d?)"
        + _TIME,
        r"(?P<year>\+?\d{3,4}|-\d{1,4})(?:[.,]0{1,2})?",
        r"(?P<year>[+-]?\d{4})[/-](?P<month>\d\d?)",
        rf"{_YEAR}(?P<month>\d\d)(?P<day>\d\d)(?:\.0|t\d{{6}}z?)?",
        rf"(?P<month>\d\d?)[/-]{_YEAR}",
        rf"{_WEEKDAY}{_DAY}(?: of)?{_GAP}?{_MONTH}{_GAP}?{_YEAR}{_TIME}",
        rf"{_WEEKDAY}{_MONTH}{_GAP}(?:{_DAY}{_GAP})?{_YEAR}{_TIME}",
        rf"{_YEAR}{_GAP}{_MONTH}(?:{_GAP}{_DAY})?",
    )
]
_YEAR_LAST = re.compile(rf"(\d\d?)([/.-]) ?(\d\d?)\2 ?(\d{{4}}){_TIME}", re.ASCII | re.I)
# A year that was formatted as a number: `1,987.00`, `1 987` or `1.987e+03`.
_GROUPED_YEAR = re.compile(r"([12])[,. '](\d{3})(?:[.,]0{1,2}|0*e\+?0?3)?", re.ASCII)
_DASHES = str.maketrans("‐–−", "---")
_OFFSET_TIME = re.compile(r"\d{4}-\d\d-\d\d[T ][\d:.]+[+-][\d:]+")
_RDF_NEW_YEAR = re.compile(r"[+-]?\d{4}-01-01T00:00:00(?:\.0+)?Z")


@lru_cache(maxsize=131_072)
def date_statement(field: Field, raw: str, order: str = "") -> Statement:
    """`order` is `dmy` or `mdy`. Without it, a date such as `01/02/1987` is unreadable."""
    date = _parse(" ".join(raw.lower().split()), order)
    if date is None:
        return Statement(field, raw, "")
    if field == Field.UPLOAD_DATE and _OFFSET_TIME.fullmatch(raw):
        date = _in_utc(raw) or date
    # Wikidata's query service writes a bare year as its 1 January.
    if date.day == 1 and field in _LIFE_DATES and _RDF_NEW_YEAR.fullmatch(raw.strip()):
        return Statement(field, raw, str(date), DOUBTFUL_DAY)
    return Statement(field, raw, str(date), date.precision)


def day_order(raw: str) -> str:
    """The order that `raw` proves, `EITHER_ORDER` if it needs one, and empty if it does neither."""
    found = _YEAR_LAST.fullmatch(raw)
    if not found or int(found[1]) == int(found[3]):
        return ""
    possible = [order for order in ORDERS if _year_last(found, order)]
    return EITHER_ORDER if len(possible) > 1 else "".join(possible)


def _parse(text: str, order: str) -> PartialDate | None:
    if not text.isascii():
        text = normalize("NFKC", text).translate(_DASHES)
    for shape in _SHAPES:
        if found := shape.fullmatch(text):
            parts = found.groupdict()
            month = parts.get("month") or "0"
            number = int(month) if month.isdigit() else _MONTHS.get(month, -1)
            return _checked(int(parts["year"]), number, int(parts.get("day") or 0))
    if found := _YEAR_LAST.fullmatch(text):
        order = order or day_order(text)
        return None if order == EITHER_ORDER else _year_last(found, order)
    if found := _GROUPED_YEAR.fullmatch(text):
        return _checked(int(found[1] + found[2]), 0, 0)
    return None


def _in_utc(timestamp: str) -> PartialDate | None:
    """YouTube gives upload times in UTC, and a copy in local time must name the same day."""
    try:
        moment = datetime.fromisoformat(timestamp).astimezone(UTC)
    except (ValueError, OverflowError):
        return None
    return PartialDate(moment.year, moment.month, moment.day)


def _year_last(found: re.Match[str], order: str) -> PartialDate | None:
    first, second, year = int(found[1]), int(found[3]), int(found[4])
    return _checked(year, first, second) if order == "mdy" else _checked(year, second, first)


def _checked(year: int, month: int, day: int) -> PartialDate | None:
    if not year or year > _LAST_YEAR or not 0 <= month <= 12:
        return None
    if day and (not month or (day > 28 and day > monthrange(year, month)[1])):
        return None
    return PartialDate(year, month, day)
