"""The question behind a conflict, as the evidence puts it now."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from curation.entries import Field
from curation.facts import REQUESTED, ROLE, Claim, Dossier, Kind, Subject, claims_on
from curation.ledger.dossiers import Dossiers
from curation.matching.match import LinkState
from curation.models import Conflict
from curation.policy.default import apply_default
from curation.policy.outcome import Option, Outcome, Question

_FIELDS = {
    Subject.GENDER: [Field.GENDER],
    Subject.BIRTH_YEAR: [Field.BIRTH_DATE],
    Subject.AGE: [Field.AGE, Field.BIRTH_DATE, Field.DEATH_DATE],
}


@dataclass
class Case:
    """Once a conflict is decided, `question` is what would be asked without its answers."""

    conflict: Conflict
    dossier: Dossier
    outcome: Outcome
    question: Question | None


def case_of(conflict: Conflict) -> Case:
    return cases_of([conflict])[0]


def cases_of(conflicts: Sequence[Conflict]) -> list[Case]:
    """For conflicts of one corpus."""
    if not conflicts:
        return []
    speakers = {conflict.speaker_id: conflict.speaker.code for conflict in conflicts}
    dossiers = {each.speaker: each for each in Dossiers(conflicts[0].speaker.corpus).load(speakers)}
    return [_case(conflict, dossiers[conflict.speaker_id]) for conflict in conflicts]


def _case(conflict: Conflict, dossier: Dossier) -> Case:
    if conflict.state != Conflict.State.OPEN:
        others = [answer for answer in dossier.answers if answer.topic != conflict.topic]
        dossier = replace(dossier, answers=others)
    outcome = apply_default(dossier)
    if conflict.kind in REQUESTED:
        return Case(conflict, dossier, outcome, _requested(conflict, dossier, outcome))
    asked = (question for question in outcome.questions if question.topic == conflict.topic)
    return Case(conflict, dossier, outcome, next(asked, None))


def subject_of(conflict: Conflict) -> Subject:
    """For a conflict that a person opened."""
    return Subject(conflict.topic.split(":")[1])


def _requested(conflict: Conflict, dossier: Dossier, outcome: Outcome) -> Question:
    subject, video = subject_of(conflict), conflict.video_id
    label = conflict.audited or _label(outcome, subject, video)
    options = [Option(label, label, "the label is right")] if label else []
    if subject == Subject.ROLE:
        options = [Option(ROLE, "A role, not a person"), Option("person", "A real person")]
    claims = _claims(dossier, outcome, subject, video)
    return Question(Kind(conflict.kind), subject, conflict.summary, options, claims, video=video)


def _label(outcome: Outcome, subject: Subject, video: int | None) -> str:
    age = next((each for each in outcome.ages if each.video == video), None)
    labels = {
        Subject.GENDER: outcome.gender and outcome.gender.value,
        Subject.BIRTH_YEAR: outcome.birth and outcome.birth.date.year,
        Subject.RECORDING_DATE: age and age.recording_year,
        Subject.AGE: f"{age.age:g}" if age and age.age is not None else None,
    }
    return str(labels.get(subject) or "")


def _claims(dossier: Dossier, outcome: Outcome, subject: Subject, video: int | None) -> list[Claim]:
    """All that bears on the subject. Only a claim that is not among these can reopen an answer."""
    linked = [link.record for link in outcome.links if link.state == LinkState.LINKED]
    claims = [claim for about in _FIELDS.get(subject, ()) for claim in claims_on(linked, about)]
    for recording in dossier.recordings:
        if recording.video == video:
            claims += [claim for claim in (*recording.dates, *recording.ages) if claim.value]
    return claims
