"""Lays claims side by side, one column a record, with the differences marked."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from curation.entries import Field
from curation.facts import Claim, Record
from curation.matching.match import Link
from curation.models import Import
from curation.policy.agreement import year_of
from curation.values.ids import id_url

ROWS = {
    Field.GENDER: "Gender",
    Field.BIRTH_DATE: "Born",
    Field.DEATH_DATE: "Died",
    Field.NATIONALITY: "Nationality",
    Field.AGE: "Age",
}
FIELD_NAMES = ROWS | {
    Field.UPLOAD_DATE: "Uploaded",
    Field.RECORDING_DATE: "Recorded",
    Field.TITLE_DATE: "In the title",
    Field.DESCRIPTION_DATE: "In the description",
}


class Cell(NamedTuple):
    claim: Claim
    differs: bool


class Row(NamedTuple):
    name: str
    differs: bool
    cells: list[list[Cell]]


@dataclass
class Column:
    link: Link
    fetched: datetime | None
    urls: list[tuple[str, str]] = field(default_factory=list)


class Comparison(NamedTuple):
    columns: list[Column]
    rows: list[Row]

    @property
    def described(self) -> bool:
        return any(column.urls or column.link.record.description for column in self.columns)


def outside_links(records: Iterable[Record]) -> list[tuple[str, str]]:
    """Names and addresses of the pages where a person can check the records."""
    urls: dict[str, str] = {}
    for record in records:
        urls |= {id_url(each): each.partition(":")[0].capitalize() for each in record.ids}
        if record.url:
            urls.setdefault(record.url, "Source")
    return sorted((name, url) for url, name in urls.items())


def fetched_at(imports: Iterable[int]) -> dict[int, datetime]:
    return dict(Import.objects.filter(pk__among=set(imports)).values_list("pk", "created_at"))


def compare(links: Sequence[Link]) -> Comparison:
    """Records that a source repeats across its files share one column."""
    merged: dict[str, tuple[Link, dict[tuple[str, str], Claim]]] = {}
    for link in links:
        record = link.record
        if record.claims or record.description:
            shown, claims = merged.get(record.handle, (link, {}))
            merged[record.handle] = shown if shown.record.name else link, claims
            claims |= {(claim.field, claim.value or claim.raw): claim for claim in record.claims}
    dates = fetched_at(link.record.imported for link, _ in merged.values())
    columns = [
        Column(link, dates.get(link.record.imported), outside_links([link.record]))
        for link, _ in merged.values()
    ]
    rows = []
    for about, name in ROWS.items():
        said = [[c for c in claims.values() if c.field == about] for _, claims in merged.values()]
        if any(said):
            odd = _odd_values([claim for claims in said for claim in claims])
            cells = [[Cell(c, _compared(c) in odd) for c in claims] for claims in said]
            rows.append(Row(name, bool(odd), cells))
    return Comparison(columns, rows)


def _compared(claim: Claim) -> str:
    is_date = claim.field in (Field.BIRTH_DATE, Field.DEATH_DATE)
    return year_of(claim) if is_date and claim.value else claim.value


def _odd_values(claims: Sequence[Claim]) -> set[str]:
    """The values that are outnumbered, or all of them in a tie. Nationalities add up instead."""
    counts = Counter(_compared(claim) for claim in claims if claim.value).most_common()
    if len(counts) < 2 or claims[0].field == Field.NATIONALITY:
        return set()
    return {value for value, _ in counts[counts[0][1] > counts[1][1] :]}
