"""The order in which conflicts are handed out, each to one annotator at a time."""

from datetime import timedelta

import django_filters as filters
from django.contrib.auth.models import User
from django.db.models import Q, QuerySet
from django.utils import timezone

from curation.db import writing
from curation.filters import ConflictFilter
from curation.models import Conflict, Corpus, Hold, Role
from curation.review import opinions
from curation.team.roles import has_role

HOLD = timedelta(minutes=10)
"""After this long, a conflict that was opened and left returns to the queue."""

ORDER = ("-priority", "pk")
"""Those whose answer frees most labels come first."""

AWAITING = [("second_opinion", "Awaiting a second opinion"), ("curator", "Awaiting a curator")]


class QueueFilter(ConflictFilter):
    awaiting = filters.ChoiceFilter(choices=AWAITING, method="with_opinions")

    def with_opinions(self, rows: QuerySet[Conflict], name: str, who: str) -> QuerySet[Conflict]:
        return rows.filter(pk__in=opinions.conflicts_with(2 if who == "curator" else 1))


def conflicts_of(corpus: Corpus) -> QuerySet[Conflict]:
    return Conflict.objects.filter(corpus=corpus).order_by(*ORDER)


def _held_by_others(user: User) -> QuerySet[Hold]:
    return Hold.objects.filter(until__gt=timezone.now()).exclude(user=user)


def hand_out(
    user: User, queue: QuerySet[Conflict], after: Conflict | None = None, *, ahead: bool = False
) -> int | None:
    """The next conflict that is free. It wraps round, so that skipped ones come up again.

    Asking `ahead` keeps the hold on the conflict that it comes `after`.
    """
    if not has_role(user, Role.ANNOTATOR):
        return _first(queue, after)
    with writing():
        free = queue.exclude(pk__in=_held_by_others(user).values("conflict"))
        pk = _first(free.exclude(opinions.not_for(user)), after)
        _hold(user, pk, keeping=after.pk if ahead and after else None)
    return pk


def hold(user: User, conflict: Conflict) -> User | None:
    """Keeps a conflict for the user who opened it. Returns who has it instead, if anyone."""
    if conflict.state != Conflict.State.OPEN or not has_role(user, Role.ANNOTATOR):
        return None
    if Hold.objects.filter(
        conflict=conflict, user=user, until__gt=timezone.now() + HOLD / 2
    ).exists():
        return None
    with writing():
        if other := _held_by_others(user).filter(conflict=conflict).select_related("user").first():
            return other.user
        _hold(user, conflict.pk, keeping=None)
    return None


def _first(queue: QuerySet[Conflict], after: Conflict | None) -> int | None:
    pks = queue.values_list("pk", flat=True)
    if after is None:
        return pks.first()
    return (
        pks.filter(priority=after.priority, pk__gt=after.pk).first()
        or pks.filter(priority__lt=after.priority).exclude(pk=after.pk).first()
        or pks.exclude(pk=after.pk).first()
    )


def _hold(user: User, pk: int | None, keeping: int | None) -> None:
    Hold.objects.filter(Q(user=user) | Q(conflict=pk)).exclude(conflict=keeping).delete()
    until = timezone.now() + HOLD
    if keeping:
        Hold.objects.filter(user=user, conflict=keeping).update(until=until)
    if pk:
        Hold.objects.create(conflict_id=pk, user=user, until=until)
