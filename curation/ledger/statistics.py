"""Counts for the overview, `status` and the release preview."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from django.db.models import Count, QuerySet, Sum

from curation.facts import Kind
from curation.ledger import tallies
from curation.ledger.tallies import AGE_BAND
from curation.models import Conflict, Corpus
from curation.policy.outcome import Tier
from curation.policy.scrutiny import VERDICTS

INVENTORY = ("speakers", "videos", "appearances", "utterances")


def open_conflicts(corpora: Sequence[Corpus]) -> QuerySet[Conflict]:
    return Conflict.objects.filter(state=Conflict.State.OPEN, corpus__in=corpora)


class Withheld(NamedTuple):
    kind: Kind
    conflicts: int
    genders: int
    birth_years: int
    ages: int


def withheld_by(kind: Kind, conflicts: int, ages: int) -> Withheld:
    genders = conflicts * (kind in (Kind.GENDER, Kind.MISLABEL))
    return Withheld(kind, conflicts, genders, conflicts * (kind == Kind.BIRTH_YEAR), ages)


def withheld(corpora: Sequence[Corpus]) -> list[Withheld]:
    """What the open conflicts of each kind keep out of a release."""
    rows = open_conflicts(corpora).values_list("kind").annotate(Count("pk"), Sum("ages_withheld"))
    found = {kind: (count, ages) for kind, count, ages in rows}
    return [withheld_by(kind, *found[kind]) for kind in Kind if kind in found]


def total_withheld(rows: Iterable[Withheld]) -> dict[str, int]:
    rows = list(rows)
    return {name: sum(getattr(row, name) for row in rows) for name in Withheld._fields[1:]}


def coverage(corpora: Sequence[Corpus]) -> dict[str, int]:
    speakers = tallies.read(corpora, "speakers")
    return {
        f"speakers_with_{name}": sum(count for cell, count in speakers.items() if cell[place])
        for place, name in enumerate(("gender", "birth_year", "nationality", "age"), 1)
    } | {"appearances_with_age": tallies.read(corpora, "ages").total()}


def status(corpora: Sequence[Corpus]) -> dict[str, Any]:
    conflicts = {row.kind.value: row.conflicts for row in withheld(corpora)}
    return {
        "corpora": [corpus.name for corpus in corpora],
        **{name: sum(corpus.inventory.get(name, 0) for corpus in corpora) for name in INVENTORY},
        "open_conflicts": sum(conflicts.values()),
        "conflicts": conflicts,
        "coverage": coverage(corpora),
    }


def overview(corpus: Corpus) -> dict[str, Any]:
    """The overview's figures, as plain JSON values."""
    return {
        "coverage": coverage([corpus]),
        "subsets": by_subset(corpus),
        "tiers": by_tier(corpus),
        "ages": age_distribution(corpus),
        "agreement": agreement(corpus),
    }


def by_subset(corpus: Corpus) -> list[dict[str, Any]]:
    rows: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for (subset, gender, birth, _, age), n in tallies.read([corpus], "speakers").items():
        rows[subset].update(speakers=n, genders=n * gender, birth_years=n * birth, aged=n * age)
    return [{"subset": subset, **rows[subset]} for subset in sorted(rows)]


def by_tier(corpus: Corpus) -> list[dict[str, Any]]:
    """How many genders, birth years and ages each tier has."""
    counts: Counter[tuple[str, str]] = Counter()
    for (gender, birth), count in tallies.read([corpus], "tiers").items():
        counts[gender, "genders"] += count
        counts[birth, "birth_years"] += count
    for (_, tier, _), count in tallies.read([corpus], "ages").items():
        counts[tier, "ages"] += count
    labels = "genders", "birth_years", "ages"
    return [{"tier": tier.value, **{name: counts[tier, name] for name in labels}} for tier in Tier]


def age_distribution(corpus: Corpus) -> list[dict[str, int]]:
    """The paper's Table 1: distinct pairs of speaker and age in (0, 10], (10, 20] and so on."""
    pairs = {band: count for (band,), count in tallies.read([corpus], "distinct_ages").items()}
    appearances: Counter[int] = Counter()
    for (band, *_), count in tallies.read([corpus], "ages").items():
        appearances[band] += count
    return [
        {
            "over": n * AGE_BAND,
            "up_to": (n + 1) * AGE_BAND,
            "pairs": pairs.get(n, 0),
            "appearances": appearances[n],
        }
        for n in range(max(pairs, default=-1) + 1)
    ]


def agreement(corpus: Corpus) -> list[dict[str, Any]]:
    """For each source and label: the speakers on whom it agrees with other origins, or not."""
    table: dict[tuple[str, str], dict[str, Any]] = {}
    for (field, source, verdict, _), count in tallies.read([corpus], "votes").items():
        table.setdefault((field, source), dict.fromkeys(VERDICTS, 0))[verdict] += count
    return [{"field": key[0], "source": key[1], "verdicts": table[key]} for key in sorted(table)]


def subsets(corpus: Corpus) -> list[str]:
    return sorted({subset for subset, *_ in tallies.read([corpus], "speakers") if subset})
