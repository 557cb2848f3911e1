"""Measures how often automatic labels are wrong, on a random sample that people check."""

import uuid
from math import sqrt
from typing import Any

from django.contrib.auth.models import User

from curation.db import writing
from curation.errors import UserError
from curation.facts import Action, Kind, Subject
from curation.ledger.labels import fingerprint
from curation.models import AgeLabel, Conflict, Corpus, Decision, SpeakerLabel
from curation.policy.outcome import Tier
from curation.review.cases import cases_of, subject_of
from curation.team.accounts import log

FIELDS = (Subject.GENDER, Subject.BIRTH_YEAR, Subject.AGE)
MOST = 1000
_Z = 1.96


def _automatic(corpus: Corpus, field: Subject, size: int) -> list[tuple[int, int | None, str]]:
    """Speaker, video and value of labels that no person has set, drawn at random."""
    unreviewed = [tier for tier in Tier if tier != Tier.REVIEWED]
    if field == Subject.AGE:
        ages = AgeLabel.objects.filter(speaker__corpus=corpus, tier__in=unreviewed)
        known = ages.filter(age__isnull=False).values_list("speaker", "video", "age")
        return [(speaker, video, f"{age:g}") for speaker, video, age in known.order_by("?")[:size]]
    labels = SpeakerLabel.objects.filter(
        speaker__corpus=corpus, **{f"{field}_tier__in": unreviewed}
    )
    drawn = labels.values_list("speaker", field).order_by("?")[:size]
    return [(speaker, None, str(value)) for speaker, value in drawn]


def draw(corpus: Corpus, user: User, field: str, size: int) -> int:
    """Puts a sample in the queue. Returns its size, which is smaller where labels run out."""
    if field not in FIELDS or not 1 <= size <= MOST:
        raise UserError(f"An audit takes 1 to {MOST:,} labels of {', '.join(FIELDS)}.")
    name = field.replace("_", " ")
    with writing():
        earlier = Conflict.of_kind(Kind.AUDIT).filter(corpus=corpus)
        drawn = {(each.speaker_id, each.video_id) for each in earlier if subject_of(each) == field}
        enough = _automatic(corpus, Subject(field), size + len(drawn))
        labels = [each for each in enough if each[:2] not in drawn][:size]
        if not labels:
            raise UserError(f"No automatic {name} is left to audit.")
        made = Conflict.objects.bulk_create(
            Conflict(
                corpus=corpus,
                speaker_id=speaker,
                video_id=video,
                kind=Kind.AUDIT,
                topic=f"{Kind.AUDIT}:{field}:{uuid.uuid4().hex}",
                audited=value,
                summary=f"Drawn at random: is the {name} {value}?",
            )
            for speaker, video, value in labels
        )
        rows = Conflict.objects.filter(pk__among=[each.pk for each in made])
        cases = cases_of(list(rows.select_related("speaker__corpus")))
        for case in cases:
            case.conflict.fingerprint = fingerprint(case.question) if case.question else ""
        Conflict.objects.bulk_update([case.conflict for case in cases], ["fingerprint"])
        log(user, f"Drew {len(made)} {name}s of {corpus.name} for audit")
    return len(made)


def results(corpus: Corpus) -> list[dict[str, Any]]:
    """For each audited field, the share that was wrong. "Cannot tell" counts on neither side."""
    audits = list(Conflict.of_kind(Kind.AUDIT).filter(corpus=corpus))
    standing = Decision.standing().filter(conflict__among=[each.pk for each in audits])
    answers = {each.conflict_id: each for each in standing.exclude(action=Action.CANNOT_TELL)}
    rows = []
    for field in FIELDS:
        if sample := [each for each in audits if subject_of(each) == field]:
            errors = [_is_wrong(each, answers[each.pk]) for each in sample if each.pk in answers]
            counts = {"sampled": len(sample), "answered": len(errors), "wrong": sum(errors)}
            rows.append({"field": field.value, **counts, **error_rate(sum(errors), len(errors))})
    return rows


def _is_wrong(conflict: Conflict, answer: Decision) -> bool:
    value = answer.value[:4] if answer.subject == Subject.BIRTH_YEAR else answer.value
    return answer.action == Action.WRONG_PERSON or value != conflict.audited


def error_rate(wrong: int, total: int) -> dict[str, float | None]:
    """With Wilson's 95% interval, which stays honest when no error was found."""
    if not total:
        return dict.fromkeys(("rate", "low", "high"))
    middle = (wrong + _Z**2 / 2) / (total + _Z**2)
    half = _Z * sqrt(wrong * (total - wrong) / total + _Z**2 / 4) / (total + _Z**2)
    rates = {"rate": wrong / total, "low": max(0, middle - half), "high": min(1, middle + half)}
    return {name: round(value, 4) for name, value in rates.items()}
