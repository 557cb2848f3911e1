"""What a manifest says of its release."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from curation.entries import SourceSpec
from curation.facts import Kind
from curation.ledger.statistics import total_withheld, withheld_by
from curation.models import Import
from curation.releases.frozen import Frozen


def counts(frozen: Frozen) -> dict[str, int]:
    def filled(values: list[Any]) -> int:
        return len(values) - values.count(None)

    return {
        "speakers": len(frozen.speakers.rows),
        "appearances": filled(frozen.ages.column("video_id")),
        "genders": filled(frozen.speakers.column("gender")),
        "birth_years": filled(frozen.speakers.column("birth_year")),
        "ages": filled(frozen.ages.column("age")),
        "wrong_person": filled(frozen.ages.column("wrong_person")),
    }


def withheld(frozen: Frozen, ages: Mapping[Kind, int]) -> dict[str, Any]:
    asked = Counter(frozen.conflicts.column("kind"))
    rows = [withheld_by(kind, asked[kind], ages[kind]) for kind in Kind if kind in asked]
    by_kind = [row._asdict() | {"kind": row.kind.value} for row in rows]
    return {**total_withheld(rows), "by_kind": by_kind}


def sources(frozen: Frozen, known: Iterable[SourceSpec]) -> list[dict[str, Any]]:
    """Those that a label rests on, with the days on which their claims came in."""
    days = defaultdict(list)
    for source, day in frozen.evidence.pick("source", "date"):
        days[source].append(day)
    return [
        {
            "name": source.name,
            "origins": list(source.origins),
            "licence": source.licence,
            "claims": len(days[source.name]),
            "first_imported": min(days[source.name]),
            "last_imported": max(days[source.name]),
        }
        for source in sorted(known, key=lambda source: source.name)
        if source.name in days
    ]


def imports(active: Sequence[Import]) -> list[dict[str, str]]:
    return [
        {"name": each.name, "source": each.source.name, "sha256": each.sha256}
        for each in sorted(active, key=lambda each: (each.name, each.sha256))
    ]
