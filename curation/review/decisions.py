"""Recording answers, notes and undos. Pages, the API and commands all come through here."""

import uuid
from collections import defaultdict
from collections.abc import Sequence

from django.contrib.auth.models import User
from django.db.models import Exists, F, OuterRef, QuerySet

from curation.db import writing
from curation.errors import Forbidden, StalePage, UserError
from curation.facts import Action
from curation.ledger.labels import fingerprint, relabel
from curation.ledger.people import affected_by
from curation.models import Conflict, Corpus, Decision, Hold, Role
from curation.review import opinions
from curation.review.cases import case_of
from curation.review.replies import Reply, check_length, decision_for
from curation.team.roles import has_role


def decide(conflict: Conflict, user: User, version: int, reply: Reply) -> Decision:
    """Saves the answer and its effect on the labels together, or neither."""
    with writing():
        conflict.refresh_from_db(fields=["state", "kind", "fingerprint", "version"])
        if conflict.version != version or conflict.state != Conflict.State.OPEN:
            raise StalePage("This conflict changed while the page was open. Nothing was saved.")
        question = case_of(conflict).question
        if question is None or fingerprint(question) != conflict.fingerprint:
            raise StalePage("New evidence arrived while this page was open. Nothing was saved.")
        return answer(user, [decision_for(conflict, question, reply)])[0]


def answer(user: User, decisions: Sequence[Decision]) -> Sequence[Decision]:
    """Saves answers to questions that the caller, inside `writing`, has found to be current."""
    earlier = opinions.on([decision.conflict for decision in decisions])
    for decision in decisions:
        decision.binding = opinions.binds(decision, user, earlier[decision.conflict_id])
    # A first opinion changes nothing that another annotator has on their screen.
    changed = [each.conflict for each in decisions if each.binding or earlier[each.conflict_id]]
    _save(user, decisions, changed)
    return decisions


def undo(decision: Decision, user: User) -> Decision:
    """Adds an entry that takes an answer back: one's own or, for a curator, anyone's."""
    if not may_undo(decision, user):
        raise Forbidden("Only a curator can undo somebody else's answer.")
    with writing():
        answers = Decision.answers().filter(conflict=decision.conflict_id)
        if not answers.filter(~overtaken(), pk=decision.pk).exists():
            raise StalePage("That answer is no longer the latest, so it was not undone.")
        # Or whoever learns of a dispute could end it by giving in, unseen by the curator.
        if not decision.binding:
            opinions.check_undisputed(opinions.on([decision.conflict])[decision.conflict_id], user)
        return take_back(answers.filter(pk=decision.pk), user)[0]


def overtaken() -> Exists:
    """Whether a later answer on the same conflict stands."""
    return Exists(Decision.standing().filter(conflict=OuterRef("conflict"), pk__gt=OuterRef("pk")))


def may_undo(decision: Decision, user: User) -> bool:
    return has_role(user, Role.ANNOTATOR if decision.user_id == user.pk else Role.CURATOR)


def reopen(conflict: Conflict, user: User, version: int, note: str = "") -> Sequence[Decision]:
    """Takes back every answer and opinion on a conflict, which returns it to the queue."""
    check_length(note)
    with writing():
        if not Conflict.objects.filter(pk=conflict.pk, version=version).exists():
            raise StalePage("This conflict changed while the page was open. It was not reopened.")
        return take_back(Decision.answers().filter(conflict=conflict), user, note)


def take_back(answers: QuerySet[Decision], user: User, note: str = "") -> Sequence[Decision]:
    """Inside `writing`."""
    entries = [
        Decision(
            conflict=each.conflict,
            action=Action.UNDO,
            undoes=each,
            summary=f"Undid “{each.summary}”",
            note=note,
        )
        for each in answers.select_related("conflict__speaker__corpus")
    ]
    if not entries:
        raise StalePage("There is no answer to take back.")
    _save(user, entries, [entry.conflict for entry in entries])
    return entries


def add_note(conflict: Conflict, user: User, note: str) -> Decision:
    check_length(note)
    if not note.strip():
        raise UserError("Write the note first.")
    return conflict.decisions.create(
        corpus_id=conflict.corpus_id,
        user=user,
        username=user.username,
        action=Action.NOTE,
        summary="Note",
        note=note,
    )


def _save(user: User, entries: Sequence[Decision], changed: Sequence[Conflict]) -> None:
    batch = uuid.uuid4() if len({entry.conflict_id for entry in entries}) > 1 else None
    for entry in entries:
        entry.user, entry.username, entry.batch = user, user.username, batch
        entry.corpus_id = entry.conflict.corpus_id
    Decision.objects.bulk_create(entries)
    Hold.objects.filter(conflict__among=[entry.conflict_id for entry in entries]).delete()
    Conflict.objects.filter(pk__among=[each.pk for each in changed]).update(
        version=F("version") + 1
    )
    affected: defaultdict[Corpus, set[int]] = defaultdict(set)
    for conflict in changed:
        for corpus, speakers in affected_by(conflict).items():
            affected[corpus] |= speakers
    for corpus, speakers in affected.items():
        relabel(corpus, speakers)
