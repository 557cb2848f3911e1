"""How the sources, the corpus and the labels compare, and why an appearance has no age."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

from curation.entries import Field, SourceKind, SourceSpec
from curation.facts import Dossier, Kind, Record, Subject, claims_on, independent
from curation.policy.ages import disowned
from curation.policy.agreement import value_of, year_of
from curation.policy.outcome import Outcome, Tier

VERDICTS = ("agrees", "differs", "alone")
REVIEWS = ("right", "wrong")
DISPUTED = "disputed"


class Vote(NamedTuple):
    """`verdict` sets the source against other origins, and `review` against a person's answer."""

    source: str
    field: str
    value: str
    verdict: str
    review: str


def votes(records: Sequence[Record], outcome: Outcome) -> Iterator[Vote]:
    for name, about, value, label in (
        ("gender", Field.GENDER, value_of, outcome.gender),
        ("birth_year", Field.BIRTH_DATE, year_of, outcome.birth and outcome.birth.year),
    ):
        answer = label.value if label and label.tier == Tier.REVIEWED else ""
        said: dict[str, tuple[SourceSpec, set[str]]] = {}
        for claim in claims_on(records, about):
            said.setdefault(claim.source.name, (claim.source, set()))[1].add(value(claim))
        for source, ours in said.values():
            theirs = {v for who, each in said.values() if independent(source, who) for v in each}
            verdict = "alone" if not theirs else "agrees" if len(ours | theirs) == 1 else "differs"
            given = "|".join(sorted(ours))
            yield Vote(source.name, name, given, verdict, answer and REVIEWS[given != answer])


class GenderCheck(NamedTuple):
    """The corpus's gender, and ours: a person's answer, or else what all outside claims say.

    `review` is `open`, `reviewed` or empty.
    """

    listed: str
    found: str
    review: str


def check_gender(dossier: Dossier, records: Sequence[Record], outcome: Outcome) -> GenderCheck:
    own = (r for r in dossier.records if r.by_id and r.source.kind == SourceKind.CORPUS)
    listed = {claim.value for claim in claims_on(own, Field.GENDER)}
    theirs = listed.pop() if len(listed) == 1 else ""
    if outcome.gender and outcome.gender.tier == Tier.REVIEWED:
        return GenderCheck(theirs, outcome.gender.value, "reviewed")
    outside = (record for record in records if record.source.kind != SourceKind.CORPUS)
    found = {claim.value for claim in claims_on(outside, Field.GENDER)}
    asked = any(question.subject == Subject.GENDER for question in outcome.questions)
    return GenderCheck(theirs, DISPUTED if len(found) > 1 else "".join(found), "open" * asked)


class Gap(StrEnum):
    """The first thing that an appearance lacks for an age."""

    NO_EVIDENCE = "no_evidence"
    NO_DATE = "no_date"
    DATE_IN_CONFLICT = "date_in_conflict"
    NO_BIRTH_YEAR = "no_birth_year"
    BIRTH_IN_CONFLICT = "birth_in_conflict"
    IMPLAUSIBLE = "implausible"
    WRONG_PERSON = "wrong_person"


STAGES = {
    "listed": (),
    "known": (Gap.NO_EVIDENCE,),
    "dated": (Gap.NO_DATE, Gap.DATE_IN_CONFLICT),
    "born": (Gap.NO_BIRTH_YEAR, Gap.BIRTH_IN_CONFLICT),
    "aged": (Gap.IMPLAUSIBLE, Gap.WRONG_PERSON),
}
"""The funnel, with what is lost on the way into each stage. A stated age passes them all."""

_OF_VIDEO = {Kind.RECORDING_DATE: Gap.DATE_IN_CONFLICT, Kind.IMPLAUSIBLE_AGE: Gap.IMPLAUSIBLE}


def gaps(dossier: Dossier, outcome: Outcome) -> dict[int, Gap]:
    """By video. It leaves out those with an age, and those of which nothing is known."""
    ages = {age.video: age for age in outcome.ages}
    asked = {q.video: _OF_VIDEO[q.kind] for q in outcome.questions if q.kind in _OF_VIDEO}
    disputed = any(q.kind in (Kind.BIRTH_YEAR, Kind.IDENTITY) for q in outcome.questions)
    unborn = Gap.BIRTH_IN_CONFLICT if disputed else Gap.NO_BIRTH_YEAR
    found = {}
    for each in dossier.recordings:
        age = ages.get(each.video)
        if age and age.age is not None:
            continue
        if disowned(dossier, each.video):
            found[each.video] = Gap.WRONG_PERSON
        elif each.video in asked:
            found[each.video] = asked[each.video]
        elif age and age.recording_year:
            found[each.video] = Gap.IMPLAUSIBLE if outcome.birth else unborn
        elif each.dates or each.ages:
            found[each.video] = Gap.NO_DATE
    return found
