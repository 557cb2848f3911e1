"""Turns speakers' dossiers and outcomes into a release's tables."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from curation.entries import Field
from curation.facts import Action, Claim, Dossier, Kind, Subject
from curation.ledger.labels import name_and_subset
from curation.models import Decision, Video
from curation.policy.agreement import year_of
from curation.policy.outcome import Age, Label, Outcome
from curation.releases.frozen import Cell, Table

SPEAKERS = (
    "speaker_id name gender gender_tier birth_year birth_year_tier nationality nationality_tier "
    "subset person_id"
)
AGES = "speaker_id video_id age age_min age_max recording_year age_tier"
EVIDENCE = "speaker_id video_id label value source record claim claimed linked_by date citation"
CONFLICTS = "speaker_id video_id kind"

_NO_AGE = (None,) * 5


def _number(value: float | None) -> Cell:
    return value if value is None or value != int(value) else int(value)


def _cells(label: Label | None) -> tuple[Cell, Cell]:
    return (label.value, str(label.tier)) if label else (None, None)


class Tables:
    """Collects rows speaker by speaker. `dates` gives the day of each import."""

    def __init__(self, dates: Mapping[int, str], decisions: Mapping[int, Decision]) -> None:
        self.dates = dates
        self.decisions = decisions
        self.speakers = Table(SPEAKERS.split(), [])
        self.ages = Table(AGES.split(), [])
        self.evidence = Table(EVIDENCE.split(), [])
        self.conflicts = Table(CONFLICTS.split(), [])
        self.twins: list[tuple[str, str]] = []
        self.ages_withheld: Counter[Kind] = Counter()

    def add(self, dossier: Dossier, outcome: Outcome, videos: Mapping[int, str]) -> None:
        """`videos` maps the primary keys of the speaker's videos to their keys."""
        code = dossier.code
        name, subset = name_and_subset(dossier)
        birth = outcome.birth.year if outcome.birth else None
        born = (int(birth.value), str(birth.tier)) if birth else (None, None)
        gender, nationality = outcome.gender, outcome.nationality
        self.speakers.rows.append(
            [code, name, *_cells(gender), *born, *_cells(nationality), subset]
        )
        for about, label in (
            ("gender", gender),
            ("birth_year", birth),
            ("nationality", nationality),
        ):
            if label:
                self._cite((code, None, about, label.value), label.claims, label.decisions)
        self._cite_identity(dossier)

        names: dict[int | None, str] = {pk: Video.name_of(key) for pk, key in videos.items()}
        ages = {age.video: age for age in outcome.ages}
        for video in sorted(names or ages, key=lambda pk: names.get(pk, "")):
            if age := ages.get(video):
                self._add_age(code, names.get(video), age)
            else:
                self.ages.rows.append((code, names[video], *_NO_AGE))
        asked = [(code, names.get(q.video), q.kind.value) for q in outcome.questions]
        self.conflicts.rows += sorted(asked, key=str)
        for question in outcome.questions:
            self.ages_withheld[question.kind] += question.ages_withheld
        self._add_twins(dossier)

    def _add_age(self, code: str, video: str | None, age: Age) -> None:
        numbers = [_number(value) for value in (age.age, age.age_min, age.age_max)]
        self.ages.rows.append(
            (code, video, *numbers, age.recording_year, age.tier and str(age.tier))
        )
        if age.age is not None:
            # The birth year's evidence is listed once, under its own label.
            own = [claim for claim in age.claims if claim.field != Field.BIRTH_DATE]
            self._cite((code, video, "age", str(numbers[0])), own, age.decisions)

    def _cite(
        self, label: tuple[Any, ...], claims: Sequence[Claim], decisions: Iterable[int]
    ) -> None:
        first_seen: dict[tuple[str, ...], str] = {}
        for claim in claims:
            # A release says no more of a birthday than its year.
            claimed = year_of(claim) if claim.field == Field.BIRTH_DATE else claim.value
            how = "id" if claim.by_id else "name"
            said = claim.source.name, claim.record.partition("|")[2], claim.field, claimed, how
            date = self.dates[claim.imported]
            first_seen[said] = min(date, first_seen.get(said, date))
        self.evidence.rows += [
            (*label, *said, date, None) for said, date in sorted(first_seen.items())
        ]
        for decision in map(self.decisions.__getitem__, decisions):
            value = decision.value[:4] if decision.subject == Subject.BIRTH_YEAR else decision.value
            day = decision.created_at.date().isoformat()
            self.evidence.rows.append(
                (*label, "decision", None, decision.subject, value, None, day, decision.citation)
            )

    def _cite_identity(self, dossier: Dossier) -> None:
        for answer in dossier.answers:
            if answer.subject == Subject.IDENTITY and answer.action != Action.CANNOT_TELL:
                decision = self.decisions[answer.id]
                self._cite((dossier.code, None, "identity", decision.summary), (), [answer.id])

    def _add_twins(self, dossier: Dossier) -> None:
        """A pair is kept together until a person says that they are two."""
        answers = {answer.topic: answer.value for answer in dossier.answers}
        self.twins += [
            (dossier.code, twin.code)
            for twin in dossier.twins
            if dossier.code < twin.code
            and answers.get(f"{Subject.DUPLICATE}:{twin.speaker}") != "different"
        ]
