"""The default policy for a speaker's gender, birth and nationality."""

from collections.abc import Sequence
from dataclasses import replace

from curation.entries import Field, SourceKind
from curation.facts import Answer, Claim, Dossier, Kind, Record, Subject, claims_on
from curation.policy.agreement import (
    challenged,
    finest_date,
    options_for,
    says_who,
    sides,
    summary_of,
    value_of,
    why_first,
    with_earlier,
    year_of,
)
from curation.policy.outcome import Dated, Label, Question, Tier, weakest
from curation.values.partial_date import from_iso

EARLIEST_BIRTH = 1800
"""Nobody born earlier has left a recording."""


def gender(dossier: Dossier, records: Sequence[Record]) -> Label | Question | None:
    claims = claims_on(records, Field.GENDER)
    grouped = sides(claims, value_of)
    answers = dossier.standing(Subject.GENDER)
    if len({answer.value for answer in answers}) == 1:
        value = answers[-1].value
        if not challenged(answers, (claim for claim in claims if claim.value != value)):
            return Label(value, Tier.REVIEWED, grouped.get(value, ()), [a.id for a in answers])
    if not answers and len(grouped) < 2:
        return Label(claims[0].value, Tier.of(claims), claims) if claims else None

    question = _disagreement(Kind.GENDER, Subject.GENDER, claims, grouped, answers)
    own = {claim.value for claim in claims if claim.source.kind == SourceKind.CORPUS}
    outside = [claim for claim in claims if claim.source.kind != SourceKind.CORPUS]
    if len(own) == len({claim.value for claim in outside}) == 1 and len(grouped) == 2:
        summary = f"The corpus says {own.pop()}; outside, {outside[0].value} ({says_who(outside)})"
        return replace(question, kind=Kind.MISLABEL, summary=summary)
    return question


def birth(dossier: Dossier, records: Sequence[Record]) -> Dated | Question | None:
    claims = claims_on(records, Field.BIRTH_DATE)
    grouped = sides(claims, year_of)
    answers = dossier.standing(Subject.BIRTH_YEAR)
    if len({from_iso(answer.value).year for answer in answers}) == 1:
        date = from_iso(answers[-1].value)
        agreeing = grouped.get(str(date.year), [])
        if not challenged(answers, (claim for claim in claims if claim not in agreeing)):
            date = date if date.month else finest_date(date.year, agreeing)
            return Dated(date, Tier.REVIEWED, agreeing, [answer.id for answer in answers])
    if answers or len(grouped) > 1:
        return _disagreement(Kind.BIRTH_YEAR, Subject.BIRTH_YEAR, claims, grouped, answers)
    if not claims:
        return None
    year = int(year_of(claims[0]))
    if year < EARLIEST_BIRTH or (dossier.years and year > dossier.years[1]):
        summary = f"{summary_of(grouped)} is no likely birth year for this corpus"
        return Question(Kind.BIRTH_YEAR, Subject.BIRTH_YEAR, summary, options_for(grouped), claims)
    return Dated(finest_date(year, claims), Tier.of(claims), claims)


def nationality(records: Sequence[Record]) -> Label | None:
    """All claimed countries, at the tier of the one that is least well founded."""
    claims = claims_on(records, Field.NATIONALITY)
    if not claims:
        return None
    grouped = sides(claims, value_of)
    return Label("|".join(sorted(grouped)), weakest(*map(Tier.of, grouped.values())), claims)


def _disagreement(
    kind: Kind,
    subject: Subject,
    claims: list[Claim],
    grouped: dict[str, list[Claim]],
    answers: Sequence[Answer],
) -> Question:
    options = with_earlier(options_for(grouped), answers)
    suggestion = why_first(grouped) if len(grouped) > 1 and not answers else ""
    summary = summary_of(grouped)
    if decided := " and as ".join(sorted({answer.value for answer in answers})):
        summary = f"Decided as {decided}" + f"; the sources say {summary}" * bool(summary)
    return Question(kind, subject, summary, options, claims, suggestion, reopened=bool(answers))
