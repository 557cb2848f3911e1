"""One answer for a filtered set of conflicts: previewed first, saved as one, undone as one."""

import hashlib
from collections.abc import Sequence
from typing import NamedTuple
from uuid import UUID

from django.contrib.auth.models import User
from django.db.models import QuerySet

from curation.db import writing
from curation.errors import StalePage, UserError
from curation.facts import Action, Kind
from curation.models import Conflict, Decision
from curation.policy.outcome import Question
from curation.review import decisions, opinions
from curation.review.cases import cases_of
from curation.review.replies import Reply, decision_for

MOST = 2000
"""Other annotators wait while a bulk decision is saved."""

SUGGESTED = "suggested"
ANSWERS = {
    SUGGESTED: "The suggested answer",
    "female": "Female",
    "male": "Male",
    "different": "Different people",
    "none": "None of the candidates",
    Action.CANNOT_TELL.value: "Cannot tell",
}


class Preview(NamedTuple):
    """`left_out` conflicts do not offer the answer. `token` names exactly what would be saved."""

    decisions: list[Decision]
    left_out: int
    token: str


def preview(user: User, queue: QuerySet[Conflict], answer: str, note: str = "") -> Preview:
    if answer not in ANSWERS:
        raise UserError(f"A bulk answer is one of: {', '.join(ANSWERS)}.")
    # An audit that was answered in bulk would measure nothing.
    answerable = queue.filter(state=Conflict.State.OPEN).exclude(kind=Kind.AUDIT)
    rows = answerable.exclude(opinions.not_for(user)).select_related("speaker__corpus")
    conflicts = list(rows[: MOST + 1])
    if len(conflicts) > MOST:
        raise UserError(f"One bulk decision takes {MOST:,} conflicts at most. Narrow the filter.")
    drafts = [
        decision_for(case.conflict, case.question, reply)
        for case in cases_of(conflicts)
        if case.question and (reply := _reply(case.question, answer, note))
    ]
    meant = [(d.conflict_id, d.conflict.version, d.fingerprint, d.summary) for d in drafts]
    token = hashlib.sha256(repr(meant).encode()).hexdigest()[:32]
    return Preview(drafts, queue.count() - len(drafts), token)


def _reply(question: Question, answer: str, note: str) -> Reply | None:
    if answer == Action.CANNOT_TELL:
        return Reply(Action.CANNOT_TELL, note=note)
    offered = [option.value for option in question.options]
    if answer == SUGGESTED and question.suggestion:
        answer = offered[0]
    return Reply(Action.CHOOSE, answer, note=note) if answer in offered else None


def decide(
    user: User, queue: QuerySet[Conflict], answer: str, token: str, note: str = ""
) -> Sequence[Decision]:
    with writing():
        now = preview(user, queue, answer, note)
        if now.token != token:
            raise StalePage("These conflicts changed after the preview. Nothing was saved.")
        if not now.decisions:
            raise UserError("None of these conflicts offers that answer.")
        return decisions.answer(user, now.decisions)


def undo(batch: UUID, user: User) -> Sequence[Decision]:
    """Takes back those of the batch's answers that are not undone yet.

    An opinion that has been seconded stays, or the second would stand as if it were two.
    """
    with writing():
        answers = Decision.answers().filter(batch=batch)
        return decisions.take_back(answers.exclude(decisions.overtaken(), binding=False), user)
