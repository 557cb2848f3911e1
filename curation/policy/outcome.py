"""What a policy answers."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from curation.facts import Claim, Kind, Subject, witnesses
from curation.matching.match import Candidate, Link
from curation.values.partial_date import PartialDate


class Tier(StrEnum):
    """How well a label is founded, best first."""

    REVIEWED = "reviewed"
    CORROBORATED = "corroborated"
    STATED = "stated"
    MATCHED = "matched"
    TITLE_ONLY = "title_only"

    @classmethod
    def of(cls, claims: Sequence[Claim]) -> "Tier":
        if witnesses(claim.source for claim in claims) > 1:
            return cls.CORROBORATED
        return cls.STATED if any(claim.by_id for claim in claims) else cls.MATCHED


_RANK = {tier: rank for rank, tier in enumerate(Tier)}


def weakest(*tiers: Tier) -> Tier:
    return max(tiers, key=_RANK.__getitem__)


class Label(NamedTuple):
    """A value with the claims and decisions behind it."""

    value: str
    tier: Tier
    claims: Sequence[Claim] = ()
    decisions: Sequence[int] = ()


class Dated(NamedTuple):
    """A birth or a recording, as exactly as it is known."""

    date: PartialDate
    tier: Tier
    claims: Sequence[Claim] = ()
    decisions: Sequence[int] = ()

    @property
    def year(self) -> Label:
        return Label(str(self.date.year), self.tier, self.claims, self.decisions)


class Age(NamedTuple):
    """Without an `age`, the recording year or an upper bound may still be known."""

    video: int | None
    age: float | None = None
    age_min: float | None = None
    age_max: float | None = None
    recording_year: int | None = None
    tier: Tier | None = None
    claims: Sequence[Claim] = ()
    decisions: Sequence[int] = ()


class Option(NamedTuple):
    """An answer that the review screen offers. For an identity, it is a candidate."""

    value: str
    label: str
    reason: str = ""
    candidate: Candidate | None = None

    @property
    def records(self) -> list[str]:
        people = self.candidate.person.records if self.candidate else []
        return sorted({record.handle for record in people})


@dataclass
class Question:
    """An open conflict. Where there is a `suggestion`, it gives the reason for the first option."""

    kind: Kind
    subject: Subject
    summary: str
    options: list[Option]
    claims: Sequence[Claim] = ()
    suggestion: str = ""
    video: int | None = None
    other: int | None = None
    ages_withheld: int = 0
    reopened: bool = False
    priority: int = 0
    """How many labels an answer frees. Duplicates free none, and rank below 0 by likelihood."""
    signs: Sequence[str] = ()

    @property
    def topic(self) -> str:
        """What the question is about. It stays the same when the evidence changes."""
        about = self.video or self.other
        return f"{self.subject}:{about}" if about else str(self.subject)

    @property
    def seen(self) -> list[str]:
        """The evidence that whoever answers has before them."""
        records = {handle for option in self.options for handle in option.records}
        return sorted(records or {claim.signature for claim in self.claims} or self.signs)


@dataclass
class Outcome:
    """`shared_links` are those of the person's other ids. A `role` is played, not a person."""

    own_links: list[Link] = field(default_factory=list)
    shared_links: list[Link] = field(default_factory=list)
    role: bool = False
    gender: Label | None = None
    birth: Dated | None = None
    nationality: Label | None = None
    ages: list[Age] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)

    @property
    def links(self) -> list[Link]:
        return [*self.own_links, *self.shared_links]
