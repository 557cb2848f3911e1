"""The table of the claims and decisions behind each label."""

from collections.abc import Iterable, Mapping, Sequence

from curation.entries import Field
from curation.facts import Action, Claim, Dossier, Subject
from curation.models import Decision
from curation.policy.agreement import year_of
from curation.policy.outcome import Question
from curation.releases.frozen import Table
from curation.releases.options import Options

COLUMNS = "speaker_id video_id label value source record claim claimed linked_by date citation"

_OF_VIDEO = (Subject.RECORDING_DATE, Subject.AGE)
_LABELLED = (Subject.GENDER, Subject.BIRTH_YEAR, *_OF_VIDEO)
_UNLABELLED = (Subject.IDENTITY, Subject.DUPLICATE, Subject.ROLE)

Cited = tuple[str, str | None, str, str | None]
"""Speaker, video, label and value."""


class Evidence:
    """`dates` gives the day of each import."""

    def __init__(
        self, dates: Mapping[int, str], decisions: Mapping[int, Decision], options: Options
    ) -> None:
        self.dates = dates
        self.decisions = decisions
        self.options = options
        self.table = Table(COLUMNS.split() + ["annotator"] * options.annotators, [])

    def cite(self, label: Cited, claims: Sequence[Claim], decisions: Iterable[int]) -> None:
        first_seen: dict[tuple[str, ...], str] = {}
        for claim in claims:
            said = self._said(claim)
            date = self.dates[claim.imported]
            first_seen[said] = min(date, first_seen.get(said, date))
        undecided = (None,) * (1 + self.options.annotators)
        self.table.rows += [
            (*label, *said, date, *undecided) for said, date in sorted(first_seen.items())
        ]
        for decision in map(self.decisions.__getitem__, decisions):
            day = decision.created_at.date().isoformat()
            row = (*label, "decision", None, decision.subject, self._answer(decision), None, day)
            who = (decision.username,) * self.options.annotators
            self.table.rows.append((*row, decision.citation or None, *who))

    def cite_unlabelled(self, dossier: Dossier, videos: Mapping[int | None, str]) -> None:
        """The decisions that set no value, but say whose records count or why a label is empty."""
        for answer in {answer.topic: answer for answer in dossier.answers}.values():
            if answer.subject in _OF_VIDEO and answer.video not in (None, *videos):
                continue  # Its video was withdrawn, and the row would pass for the whole speaker's.
            if answer.subject in _UNLABELLED or answer.action != Action.CHOOSE:
                label = dossier.code, videos.get(answer.video), str(answer.subject), None
                self.cite(label, (), [answer.id])

    def cite_disputed(self, speaker: str, video: str | None, question: Question) -> None:
        """The claims that keep a label empty while their conflict is open."""
        if question.subject in _LABELLED:
            self.cite((speaker, video, str(question.subject), None), question.claims, ())

    def _said(self, claim: Claim) -> tuple[str, ...]:
        # A record without an id of its own is filed as `name|date of birth`.
        record = claim.record.split("|")[1] if claim.record else ""
        hidden = claim.field == Field.BIRTH_DATE and not self.options.birth_dates
        claimed = year_of(claim) if hidden else claim.value
        return claim.source.name, record, claim.field, claimed, "id" if claim.by_id else "name"

    def _answer(self, decision: Decision) -> str:
        if decision.subject == Subject.IDENTITY or decision.action != Action.CHOOSE:
            return decision.summary
        hidden = decision.subject == Subject.BIRTH_YEAR and not self.options.birth_dates
        return decision.value[:4] if hidden else decision.value
