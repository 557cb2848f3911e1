"""Groups a speaker's candidate records into people."""

from collections.abc import Callable, Iterable, Sequence
from itertools import combinations

from curation.dating.evidence import date_of
from curation.entries import Field
from curation.facts import Record
from curation.matching.lineage import one_entry
from curation.values.names import split_qualifier
from curation.values.partial_date import PartialDate

SAME_PERSON_YEARS = 10
"""Birth years this close are one person's, disputed: a `birth_year` conflict, not a namesake."""
AMONG_NAMESAKES_YEARS = 2
"""The same where a `(qualifier)` or another birthday suggests that there are two people."""


class Person:
    """Records that are taken to describe one person."""

    def __init__(self, records: Iterable[Record]) -> None:
        self.records = list(records)
        self.births: set[int] = set()
        self.birthdays: set[tuple[int, int]] = set()
        self.deaths: set[PartialDate] = set()
        self.ids: set[str] = set()
        self.qualifiers: set[str] = set()
        for record in self.records:
            self.ids.update(record.ids)
            if qualifier := split_qualifier(record.name)[1]:
                self.qualifiers.add(qualifier)
            for claim in record.claims:
                if claim.value and claim.field == Field.BIRTH_DATE:
                    year, month, day = date_of(claim)
                    self.births.add(year)
                    self.birthdays.update([(month, day)] if day else [])
                elif claim.value and claim.field == Field.DEATH_DATE:
                    self.deaths.add(date_of(claim))
        self.qualifiers.update(
            filter(None, (split_qualifier(t)[1] for t in self.ids_in("wikipedia")))
        )

    def absorb(self, other: "Person") -> None:
        self.records += other.records
        self.births |= other.births
        self.birthdays |= other.birthdays
        self.deaths |= other.deaths
        self.ids |= other.ids
        self.qualifiers |= other.qualifiers

    @property
    def born(self) -> int | None:
        return min(self.births, default=None)

    @property
    def died(self) -> PartialDate | None:
        """The latest claimed. A death before the birth is a fault in the table."""
        born = self.born
        return max((d for d in self.deaths if born is None or d.year >= born), default=None)

    @property
    def sitelinks(self) -> int | None:
        return max((r.sitelinks for r in self.records if r.sitelinks is not None), default=None)

    @property
    def looked_up(self) -> bool:
        """A look-up from the review screen is a search that gives no rank."""
        return any(record.searched and record.rank is None for record in self.records)

    def ids_in(self, scheme: str) -> set[str]:
        return {each for each in self.ids if each.startswith(scheme)}

    def gap(self, other: "Person") -> int | None:
        """The years between the two births at their closest."""
        return min((abs(a - b) for a in self.births for b in other.births), default=None)

    def may_be(self, other: "Person") -> bool:
        gap = self.gap(other)
        birthdays = self.birthdays and other.birthdays and not self.birthdays & other.birthdays
        namesakes = self.qualifiers or other.qualifiers or birthdays
        reach = AMONG_NAMESAKES_YEARS if namesakes else SAME_PERSON_YEARS
        if gap is not None and gap > reach:
            return False
        if self._differs(other, "wikidata"):
            return False
        # Articles get renamed, so two titles prove nothing without a qualifier, or with one birth.
        if gap != 0 and (self.qualifiers or other.qualifiers) and self._differs(other, "wikipedia"):
            return False
        # A source that has an entry for each knows them to be two.
        ours = {record.source.name for record in self.records if not record.by_id}
        return not any(r.source.name in ours for r in other.records if not r.by_id)

    def _differs(self, other: "Person", scheme: str) -> bool:
        ours, theirs = self.ids_in(scheme), other.ids_in(scheme)
        return bool(ours and theirs and ours.isdisjoint(theirs))


def group_by_ids(known: Person, records: Sequence[Record]) -> list[Person]:
    """The people among `records`. Those that share an id with `known` join it instead."""
    people = [known]
    for record in records:
        person = Person([record])
        sharing = [
            other
            for other in people
            if not other.ids.isdisjoint(person.ids)
            or any(one_entry(each, record) for each in other.records)
        ]
        if not sharing:
            people.append(person)
            continue
        sharing[0].absorb(person)
        for other in sharing[1:]:
            sharing[0].absorb(other)
            people.remove(other)
    return people[1:]


def merge_by_birth(known: Person, people: list[Person]) -> None:
    """Joins people whose birth years are near, the nearest and best attested first."""
    dated = [person for person in (known, *people) if person.births]
    dated.sort(key=lambda p: (p is not known, bool(p.qualifiers), -len(p.records)))
    pairs = [(a.gap(b) or 0, a, b) for a, b in combinations(dated, 2)]
    merged_into: dict[Person, Person] = {}
    for gap, first, second in sorted(pairs, key=lambda pair: pair[0]):
        if gap > SAME_PERSON_YEARS:
            break
        while first in merged_into:
            first = merged_into[first]
        while second in merged_into:
            second = merged_into[second]
        if second is known:
            first, second = second, first
        if first is not second and first.may_be(second):
            first.absorb(second)
            merged_into[second] = first
            people.remove(second)


def merge_undated(
    known: Person,
    people: list[Person],
    named: Callable[[Person], bool],
    likely: Callable[[Person], bool],
) -> None:
    """Joins a person who has no birth year to the only other person that they can be."""

    def partners(person: Person) -> list[Person]:
        pool = [known] if known.births else []
        pool += filter(named, people)
        fitting = [other for other in pool if other is not person and person.may_be(other)]
        return [other for other in fitting if other is known or likely(other)] or fitting

    def one_person(some: list[Person]) -> bool:
        return all(a.may_be(b) for a, b in combinations(some, 2))

    for person in [person for person in people if not person.births and named(person)]:
        fitting = partners(person)
        if fitting and one_person(fitting) and one_person(partners(fitting[0])):
            fitting[0].absorb(person)
            people.remove(person)
