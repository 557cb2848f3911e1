"""Recording answers, notes and undos. Pages, the API and commands all come through here."""

from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime

from django.contrib.auth.models import User
from django.db.models import F

from curation.db import writing
from curation.entries import Field, SourceKind
from curation.errors import UserError
from curation.facts import Action, Dossier, Kind, Subject
from curation.ledger.dossiers import Dossiers
from curation.ledger.labels import fingerprint, relabel
from curation.models import Appearance, Conflict, Decision
from curation.policy.ages import OLDEST
from curation.policy.default import apply_default
from curation.policy.outcome import Outcome, Question
from curation.policy.person import EARLIEST_BIRTH
from curation.values.dates import date_statement
from curation.values.genders import gender_statement
from curation.values.partial_date import from_iso

LONGEST_TEXT = 2000

OTHER_VALUES = {
    Kind.GENDER: [Subject.GENDER],
    Kind.MISLABEL: [Subject.GENDER],
    Kind.BIRTH_YEAR: [Subject.BIRTH_YEAR],
    Kind.RECORDING_DATE: [Subject.RECORDING_DATE],
    Kind.IMPLAUSIBLE_AGE: [Subject.RECORDING_DATE, Subject.BIRTH_YEAR, Subject.AGE],
    Kind.VOICE: [Subject.GENDER],
}
"""What a person may supply, with a citation, in answer to each kind of conflict."""


class StalePage(UserError):  # noqa: N818
    """The conflict changed after the user last saw it."""


@dataclass(frozen=True)
class Reply:
    """One of: an offered `option`, another `value` for a `subject`, or records to rule out."""

    action: Action
    option: str = ""
    subject: str = ""
    value: str = ""
    records: tuple[str, ...] = ()
    citation: str = ""
    note: str = ""


@dataclass
class Case:
    """A conflict as the policy sees it now.

    Once it is decided, `question` is what would be asked without its answers.
    """

    dossier: Dossier
    outcome: Outcome
    question: Question | None


def case_of(conflict: Conflict) -> Case:
    dossier = Dossiers(conflict.speaker.corpus).one(conflict.speaker)
    if conflict.state != Conflict.State.OPEN:
        others = [answer for answer in dossier.answers if answer.topic != conflict.topic]
        dossier = replace(dossier, answers=others)
    outcome = apply_default(dossier)
    return Case(
        dossier, outcome, next((q for q in outcome.questions if q.topic == conflict.topic), None)
    )


def subjects_for(conflict: Conflict) -> list[Subject]:
    offered = OTHER_VALUES.get(Kind(conflict.kind), [])
    return [each for each in offered if conflict.video_id or each != Subject.RECORDING_DATE]


def suspects(question: Question) -> list[str]:
    """The records behind a question that could describe somebody else."""
    outside = (c for c in question.claims if c.record and c.source.kind != SourceKind.CORPUS)
    return sorted({claim.record for claim in outside})


def decide(conflict: Conflict, user: User, version: int, reply: Reply) -> Decision:
    """Saves the answer and its effect on the labels together, or neither."""
    _check_length(reply.citation, reply.note)
    with writing():
        _take(conflict, version)
        question = case_of(conflict).question
        if question is None or fingerprint(question) != conflict.fingerprint:
            raise StalePage("New evidence arrived while this page was open. Nothing was saved.")
        decision = _decision(conflict, question, reply)
        decision.seen, decision.citation, decision.note = question.seen, reply.citation, reply.note
        return _save(decision, conflict, user)


def undo(decision: Decision, user: User) -> Decision:
    """Adds an entry that takes a conflict's latest answer back."""
    conflict = decision.conflict
    with writing():
        if Decision.standing().filter(conflict=conflict).last() != decision:
            raise StalePage("That answer is no longer the latest, so it was not undone.")
        Conflict.objects.filter(pk=conflict.pk).update(version=F("version") + 1)
        entry = Decision(action=Action.UNDO, undoes=decision, summary=f"Undid “{decision.summary}”")
        return _save(entry, conflict, user)


