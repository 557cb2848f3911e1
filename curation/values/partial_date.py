"""Dates that are known only to the year, the month or the day."""

from calendar import monthrange
from functools import lru_cache
from typing import NamedTuple

Day = tuple[int, int, int]
"""Year, month and day. Not `datetime.date`, which has no years before 1."""


class PartialDate(NamedTuple):
    """An unknown month or day is 0. Written as `1987`, `1987-03`, `1987-03-18` or `-0384`."""

    year: int
    month: int = 0
    day: int = 0

    def __str__(self) -> str:
        year = f"{self.year:05d}" if self.year < 0 else f"{self.year:04d}"
        return "-".join([year, *(f"{part:02d}" for part in (self.month, self.day) if part)])

    @property
    def precision(self) -> str:
        return "day" if self.day else "month" if self.month else "year"

    @property
    def first(self) -> Day:
        return self.year, self.month or 1, self.day or 1

    @property
    def last(self) -> Day:
        month = self.month or 12
        return self.year, month, self.day or monthrange(self.year, month)[1]

    def overlaps(self, other: "PartialDate") -> bool:
        return self.first <= other.last and other.first <= self.last


@lru_cache(maxsize=65_536)
def from_iso(text: str) -> PartialDate:
    """The inverse of `str(PartialDate)`."""
    year, *rest = map(int, text.removeprefix("-").split("-"))
    return PartialDate(-year if text.startswith("-") else year, *rest)
