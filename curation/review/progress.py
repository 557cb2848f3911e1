"""How much each annotator has done, and how far annotators agree."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from datetime import timedelta
from typing import Any

from django.db.models import Count, Max, Q
from django.utils import timezone

from curation.facts import Action, Kind
from curation.models import Corpus, Decision
from curation.review.opinions import content

Pair = tuple[Hashable, Hashable]


def by_annotator(corpus: Corpus) -> list[dict[str, Any]]:
    entries = Decision.objects.filter(corpus=corpus)
    kept = ~Q(action__in=[Action.NOTE, Action.UNDO]) & Q(undone_by=None)
    rows = entries.values("username").annotate(
        kept=Count("pk", filter=kept),
        this_week=Count("pk", filter=kept & Q(created_at__gt=timezone.now() - timedelta(days=7))),
        cannot_tell=Count("pk", filter=kept & Q(action=Action.CANNOT_TELL)),
        undone=Count("undone_by"),
        notes=Count("pk", filter=Q(action=Action.NOTE)),
        latest=Max("created_at"),
    )
    found: list[dict[str, Any]] = [dict(row) for row in rows.order_by("-kept", "username")]
    return [{"answers": row.pop("kept"), **row} for row in found]


def agreement(corpus: Corpus) -> list[dict[str, Any]]:
    """For each kind and for `all`: how the first and the blind second opinions compare."""
    answers = Decision.answers().filter(corpus=corpus)
    twice = answers.filter(conflict__in=answers.filter(binding=False).values("conflict"))
    rounds = defaultdict(list)
    for answer in twice.select_related("conflict").defer("seen"):
        rounds[answer.conflict.kind, answer.conflict_id, answer.fingerprint].append(answer)
    pairs: defaultdict[str, list[Pair]] = defaultdict(list)
    for (kind, *_), (first, *later) in rounds.items():
        if later and not first.binding and later[0].username != first.username:
            for name in (kind, "all"):
                pairs[name].append((content(first), content(later[0])))
    return [
        {
            "kind": str(kind),
            "pairs": len(pairs[kind]),
            "agreed": sum(first == second for first, second in pairs[kind]),
            "alpha": alpha(pairs[kind]),
        }
        for kind in (*Kind, "all")
        if kind in pairs
    ]


def alpha(pairs: Sequence[Pair]) -> float | None:
    """Krippendorff's alpha for nominal answers. Unlike kappa, it lets the pair of people vary.

    It is undefined while everyone has always given the same answer.
    """
    counts = Counter(answer for pair in pairs for answer in pair)
    total = counts.total()
    by_chance = total**2 - sum(count**2 for count in counts.values())
    if not by_chance:
        return None
    return 1 - (total - 1) * 2 * sum(first != second for first, second in pairs) / by_chance
