"""Counts for the overview, `status` and the release preview."""

from collections import Counter
from collections.abc import Iterable, Sequence
from math import ceil
from typing import Any, NamedTuple

from django.db.models import Count, F, Q, QuerySet, Sum

from curation.facts import Kind
from curation.models import AgeLabel, Conflict, Corpus, SpeakerLabel, Vote
from curation.policy.agreement import VERDICTS
from curation.policy.outcome import Tier

INVENTORY = ("speakers", "videos", "appearances", "utterances")
AGE_BAND = 10


def open_conflicts(corpora: Sequence[Corpus]) -> QuerySet[Conflict]:
    return Conflict.objects.filter(state=Conflict.State.OPEN, speaker__corpus__in=corpora)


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
    counts = SpeakerLabel.objects.filter(speaker__corpus__in=corpora).aggregate(
        speakers_with_gender=Count("pk", filter=~Q(gender="")),
        speakers_with_birth_year=Count("birth_year"),
        speakers_with_nationality=Count("pk", filter=~Q(nationality="")),
        speakers_with_age=Count("pk", filter=Q(ages__gt=0)),
        appearances_with_age=Sum("ages", default=0),
    )
    return dict(counts)


def status(corpora: Sequence[Corpus]) -> dict[str, Any]:
    conflicts = {row.kind.value: row.conflicts for row in withheld(corpora)}
    return {
        "corpora": [corpus.name for corpus in corpora],
        **{name: sum(corpus.inventory.get(name, 0) for corpus in corpora) for name in INVENTORY},
        "open_conflicts": sum(conflicts.values()),
        "conflicts": conflicts,
        "coverage": coverage(corpora),
    }


def by_subset(corpus: Corpus) -> list[dict[str, Any]]:
    labels = SpeakerLabel.objects.filter(speaker__corpus=corpus)
    rows = labels.values(subset=F("speaker__subset")).annotate(
        speakers=Count("pk"),
        genders=Count("pk", filter=~Q(gender="")),
        birth_years=Count("birth_year"),
        aged=Count("pk", filter=Q(ages__gt=0)),
    )
    return [dict(row) for row in rows.order_by("subset")]


def by_tier(corpus: Corpus) -> list[dict[str, Any]]:
    """How many genders, birth years and ages each tier has."""
    counts: Counter[tuple[str, str]] = Counter()
    labels = SpeakerLabel.objects.filter(speaker__corpus=corpus)
    for gender, birth, count in labels.values_list("gender_tier", "birth_year_tier").annotate(
        Count("pk")
    ):
        counts[gender, "genders"] += count
        counts[birth, "birth_years"] += count
    for tier, count in _ages(corpus).values_list("tier").annotate(n=Count("*")):
        counts[tier, "ages"] += count
    return [
        {"tier": tier, **{name: counts[tier, name] for name in ("genders", "birth_years", "ages")}}
        for tier in Tier
    ]


def _ages(corpus: Corpus) -> QuerySet[AgeLabel]:
    return AgeLabel.objects.filter(speaker__corpus=corpus, age__isnull=False)


def age_distribution(corpus: Corpus) -> list[dict[str, int]]:
    """The paper's Table 1: distinct pairs of speaker and age in (0, 10], (10, 20] and so on."""
    pairs: Counter[int] = Counter()
    appearances: Counter[int] = Counter()
    rows = _ages(corpus).values_list("age").annotate(Count("speaker", distinct=True), n=Count("*"))
    for age, speakers, count in rows:
        band = max(0, ceil((age or 0) / AGE_BAND) - 1)
        pairs[band] += speakers
        appearances[band] += count
    return [
        {
            "over": n * AGE_BAND,
            "up_to": (n + 1) * AGE_BAND,
            "pairs": pairs[n],
            "appearances": appearances[n],
        }
        for n in range(max(pairs, default=-1) + 1)
    ]


def agreement(corpus: Corpus) -> list[dict[str, Any]]:
    """For each source and label: the speakers on whom it agrees with other origins, or not."""
    table: dict[tuple[str, str], dict[str, Any]] = {}
    votes = Vote.objects.filter(corpus=corpus).values_list("source", "field", "verdict")
    for source, field, verdict, count in votes.annotate(n=Count("*")):
        table.setdefault((field, source), dict.fromkeys(VERDICTS, 0))[verdict] = count
    return [{"field": key[0], "source": key[1], "verdicts": table[key]} for key in sorted(table)]


def subsets(corpus: Corpus) -> list[str]:
    named = corpus.speakers.filter(listed=True).exclude(subset="")
    return sorted(named.values_list("subset", flat=True).distinct())
