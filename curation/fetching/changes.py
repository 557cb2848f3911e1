"""What differs between two fetches from one service."""

from collections import Counter, defaultdict
from typing import Any

from curation.ledger.report import MOST_PROBLEMS
from curation.models import Claim, Import, VideoText


def _said(imported: Import) -> dict[tuple[str, str], set[str]]:
    said = defaultdict(set)
    claims = Claim.objects.filter(imported=imported)
    for key, name, video, field, value, raw in claims.values_list(
        "record__key", "record__name", "video__key", "field", "value", "raw"
    ).iterator():
        about = video or (key if name in ("", key) else f"{name} ({key})")
        said[about, field].add(value or raw)
    gone = VideoText.objects.filter(imported=imported, available=False)
    for video in gone.values_list("video__key", flat=True):
        said[video, "availability"].add("unavailable")
    return said


def changes(old: Import, new: Import) -> dict[str, Any]:
    """Counts of the values that were `added`, `changed` or `removed`, and the first of them."""
    before, after = _said(old), _said(new)
    rows = []
    for about, field in before.keys() | after.keys():
        was, now = (sorted(said.get((about, field), ())) for said in (before, after))
        if was != now:
            how = "changed" if was and now else "added" if now else "removed"
            rows.append({"how": how, "about": about, "field": field, "was": was, "now": now})
    rows.sort(key=lambda row: (row["how"] != "changed", row["about"], row["field"]))
    return {"counts": dict(Counter(row["how"] for row in rows)), "rows": rows[:MOST_PROBLEMS]}
