"""How other teams' ages compare with the present labels."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import fmean
from typing import Any, NamedTuple

from django.db.models import Count, Q

from curation.importers.outside_ages import COMPARISON, span
from curation.models import AgeLabel, Claim, Corpus, Import, Video

_SAID = ("record__speaker", "video", "source__name", "raw")


class Pair(NamedTuple):
    """`difference` is ours minus theirs, or minus the nearer end of their band."""

    source: str
    speaker_id: str
    name: str
    video_id: str | None
    theirs: str
    ours: float
    tier: str
    difference: float


def crosscheck(corpus: Corpus) -> tuple[list[dict[str, Any]], list[Pair]]:
    """A summary for each source, and the labels that both have, furthest apart first."""
    imports = corpus.imports.filter(state=Import.State.ACTIVE, kind__endswith=COMPARISON)
    claims = Claim.objects.filter(imported__in=list(imports), basis=COMPARISON)
    totals = dict(claims.values_list("source__name").annotate(n=Count("*")))
    if not totals:
        return [], []
    ours = AgeLabel.objects.filter(speaker__corpus=corpus, age__isnull=False).values_list(
        "speaker", "video", "speaker__code", "speaker__name", "video__key", "age", "tier"
    )
    beside = claims.filter(Q(video=None) | Q(video__among={row[1] for row in ours} - {None}))
    theirs: defaultdict[tuple[int, int | None], set[tuple[str, str]]] = defaultdict(set)
    for speaker, video, source, raw in beside.values_list(*_SAID):
        theirs[speaker, video].add((source, raw))
    pairs = [
        Pair(source, code, name, key and Video.name_of(key), raw, age, tier, _difference(age, raw))
        for speaker, video, code, name, key, age, tier in ours
        if age is not None
        for source, raw in {*theirs.get((speaker, video), ()), *theirs.get((speaker, None), ())}
    ]
    pairs.sort(
        key=lambda pair: (-abs(pair.difference), *pair[:2], pair.video_id or "", pair.theirs)
    )
    return [_summary(source, totals[source], pairs) for source in sorted(totals)], pairs


def _difference(age: float, raw: str) -> float:
    """In completed years, so that 29.5 is in the twenties."""
    low, high = map(int, span(raw) or ())
    return int(age) - min(max(int(age), low), high)


def _summary(source: str, labels: int, pairs: Sequence[Pair]) -> dict[str, Any]:
    differences = [pair.difference for pair in pairs if pair.source == source]
    return {
        "source": source,
        "labels": labels,
        "compared": len(differences),
        "equal": differences.count(0),
        "within_one_year": sum(abs(each) <= 1 for each in differences),
        "mean_difference": fmean(differences) if differences else None,
        "mean_absolute_difference": fmean(map(abs, differences)) if differences else None,
    }
