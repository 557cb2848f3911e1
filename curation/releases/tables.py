"""Turns speakers' dossiers and outcomes into a release's tables of labels."""

from collections import Counter
from collections.abc import Mapping

from curation.entries import Field
from curation.facts import Dossier, Kind
from curation.policy.ages import disowned
from curation.policy.outcome import Age, Label, Outcome
from curation.releases.evidence import Evidence
from curation.releases.frozen import Cell, Table
from curation.releases.options import Options

SPEAKERS = (
    "speaker_id name gender gender_tier birth_year birth_year_tier nationality nationality_tier "
    "subset person_id role"
)
AGES = "speaker_id video_id age age_min age_max recording_year age_tier wrong_person"
CONFLICTS = "speaker_id video_id kind"

_NO_AGE = (None,) * 5


def _number(value: float | None) -> Cell:
    return value if value is None or value != int(value) else int(value)


def _cells(label: Label | None) -> tuple[Cell, Cell]:
    return (label.value, str(label.tier)) if label else (None, None)


class Tables:
    """Collects rows speaker by speaker. `person` is as `same_person` gives it."""

    def __init__(self, evidence: Evidence, person: Mapping[str, str], options: Options) -> None:
        self.evidence = evidence
        self.person = person
        self.options = options
        self.speakers = Table(SPEAKERS.split() + ["birth_date"] * options.birth_dates, [])
        self.ages = Table(AGES.split(), [])
        self.conflicts = Table(CONFLICTS.split(), [])
        self.ages_withheld: Counter[Kind] = Counter()

    def add(self, dossier: Dossier, outcome: Outcome, videos: Mapping[int | None, str]) -> None:
        """`videos` maps the primary keys of the speaker's videos to their names."""
        code = dossier.code
        self._add_speaker(dossier, outcome)
        self.evidence.cite_unlabelled(dossier, videos)
        ages = {age.video: age for age in outcome.ages}
        for video in sorted(videos, key=videos.__getitem__) or ages:
            stranger = "yes" if disowned(dossier, video) else None
            if age := ages.get(video):
                self._add_age(code, videos.get(video), age, stranger)
            else:
                self.ages.rows.append((code, videos[video], *_NO_AGE, stranger))
        asked = [(code, videos.get(q.video), q.kind.value) for q in outcome.questions]
        self.conflicts.rows += sorted(asked, key=str)
        for question in sorted(outcome.questions, key=lambda q: (videos.get(q.video, ""), q.kind)):
            self.evidence.cite_disputed(code, videos.get(question.video), question)
            self.ages_withheld[question.kind] += question.ages_withheld

    def _add_speaker(self, dossier: Dossier, outcome: Outcome) -> None:
        code = dossier.code
        name, subset = dossier.name, dossier.subset
        gender, nationality = outcome.gender, outcome.nationality
        birth = outcome.birth.year if outcome.birth else None
        born = (int(birth.value), str(birth.tier)) if birth else (None, None)
        row = [code, name or None, *_cells(gender), *born, *_cells(nationality), subset or None]
        row += [self.person.get(code, code), "yes" if outcome.role else None]
        if self.options.birth_dates:
            row.append(str(outcome.birth.date) if outcome.birth else None)
        self.speakers.rows.append(row)
        labels = {"gender": gender, "birth_year": birth, "nationality": nationality}
        for about, label in labels.items():
            if label:
                self.evidence.cite((code, None, about, label.value), label.claims, label.decisions)

    def _add_age(self, code: str, video: str | None, age: Age, stranger: str | None) -> None:
        numbers = [_number(value) for value in (age.age, age.age_min, age.age_max)]
        self.ages.rows.append(
            (code, video, *numbers, age.recording_year, age.tier and str(age.tier), stranger)
        )
        if age.age is not None:
            # The birth year's evidence is listed once, under its own label.
            own = [claim for claim in age.claims if claim.field != Field.BIRTH_DATE]
            self.evidence.cite((code, video, "age", str(numbers[0])), own, age.decisions)
