"""Turns what a person said into a decision, or into the reason why it is none."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime

from curation.entries import Field, SourceKind
from curation.errors import UserError
from curation.facts import REQUESTED, Action, Kind, Subject
from curation.ledger.labels import fingerprint
from curation.models import Conflict, Decision
from curation.policy.ages import OLDEST
from curation.policy.outcome import Question
from curation.policy.person import EARLIEST_BIRTH
from curation.review.cases import subject_of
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


def subjects_for(conflict: Conflict) -> list[Subject]:
    if conflict.kind in REQUESTED:
        return [each for each in [subject_of(conflict)] if each != Subject.ROLE]
    if conflict.kind == Kind.VOICE and conflict.video_id:
        return [Subject.BIRTH_YEAR, Subject.RECORDING_DATE, Subject.AGE]
    offered = OTHER_VALUES.get(Kind(conflict.kind), [])
    return [each for each in offered if conflict.video_id or each != Subject.RECORDING_DATE]


def suspects(question: Question) -> list[str]:
    """The records behind a question that could describe somebody else."""
    if question.kind == Kind.AUDIT and question.subject == Subject.GENDER:
        return []  # That would not say whether the label is right.
    outside = (c for c in question.claims if c.record and c.source.kind != SourceKind.CORPUS)
    return sorted({claim.record for claim in outside})


def may_be_a_stranger(question: Question) -> bool:
    """Whether "somebody else speaks in this video" would answer the question."""
    return bool(question.video) and question.subject in (Subject.AGE, Subject.VOICE)


def check_length(*texts: str) -> None:
    if max(map(len, texts)) > LONGEST_TEXT:
        raise UserError(f"A note or citation can have {LONGEST_TEXT:,} characters at most.")


def decision_for(conflict: Conflict, question: Question, reply: Reply) -> Decision:
    """Not yet saved, and nobody's."""
    check_length(reply.citation, reply.note)
    decision = _answer(conflict, question, reply)
    decision.conflict, decision.citation, decision.note = conflict, reply.citation, reply.note
    decision.seen, decision.fingerprint = question.seen, fingerprint(question)
    return decision


def _answer(conflict: Conflict, question: Question, reply: Reply) -> Decision:
    action, subject = reply.action, question.subject
    if action == Action.CANNOT_TELL:
        # With no subject it leaves alone whatever else was decided on the label.
        about = "" if conflict.kind in REQUESTED else subject
        return Decision(action=action, subject=about, summary="Cannot tell")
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
    if not reply.records and may_be_a_stranger(question):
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
