"""The default policy: label what all linked claims agree on, and ask about the rest."""

from collections.abc import Iterator
from typing import TypeVar

from curation.entries import Field, SourceKind
from curation.facts import ROLE, Action, Dossier, Kind, Recording, Subject, claims_on
from curation.matching.lineage import followed
from curation.matching.match import CERTAIN, Candidate, Link, LinkState, Match, match
from curation.policy import duplicates, person, voice
from curation.policy.ages import Life, disowned
from curation.policy.outcome import Option, Outcome, Question
from curation.policy.recording import When, when

T = TypeVar("T")

NOBODY = "none"


def apply_default(dossier: Dossier) -> Outcome:
    outcome = Outcome(role=dossier.is_role)

    def label_or_ask(found: T | Question) -> T | None:
        if isinstance(found, Question):
            outcome.questions.append(found)
            return None
        return found

    recordings = _dated(dossier)
    matched = _match(dossier, recordings)
    # An age in a table of people was true on some unknown day, so only ages by id count.
    records = matched.linked
    stated = claims_on([record for record in records if record.by_id], Field.AGE)
    matched = _as_role(matched) if outcome.role else matched
    outcome.own_links = matched.links
    outcome.shared_links = _shared_links(dossier, matched)
    if outcome.role or outcome.shared_links:
        records = Match(outcome.links).linked
    outcome.gender = label_or_ask(person.gender(dossier, records))
    outcome.birth = label_or_ask(person.birth(dossier, records))
    outcome.nationality = person.nationality(records)
    if matched.undecided:
        outcome.questions.append(_identity(matched.undecided))
    if outcome.birth is None:
        for question in outcome.questions:
            if question.kind in (Kind.BIRTH_YEAR, Kind.IDENTITY):
                question.ages_withheld = sum(bool(each.recorded) for _, each in recordings)

    life = Life(dossier, outcome.birth, claims_on(records, Field.DEATH_DATE), stated)
    if recordings or not dossier.recordings:
        outcome.ages = [age for found in life.ages(recordings) if (age := label_or_ask(found))]
    outcome.questions += [each.question for _, each in recordings if each.question]
    outcome.questions += voice.questions(dossier, outcome)
    for question in outcome.questions:
        # A stated age does not wait for its date.
        if question.video and any(a.video == question.video and a.tier for a in outcome.ages):
            question.ages_withheld = 0
        question.priority = _labels_freed(question, outcome)
    outcome.questions = [*_unanswered(dossier, outcome.questions), *duplicates.questions(dossier)]
    return outcome


def _dated(dossier: Dossier) -> list[tuple[Recording, When]]:
    own = (each for each in dossier.recordings if not disowned(dossier, each.video))
    return [(recording, when(dossier, recording)) for recording in own]


def _match(dossier: Dossier, recordings: list[tuple[Recording, When]]) -> Match:
    years = [each.recorded.date.year for _, each in recordings if each.recorded]
    return match(dossier, (min(years), max(years)) if years else None)


def _as_role(matched: Match) -> Match:
    """What outside sources say under a role's name is about the character, not the voice."""
    rejected = LinkState.REJECTED, 0, ["describes the role, not who plays it"]
    return Match(
        [
            link if link.record.source.kind == SourceKind.CORPUS else Link(link.record, *rejected)
            for link in matched.links
        ]
    )


def _shared_links(dossier: Dossier, own: Match) -> list[Link]:
    """The records of the person's other ids. Each id is matched by its own name and videos."""
    if not dossier.same:
        return []
    scores = {link.record.id: link.score for link in own.links if link.state == LinkState.LINKED}
    shared: dict[int, Link] = {}
    for twin in dossier.same:
        matched = _match(twin, _dated(twin))
        for link in (_as_role(matched) if twin.is_role else matched).links:
            # A second link to a record adds nothing, unless it alone is certain.
            known = scores.get(link.record.id)
            if link.state == LinkState.LINKED and (known is None or known < link.score == CERTAIN):
                scores[link.record.id] = link.score
                reasons = [f"linked to {twin.code}, the same person", *link.reasons]
                shared[link.record.id] = link._replace(reasons=reasons)
    return list(shared.values())


def _labels_freed(question: Question, outcome: Outcome) -> int:
    if question.kind != Kind.IDENTITY:
        return question.ages_withheld + (question.subject in (Subject.GENDER, Subject.BIRTH_YEAR))
    records = [
        r for each in question.options if each.candidate for r in each.candidate.person.records
    ]
    gains = (
        (outcome.gender, Field.GENDER, 1),
        (outcome.nationality, Field.NATIONALITY, 1),
        (outcome.birth, Field.BIRTH_DATE, 1 + question.ages_withheld),
    )
    return sum(count for label, about, count in gains if not label and claims_on(records, about))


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
    options.append(Option(ROLE, "A role, not a person", "the name is that of a character"))
    summary = " or ".join(_describe(candidate) for candidate in candidates[:3])
    more = f" or {len(candidates) - 3} more" if len(candidates) > 3 else ""
    return Question(Kind.IDENTITY, Subject.IDENTITY, f"{summary}{more}?", options, (), suggestion)


def _describe(candidate: Candidate) -> str:
    found = candidate.person
    name = next((record.name for record in found.records if record.name), found.records[0].key)
    if found.born is None:
        return name
    return f"{name}, {found.born}–{found.died.year}" if found.died else f"{name}, born {found.born}"


def _unanswered(dossier: Dossier, questions: list[Question]) -> Iterator[Question]:
    """Drops the questions whose answer sets no label, until there is new evidence."""
    latest = {
        answer.topic: answer
        for answer in followed(dossier)
        if answer.given_for is None or answer.topic == answer.subject
    }
    for question in questions:
        answer = latest.get(question.topic)
        if answer is None:
            yield question
            continue
        informed = answer.seen.issuperset(question.seen)
        closes = answer.action == Action.CANNOT_TELL or question.kind == Kind.VOICE
        if not (closes and informed):
            question.reopened |= not informed
            yield question
