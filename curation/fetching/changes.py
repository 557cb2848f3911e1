"""What differs between two fetches from one service."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

from django.db.models import Q, QuerySet

from curation.ledger.report import MOST_PROBLEMS
from curation.models import Claim, Import, Record, VideoText

Said = dict[tuple[str, str], set[str]]
"""Values by what they are about, and their field."""


def changes(old: Import, new: Import) -> dict[str, Any]:
    """Counts of the values that were `added`, `changed` or `removed`, and the first of them."""
    videos = _videos_that_differ(old, new)
    before, after = _said(old, videos), _said(new, videos)
    names = dict(Record.objects.filter(imported__in=[old, new]).values_list("key", "name"))
    rows: list[dict[str, Any]] = []
    for about, field in before.keys() | after.keys():
        was, now = (sorted(said.get((about, field), ())) for said in (before, after))
        if was != now:
            how = "changed" if was and now else "added" if now else "removed"
            shown = _labelled(names.get(about, ""), about)
            rows.append({"how": how, "about": shown, "field": field, "was": was, "now": now})
    rows.sort(key=lambda row: (row["how"] != "changed", row["about"], row["field"]))
    counts = Counter(row["how"] for row in rows)
    return {"counts": dict(counts), "rows": rows[:MOST_PROBLEMS], "in_all": len(rows)}


def _videos_that_differ(old: Import, new: Import) -> set[int]:
    """Left to the database, since there are many and few change."""

    def compared(imported: Import) -> Iterator[QuerySet[Any, Any]]:
        claims = Claim.objects.filter(imported=imported, video__isnull=False)
        yield claims.values_list("video", "field", "value")
        yield VideoText.objects.filter(imported=imported, available=False).values_list("video")

    return {
        row[0]
        for was, now in zip(compared(old), compared(new), strict=True)
        for row in (*was.difference(now), *now.difference(was))
    }


def _said(imported: Import, videos: set[int]) -> Said:
    """Titles and descriptions are left out: a report is kept, and they expire."""
    said: Said = defaultdict(set)
    claims = Claim.objects.filter(Q(video=None) | Q(video__among=videos), imported=imported)
    for key, video, field, value, raw in claims.values_list(
        "record__key", "video__key", "field", "value", "raw"
    ):
        said[video or key, field].add(value or raw)
    gone = VideoText.objects.filter(imported=imported, available=False, video__among=videos)
    for video in gone.values_list("video__key", flat=True):
        said[video, "availability"].add("unavailable")
    first = Record.objects.filter(imported=imported, rank=1)
    for searched, name, key in first.values_list("searched", "name", "key"):
        said[f"“{searched}”", "first_result"].add(_labelled(name, key))
    return said


def _labelled(name: str, key: str) -> str:
    return key if name in key else f"{name} ({key})"
