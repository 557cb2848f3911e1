"""How likely a candidate is to be the speaker. docs/matching.md has the table of points."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import log2
from typing import NamedTuple

from curation.entries import Field
from curation.facts import Record, claims_on, witnesses
from curation.matching.people import Person
from curation.matching.topics import shared_topics, to_marks
from curation.values.names import Likeness, likeness, words

BASE = 50
CLEAR = 40
"""The least score that links. It forgives one small doubt, but not two."""
MARGIN = 20
"""How far the best candidate must lead the next."""
SMALL_DOUBT = -6
OUT_OF_TIME = -60

LIFESPAN = 100
FEW_RECORDINGS_BEFORE = 1950
YOUNGEST = 8

# Wikipedia has an article on nearly every professional player, so a table that lacks the famous
# bearer of a name often has an athlete of that name.
_ATHLETE = re.compile(r"ball|soccer|hockey|cricket|rugby|athlete|cyclist|swimmer|\bborn\b", re.I)


class Reason(NamedTuple):
    points: int
    text: str


@dataclass
class Profile:
    """What is known of the speaker before any candidate is linked."""

    names: Sequence[str]
    records: Sequence[Record]
    recorded: tuple[int, int] | None
    corpus_years: tuple[int, int] | None
    titles: Sequence[str]
    marks: Sequence[str]

    @cached_property
    def title_marks(self) -> set[str]:
        return set(" ".join([to_marks(" ".join(self.titles)), *self.marks]).split())

    def likeness(self, name: str) -> Likeness | None:
        if name in self.names:
            return Likeness.SAME
        found = [likeness(own, name) for own in self.names if name]
        return next((each for each in Likeness if each in found), None)

    def matches(self, record: Record) -> bool:
        return (
            bool(self.likeness(record.name))
            or self.is_alias(record)
            or (self.likeness(record.searched) == Likeness.SAME and record.rank in (None, 1))
        )

    def is_alias(self, record: Record) -> bool:
        """An alias in another word order is too far from the name to count."""
        return any(self.likeness(alias) == Likeness.SAME for alias in record.aliases)

    def named(self, person: Person) -> bool:
        return any(self.likeness(record.name) for record in person.records)

    def likely(self, person: Person) -> bool:
        return sum(reason.points for reason in lifetime(self, person)) >= SMALL_DOUBT

    def possible(self, person: Person) -> bool:
        return all(reason.points > OUT_OF_TIME for reason in lifetime(self, person))


def is_clear(profile: Profile, person: Person, reasons: Sequence[Reason]) -> bool:
    """Whatever a search returns under another name is for a person to judge."""
    bears_name = profile.named(person) or any(map(profile.is_alias, person.records))
    return bears_name and sum(reason.points for reason in reasons) >= CLEAR


def on_its_own(profile: Profile, person: Person) -> list[Reason]:
    """The reasons that decide whether a candidate is clear enough to link."""
    return [
        *_name(profile, person),
        *lifetime(profile, person),
        *_standing(person),
        *_nationality(profile, person),
        *_search_rank(profile, person),
    ]


def among_rivals(profile: Profile, person: Person, rivals: Sequence[Person]) -> Iterator[Reason]:
    """Reasons that only tell namesakes apart.

    Gender is one of them: if it counted against a lone candidate, no mislabel would be found.
    """
    if person.looked_up:
        yield Reason(75, "looked up in review")
    named = profile.named(person)
    if not named and any(map(profile.named, rivals)):
        yield Reason(-15, "others bear the name itself")
    if named and person.ids_in("wikipedia") and not person.qualifiers:
        yield Reason(15, "Wikipedia's main article for the name")
    ours, theirs = (_values(records, Field.GENDER) for records in (profile.records, person.records))
    if ours and theirs and ours.isdisjoint(theirs):
        yield Reason(-25, "another gender than the corpus gives")
    own = person.sitelinks
    most = max((rival.sitelinks or 0 for rival in rivals), default=0)
    if own is not None and most > own:
        points = -min(40, round(10 * log2((most + 1) / (own + 1))))
        yield Reason(points, f"in {own} Wikipedias and sister sites, a namesake in {most}")
    described = " ".join([*(record.description for record in person.records), *person.qualifiers])
    if shared := shared_topics(described, profile.title_marks, profile.names):
        yield Reason(
            min(30, 15 * len(shared)), f"the speaker's titles mention {', '.join(shared[:3])}"
        )


def lifetime(profile: Profile, person: Person) -> Iterator[Reason]:
    """Death is evidence, not a veto: corpora hold archive footage, and tables wrong years."""
    born, death = person.born, person.died
    died = death.year if death else None
    end = died if died is not None else None if born is None else born + LIFESPAN
    if end is None:
        return
    ending = f"died in {died}," if died is not None else f"born in {born}, too long"
    years = profile.recorded or profile.corpus_years
    period = "the known recordings" if profile.recorded else "the corpus's years"
    if end < min(FEW_RECORDINGS_BEFORE, years[0] if years else FEW_RECORDINGS_BEFORE):
        yield Reason(OUT_OF_TIME, f"{ending} before most recorded speech")
    elif years and end < years[0]:
        yield Reason(-30 if death and death.day else -25, f"{ending} before {period}")
    elif years and died is not None and died < years[1]:
        yield Reason(SMALL_DOUBT, f"died in {died}, during {period}")
    if years and born is not None and born + YOUNGEST > years[1]:
        points = -30 if born <= years[1] else OUT_OF_TIME
        yield Reason(points, f"born in {born}, too late for {period}")


def _name(profile: Profile, person: Person) -> Iterator[Reason]:
    found = {profile.likeness(record.name) for record in person.records}
    if Likeness.SAME in found:
        yield Reason(BASE, "same name")
    elif Likeness.REORDERED in found:
        yield Reason(BASE + SMALL_DOUBT, "same name in another order")
    elif any(map(profile.is_alias, person.records)):
        yield Reason(BASE + SMALL_DOUBT, "known by this name")
    else:
        yield Reason(BASE - 25, "a search found it, but under another name")
    if all(len(words(name)) == 1 for name in profile.names):
        yield Reason(SMALL_DOUBT, "a name of one word")


def _standing(person: Person) -> Iterator[Reason]:
    if person.qualifiers:
        # Being in many tables says that someone is well known, not that the namesakes are not.
        athlete = any(map(_ATHLETE.search, person.qualifiers))
        points = -20 if athlete and person.sitelinks is None else SMALL_DOUBT
        yield Reason(points, f"filed as “{min(person.qualifiers)}”, so the name has other bearers")
    elif (count := witnesses(record.source for record in person.records)) > 1:
        yield Reason(min(30, 10 * (count - 1)), f"in {count} independent sources")
    if person.sitelinks == 0:
        yield Reason(-15, "in no Wikipedia")


def _nationality(profile: Profile, person: Person) -> Iterator[Reason]:
    ours, theirs = (_values(rs, Field.NATIONALITY) for rs in (profile.records, person.records))
    if shared := ours & theirs:
        yield Reason(15, f"same nationality ({min(shared)})")
    elif ours and theirs:
        yield Reason(SMALL_DOUBT, "another nationality")


def _search_rank(profile: Profile, person: Person) -> Iterator[Reason]:
    if any(r.rank == 1 and profile.likeness(r.searched) == Likeness.SAME for r in person.records):
        yield Reason(20, "first search result for the name")


def _values(records: Sequence[Record], about: Field) -> set[str]:
    return {claim.value for claim in claims_on(records, about)}
