"""How far each kind of claim is trusted, given the upload date."""

from collections.abc import Iterable
from datetime import date as calendar_date
from enum import IntEnum

from curation.dating.basis import Basis
from curation.dating.evidence import DESCRIPTION, TITLE, Evidence, date_of
from curation.dating.numerals import year_first_reading
from curation.values.partial_date import Day, PartialDate

_RECENT_DAYS = 92
_TIME_ZONE_DAYS = 1


class Rank(IntEnum):
    """Best first."""

    STATED = 0
    TITLE_CUE = 1
    TITLE_DATE = 2
    TITLE_MONTH = 3
    DESCRIPTION_CUE = 4
    DESCRIPTION_AIRED = 5
    RECENT = 6
    DESCRIPTION_DATE = 7
    TITLE_EVENT = 8
    UPLOAD_YEAR = 9
    DESCRIPTION_EVENT = 10
    SUGGESTION = 11


REASONS = {
    Rank.STATED: "a stated recording date",
    Rank.TITLE_CUE: "the title says when it was recorded",
    Rank.TITLE_DATE: "a full date in the title",
    Rank.TITLE_MONTH: "a month in the title",
    Rank.DESCRIPTION_CUE: "the description says when it was recorded",
    Rank.DESCRIPTION_AIRED: "the description says when it was broadcast",
    Rank.RECENT: "a date in the text, shortly before the upload",
    Rank.DESCRIPTION_DATE: "a full date in the description",
    Rank.TITLE_EVENT: "an event in the title",
    Rank.DESCRIPTION_EVENT: "an event of the upload year in the description",
    Rank.SUGGESTION: "mentioned in the text",
}

_RANKS: dict[tuple[str, str], Rank] = {
    (TITLE, Basis.CUED): Rank.TITLE_CUE,
    (TITLE, Basis.AIRED): Rank.TITLE_DATE,
    (TITLE, Basis.FULL_DATE): Rank.TITLE_DATE,
    (TITLE, Basis.MONTH): Rank.TITLE_MONTH,
    (TITLE, Basis.EVENT): Rank.TITLE_EVENT,
    (DESCRIPTION, Basis.CUED): Rank.DESCRIPTION_CUE,
    (DESCRIPTION, Basis.AIRED): Rank.DESCRIPTION_AIRED,
    (DESCRIPTION, Basis.FULL_DATE): Rank.DESCRIPTION_DATE,
    (DESCRIPTION, Basis.EVENT): Rank.DESCRIPTION_EVENT,
}
_NEED_UPLOAD = frozenset({Rank.DESCRIPTION_DATE, Rank.TITLE_EVENT, Rank.DESCRIPTION_EVENT})
_TRUSTED_IF_RECENT = frozenset({Basis.FULL_DATE, Basis.MONTH, Basis.PASSING, Basis.POSSIBLE})


def rank_of(claim: Evidence, upload: PartialDate | None) -> Rank | None:
    """The rank of a date in text, or None if it is later than the upload."""
    rank = _RANKS.get((claim.field, claim.basis), Rank.SUGGESTION)
    if upload is None:
        return Rank.SUGGESTION if rank in _NEED_UPLOAD else rank
    date = date_of(claim)
    if date.year > upload.year or (date.month and _days(upload.last, date.first) > _TIME_ZONE_DAYS):
        return None
    if date.year < upload.year:
        other = year_first_reading(claim.raw)
        if rank == Rank.DESCRIPTION_EVENT or (other and _is_recent(other, upload)):
            return Rank.SUGGESTION
    if rank > Rank.RECENT and claim.basis in _TRUSTED_IF_RECENT and _is_recent(date, upload):
        return Rank.RECENT
    return rank


def _is_recent(date: PartialDate, upload: PartialDate) -> bool:
    return (
        _days(date.last, upload.first) <= _RECENT_DAYS
        and _days(upload.last, date.first) <= _TIME_ZONE_DAYS
    )


def _days(start: Day, end: Day) -> int:
    return (calendar_date(*end) - calendar_date(*start)).days


def shared(dates: Iterable[PartialDate]) -> PartialDate:
    """The finest of some dates of one year, as far as none contradicts it."""
    years, months, days = (set(parts) - {0} for parts in zip(*dates, strict=True))
    month = months.pop() if len(months) == 1 else 0
    return PartialDate(min(years), month, days.pop() if month and len(days) == 1 else 0)
