"""The policy of Hechmi et al., section 2.2. It knows no matching, conflicts or decisions."""

from collections.abc import Callable, Sequence

from curation.dating import date_video_as_paper
from curation.entries import Field
from curation.facts import Claim, Dossier, Record, Recording, claims_on
from curation.importers.enrichment import DBPEDIA_2021, GOOGLE_2021, WIKIDATA_2021
from curation.policy.agreement import value_of, year_of
from curation.policy.outcome import Age, Dated, Label, Outcome, Tier
from curation.policy.person import nationality
from curation.values.partial_date import PartialDate

PAPER_SOURCES = frozenset(source.name for source in (WIKIDATA_2021, DBPEDIA_2021, GOOGLE_2021))


def apply_paper(dossier: Dossier) -> Outcome:
    records = [r for r in dossier.records if r.by_id and r.source.name in PAPER_SOURCES]
    outcome = Outcome(gender=_unanimous(records, Field.GENDER, value_of))
    outcome.nationality = nationality([r for r in records if r.source.name == WIKIDATA_2021.name])
    if year := _unanimous(records, Field.BIRTH_DATE, year_of):
        outcome.birth = Dated(PartialDate(int(year.value)), year.tier, year.claims)
    outcome.ages = [age for each in dossier.recordings if (age := _age(each, outcome.birth))]
    return outcome


def _unanimous(
    records: Sequence[Record], about: Field, value: Callable[[Claim], str]
) -> Label | None:
    claims = claims_on(records, about)
    if {claim.source.name for claim in claims} != PAPER_SOURCES:
        return None
    values = set(map(value, claims))
    return Label(values.pop(), Tier.of(claims), claims) if len(values) == 1 else None


def _age(recording: Recording, birth: Dated | None) -> Age | None:
    dating = date_video_as_paper(recording.dates)
    if dating.date is None:
        return None
    year = dating.date.year
    if birth is None or year < birth.date.year:
        return Age(recording.video, recording_year=year, claims=dating.used)
    age = year - birth.date.year
    tier = Tier.TITLE_ONLY if dating.title_only else Tier.STATED
    return Age(
        recording.video, age, max(0, age - 1), age, year, tier, [*birth.claims, *dating.used]
    )