def add_note(conflict: Conflict, user: User, note: str) -> Decision:
    _check_length(note)
    if not note.strip():
        raise UserError("Write the note first.")
    return conflict.decisions.create(
        user=user, username=user.username, action=Action.NOTE, summary="Note", note=note
    )


def _check_length(*texts: str) -> None:
    if max(map(len, texts)) > LONGEST_TEXT:
        raise UserError(f"A note or citation can have {LONGEST_TEXT:,} characters at most.")


def _take(conflict: Conflict, version: int) -> None:
    row = Conflict.objects.filter(pk=conflict.pk, version=version, state=Conflict.State.OPEN)
    if not row.update(version=version + 1):
        raise StalePage("This conflict changed while the page was open. Nothing was saved.")
    conflict.refresh_from_db(fields=["state", "kind", "fingerprint", "version"])


def _save(decision: Decision, conflict: Conflict, user: User) -> Decision:
    decision.conflict, decision.user, decision.username = conflict, user, user.username
    decision.save()
    affected = {conflict.speaker.corpus: {conflict.speaker_id}}
    if conflict.video_id:
        for other in Appearance.objects.filter(video=conflict.video_id).select_related(
            "speaker__corpus"
        ):
            affected.setdefault(other.speaker.corpus, set()).add(other.speaker_id)
    for corpus, speakers in affected.items():
        relabel(corpus, speakers)
    return decision


def _decision(conflict: Conflict, question: Question, reply: Reply) -> Decision:
    action, subject = reply.action, question.subject
    if action == Action.CANNOT_TELL:
        return Decision(action=action, subject=subject, summary="Cannot tell")
    if action == Action.WRONG_PERSON:
        return _wrong_person(question, reply)
    if action != Action.CHOOSE:
        raise UserError("That is no answer to a conflict.")
    if reply.option:
        option = next((each for each in question.options if each.value == reply.option), None)
        if option is None:
            raise UserError("That is not one of the answers on offer.")
        value, records = option.value, option.records
        return Decision(
            action=action, subject=subject, value=value, records=records, summary=option.label
        )
    if reply.subject not in subjects_for(conflict):
        raise UserError("This conflict takes one of the answers on offer.")
    value = _parsed(Subject(reply.subject), reply.value)
    if not reply.citation.strip():
        raise UserError("Say where this value comes from: a link or a reference.")
    summary = f"{reply.subject.replace('_', ' ').capitalize()} {value}"
    return Decision(action=action, subject=reply.subject, value=value, summary=summary)


def _wrong_person(question: Question, reply: Reply) -> Decision:
    if not reply.records and question.kind == Kind.IMPLAUSIBLE_AGE:
        summary = "Somebody else speaks in this video"
        return Decision(action=reply.action, subject=Subject.AGE, summary=summary)
    if not reply.records or not set(reply.records) <= set(suspects(question)):
        raise UserError("Tick the sources whose record describes somebody else.")
    sources = ", ".join(sorted({handle.partition("|")[0] for handle in reply.records}))
    return Decision(
        action=reply.action,
        subject=Subject.IDENTITY,
        records=sorted(reply.records),
        summary=f"Wrong person in {sources}",
    )


def _parsed(subject: Subject, text: str) -> str:
    if subject == Subject.GENDER:
        if value := gender_statement(text).value:
            return value
        raise UserError("A gender is female, male or non-binary.")
    if subject == Subject.AGE:
        with suppress(ValueError):
            if 0 <= float(text) <= OLDEST:
                return f"{float(text):g}"
        raise UserError(f"An age is a number from 0 to {OLDEST}.")
    value = date_statement(Field.RECORDING_DATE, text).value
    if value and EARLIEST_BIRTH <= from_iso(value).year <= datetime.now(UTC).year:
        return value
    raise UserError("Write a past year or date, such as 1987 or 1987-03-18.")
