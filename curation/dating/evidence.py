"""What the dating policies take and give."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

from curation.entries import DOUBTFUL_DAY, Field
from curation.values.partial_date import PartialDate, from_iso

_NUMBER = re.compile(r"[0-9]+")


class Evidence(Protocol):
    """A claim on a video, stored or not."""

    @property
    def field(self) -> Field | str: ...
    @property
    def raw(self) -> str: ...
    @property
    def value(self) -> str: ...
    @property
    def precision(self) -> str: ...
    @property
    def basis(self) -> str: ...


E = TypeVar("E", bound=Evidence)


@dataclass(frozen=True, slots=True)
class Option(Generic[E]):
    """A date that a person might choose."""

    date: PartialDate
    reason: str
    evidence: tuple[E, ...]


@dataclass(frozen=True, slots=True)
class Dating(Generic[E]):
    """A policy's answer for one video.

    `date` is None where it is unknown or `disputed`, and `used` holds the claims behind it.
    `title_only` marks evidence too weak for a test set. `options` come best first.
    """

    date: PartialDate | None = None
    title_only: bool = False
    reason: str = ""
    used: tuple[E, ...] = ()
    upload: PartialDate | None = None
    options: tuple[Option[E], ...] = ()
    disputed: bool = False


def date_of(claim: Evidence) -> PartialDate:
    date = from_iso(claim.value)
    return PartialDate(date.year) if claim.precision == DOUBTFUL_DAY else date


def spells_year(raw: str, year: int) -> bool:
    """Whether the year stands whole in `raw`, as it does not in `08/05/14` or `20140508`."""
    return str(year) in _NUMBER.findall(raw)


def in_order(claims: Iterable[E]) -> tuple[E, ...]:
    """Without repeats, and in an order that does not depend on the given one."""
    distinct: list[E] = []
    for claim in claims:
        if claim not in distinct:
            distinct.append(claim)
    if len(distinct) > 1:
        distinct.sort(key=_content)
        if len(set(map(_content, distinct))) < len(distinct):  # sources that say the same
            distinct.sort(key=lambda claim: (_content(claim), repr(claim)))
    return tuple(distinct)


def _content(claim: Evidence) -> tuple[str, ...]:
    return claim.field, claim.value, claim.basis, claim.raw, claim.precision


def earliest_upload(claims: Sequence[E]) -> tuple[PartialDate | None, tuple[E, ...]]:
    """The tightest bound on the recording, and the claims that give it."""
    if not claims:
        return None, ()
    if len(claims) == 1:
        return date_of(claims[0]), (claims[0],)
    upload = min(map(date_of, claims), key=lambda date: (date.last, -date.month, -date.day))
    return upload, in_order(claim for claim in claims if date_of(claim) == upload)


def sort_out(evidence: Iterable[E]) -> tuple[list[E], list[E], list[E]]:
    """The readable upload dates, recording dates and dates in text."""
    uploads: list[E] = []
    stated: list[E] = []
    text: list[E] = []
    for claim in evidence:
        if claim.value:
            field = claim.field
            if field == UPLOAD:
                uploads.append(claim)
            elif field == RECORDING:
                stated.append(claim)
            elif field in (TITLE, DESCRIPTION):
                text.append(claim)
    return uploads, stated, text


# Looking a member up on its enum costs more than comparing it.
UPLOAD, RECORDING = Field.UPLOAD_DATE, Field.RECORDING_DATE
TITLE, DESCRIPTION = Field.TITLE_DATE, Field.DESCRIPTION_DATE
