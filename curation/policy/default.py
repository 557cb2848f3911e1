"""The default policy: label what all linked claims agree on, and ask about the rest."""

from collections.abc import Iterator
from typing import TypeVar

from curation.entries import Field
from curation.facts import Action, Dossier, Kind, Subject, claims_on
from curation.matching.match import Candidate, match
from curation.policy import person
from curation.policy.ages import Life
from curation.policy.outcome import Label, Option, Outcome, Question
from curation.policy.recording import when

T = TypeVar("T")

NOBODY = "none"


def apply_default(dossier: Dossier) -> Outcome:
    outcome = Outcome()

    def label_or_ask(found: T | Question) -> T | None:
        if isinstance(found, Question):
            outcome.questions.append(found)
            return None
        return found

    recordings = [(recording, when(dossier, recording)) for recording in dossier.recordings]
    years = [each.recorded.date.year for _, each in recordings if each.recorded]
    matched = match(dossier, (min(years), max(years)) if years else None)
    records = matched.linked
    outcome.links = matched.links
    outcome.gender = label_or_ask(person.gender(dossier, records))
    outcome.birth = label_or_ask(person.birth(dossier, records))
    outcome.nationality = person.nationality(records)
    if matched.undecided:
        outcome.questions.append(_identity(matched.undecided))
    if outcome.birth is None:
        for question in outcome.questions:
            if question.kind in (Kind.BIRTH_YEAR, Kind.IDENTITY):
                question.ages_withheld = len(years)

    # An age in a table of people was true on some unknown day, so only ages by id count.
    stated = claims_on([record for record in records if record.by_id], Field.AGE)
    life = Life(dossier, outcome.birth, claims_on(records, Field.DEATH_DATE), stated)
    outcome.ages = [age for found in life.ages(recordings) if (age := label_or_ask(found))]
    outcome.questions += [each.question for _, each in recordings if each.question]
    outcome.questions += _duplicates(dossier)
    outcome.questions += _voice(dossier, outcome.gender)
    outcome.questions = list(_unanswered(dossier, outcome.questions))
    return outcome


def _identity(candidates: list[Candidate]) -> Question:
    options = [
        Option(str(number), _describe(candidate), candidate=candidate)
        for number, candidate in enumerate(candidates, 1)
    ]
    nobody = Option(NOBODY, "Not this person" if len(options) == 1 else "None of these")
    best = candidates[0]
    suggestion = ""
    if not best.clear and best.score <= 20:
        doubt = min(best.reasons).text
        options.insert(0, nobody)
        suggestion = f"Even the best candidate is unlikely: {doubt}."
    else:
        options.append(nobody)
        if len(candidates) > 1 and best.score > candidates[1].score:
            suggestion = f"It scores {best.score}, the next {candidates[1].score}."
    summary = " or ".join(_describe(candidate) for candidate in candidates[:3])
    more = f" or {len(candidates) - 3} more" if len(candidates) > 3 else ""
    return Question(Kind.IDENTITY, Subject.IDENTITY, f"{summary}{more}?", options, (), suggestion)


def _describe(candidate: Candidate) -> str:
    found = candidate.person
    name = next((record.name for record in found.records if record.name), found.records[0].key)
    if found.born is None:
        return name
    return f"{name}, {found.born}–{found.died.year}" if found.died else f"{name}, born {found.born}"


def _duplicates(dossier: Dossier) -> Iterator[Question]:
    for twin in dossier.twins:
        # Both speakers see the pair; the one whose id sorts first asks.
        if dossier.code < twin.code:
            options = [Option("same", "The same person"), Option("different", "Different people")]
            summary = f"May be {twin.name or twin.code} ({twin.code}): {twin.reason}"
            suggestion = f"They have {twin.reason}."
            yield Question(
                Kind.DUPLICATE,
                Subject.DUPLICATE,
                summary,
                options,
                (),
                suggestion,
                other=twin.speaker,
            )


def _voice(dossier: Dossier, gender: Label | None) -> Iterator[Question]:
    contrary = [heard for heard in dossier.heard if gender and heard.value != gender.value]
    if gender and contrary:
        heard = max(contrary, key=lambda each: each.confidence)
        summary = f"Labelled {gender.value}; a model hears {heard.value} ({heard.confidence:.0%})"
        options = [Option("label_stands", "The label stands", "I rechecked the sources")]
        yield Question(Kind.VOICE, Subject.VOICE, summary, options, gender.claims)


def _unanswered(dossier: Dossier, questions: list[Question]) -> Iterator[Question]:
    """Drops the questions whose answer sets no label, until there is new evidence."""
    latest = {answer.topic: answer for answer in dossier.answers}
    for question in questions:
        answer = latest.get(question.topic)
        if answer is None:
            yield question
            continue
        informed = answer.seen.issuperset(question.seen)
        closes = answer.action == Action.CANNOT_TELL or (
            answer.subject in (Subject.DUPLICATE, Subject.VOICE)
        )
        if not (closes and informed):
            question.reopened = not informed
            yield question
