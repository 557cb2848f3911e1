"""The mislabel dashboard's figures, as plain JSON values."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import Any

from curation.facts import independent
from curation.ledger import tallies
from curation.models import Corpus, Source
from curation.policy.scrutiny import DISPUTED, REVIEWS, STAGES, Gap, GenderCheck

_COUNTS = (
    "speakers unchecked disputed compared agrees differs female_to_male male_to_female "
    "to_or_from_non_binary open reviewed upheld"
)


def figures(corpus: Corpus) -> dict[str, Any]:
    return {
        "gender": genders(corpus),
        "between_sources": between_sources(corpus),
        "against_review": against_review(corpus),
        "funnel": funnel(corpus),
    }


def genders(corpus: Corpus) -> dict[str, Any]:
    """The corpus's gender against ours. A speaker counts under each of their nationalities."""
    by_subset = _split(corpus, "by_subset")
    overall = sum(by_subset.values(), Counter[GenderCheck]())
    directions = {(check.listed, check.found) for check in overall if _differs(check)}
    nations = [
        {"nationality": name, **_summary(checks)}
        for name, checks in _split(corpus, "by_nationality").items()
    ]
    return {
        **_summary(overall),
        "directions": [
            {"listed": two[0], "found": two[1]}
            | _summary({check: n for check, n in overall.items() if check[:2] == two})
            for two in sorted(directions)
        ],
        "by_subset": [{"subset": name, **_summary(by_subset[name])} for name in sorted(by_subset)],
        "by_nationality": sorted(
            (row for row in nations if row["compared"]),
            key=lambda row: (-row["differs"], -row["compared"], row["nationality"]),
        ),
    }


def _split(corpus: Corpus, by: str) -> dict[str, Counter[GenderCheck]]:
    checks: defaultdict[str, Counter[GenderCheck]] = defaultdict(Counter)
    for (name, *check), count in tallies.read([corpus], by).items():
        checks[name][GenderCheck(*check)] = count
    return checks


def _differs(check: GenderCheck) -> bool:
    return check.found not in ("", DISPUTED, check.listed)


def _summary(checks: Mapping[GenderCheck, int]) -> dict[str, Any]:
    """`open` and `reviewed` are among those that differ, and `upheld` among those that agree."""
    counts = dict.fromkeys(_COUNTS.split(), 0)
    for check, count in checks.items():
        if _differs(check):
            direction = f"{check.listed}_to_{check.found}"
            direction = direction if direction in counts else "to_or_from_non_binary"
            cells = ["compared", "differs", direction, *filter(None, [check.review])]
        elif check.found == check.listed:
            cells = ["compared", "agrees", *["upheld"] * (check.review == "reviewed")]
        else:
            cells = [check.found or "unchecked"]
        for cell in ("speakers", *cells):
            counts[cell] += count
    return {**counts, "rate": counts["agrees"] / counts["compared"] if counts["compared"] else None}


def between_sources(corpus: Corpus) -> list[dict[str, Any]]:
    """For two sources, the speakers on whom both speak. Copies agree without proving anything."""
    counts = tallies.read([corpus], "sources")
    specs = {source.name: source.spec for source in Source.objects.all()}
    rows = [
        {
            "field": field,
            "first": first,
            "second": second,
            "agrees": counts[field, first, second, True],
            "differs": counts[field, first, second, False],
            "independent": independent(specs[first], specs[second]),
        }
        for field, first, second in sorted({cell[:3] for cell in counts})
    ]
    return sorted(rows, key=lambda row: (row["field"] != "gender", -row["agrees"] - row["differs"]))


def against_review(corpus: Corpus) -> list[dict[str, Any]]:
    """How often each source had said what a person then decided."""
    table: dict[tuple[str, str], dict[str, int]] = {}
    for (field, source, _, review), count in tallies.read([corpus], "votes").items():
        if review:
            table.setdefault((field, source), dict.fromkeys(REVIEWS, 0))[review] += count
    return [{"field": key[0], "source": key[1], **table[key]} for key in sorted(table)]


def funnel(corpus: Corpus) -> list[dict[str, Any]]:
    """The appearances that reach each stage, and why the others were lost on the way in."""
    lost = Counter({gap: count for (gap,), count in tallies.read([corpus], "gaps").items()})
    aged = sum(n for (*_, in_video), n in tallies.read([corpus], "ages").items() if in_video)
    left = corpus.inventory.get("appearances", 0)
    # The inventory is ahead of the labels while they catch up with a withdrawal.
    lost[Gap.NO_EVIDENCE.value] = max(0, left - aged - lost.total())
    left, stages = aged + lost.total(), []
    for stage, gaps in STAGES.items():
        here = {gap.value: lost[gap.value] for gap in gaps}
        left -= sum(here.values())
        stages.append({"stage": stage, "appearances": left, "lost": here})
    return stages
