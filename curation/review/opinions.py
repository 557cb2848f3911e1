"""Blind second opinions: two equal answers bind, and a curator settles two that differ."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from django.contrib.auth.models import User
from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet

from curation.errors import Forbidden, UserError
from curation.facts import Action
from curation.models import Conflict, Corpus, Decision, Role
from curation.team.roles import has_role


def live() -> QuerySet[Decision]:
    """The opinions on conflicts that are still open, and whose evidence has not changed since."""
    return Decision.answers().filter(
        binding=False,
        conflict__state=Conflict.State.OPEN,
        corpus__in=Corpus.objects.filter(second_opinion=True),
        fingerprint=F("conflict__fingerprint"),
    )


def conflicts_with(count: int) -> QuerySet[Any]:
    """With one opinion a conflict awaits the second. With two it awaits a curator."""
    counted = live().order_by().values("conflict").annotate(n=Count("pk"))
    return counted.filter(n=count).values("conflict")


def on(conflicts: Sequence[Conflict]) -> defaultdict[int, list[Decision]]:
    found = defaultdict(list)
    if asked := [each.pk for each in conflicts if each.speaker.corpus.second_opinion]:
        for opinion in live().filter(conflict__among=asked):
            found[opinion.conflict_id].append(opinion)
    return found


def content(answer: Decision) -> tuple[str, ...]:
    """What two answers share when they agree."""
    return answer.action, answer.subject, answer.value, *answer.records


def check_undisputed(earlier: Sequence[Decision], user: User) -> None:
    if len(earlier) > 1 and not has_role(user, Role.CURATOR):
        raise Forbidden("Two opinions differ here, so a curator decides.")


def binds(answer: Decision, user: User, earlier: Sequence[Decision]) -> bool:
    if not answer.conflict.speaker.corpus.second_opinion:
        return True
    check_undisputed(earlier, user)
    if len(earlier) > 1:
        return True
    if earlier and earlier[0].user_id == user.pk:
        raise UserError("You gave the first opinion, so somebody else gives the second.")
    return bool(earlier) and content(earlier[0]) == content(answer)


def _required_anywhere() -> bool:
    """Asking this is quicker than building the queries that it spares."""
    return Corpus.objects.filter(second_opinion=True).exists()


def not_for(user: User) -> Q:
    """The conflicts that this user cannot answer because of the opinions on them."""
    if not _required_anywhere():
        return Q(pk__in=[])
    own, disputed = live().filter(user=user).values("conflict"), conflicts_with(2)
    if has_role(user, Role.CURATOR):
        return Q(pk__in=own) & ~Q(pk__in=disputed)
    return Q(pk__in=own) | Q(pk__in=disputed)


def visible_to(user: User) -> QuerySet[Decision]:
    """The history, less whatever would tell this user what others think of an open conflict."""
    if not _required_anywhere():
        return Decision.objects.all()
    opinion = Decision.objects.filter(
        conflict=OuterRef("conflict"), username=OuterRef("username"), binding=False
    )
    comment = Q(action=Action.NOTE) & Exists(opinion)
    unsettled = Q(binding=False) | Q(action=Action.UNDO) | Q(undone_by__isnull=False) | comment
    blind = Decision.objects.filter(corpus__in=Corpus.objects.filter(second_opinion=True))
    hidden = blind.filter(unsettled, conflict__state=Conflict.State.OPEN).exclude(user=user)
    if has_role(user, Role.CURATOR):
        hidden = hidden.exclude(conflict__in=conflicts_with(2))
    return Decision.objects.exclude(pk__in=hidden)
