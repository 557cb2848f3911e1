"""Running totals, so that no page has to count a corpus.

Each speaker's share is kept with their labels. Relabelling takes the old share off and adds the
new, in the same transaction.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations
from math import ceil
from typing import Any

import orjson

from curation.db import erase, insert, update
from curation.models import Corpus, Tally
from curation.policy.outcome import Outcome
from curation.policy.scrutiny import Gap, GenderCheck, Vote

AGE_BAND = 10

Counts = Counter[tuple[Any, ...]]


def share(
    subset: str, outcome: Outcome, check: GenderCheck, votes: Sequence[Vote], gaps: Iterable[Gap]
) -> str:
    """One speaker's part in every total: rows of a total's name, its cell and a count."""
    gender, birth, nationality = outcome.gender, outcome.birth, outcome.nationality
    ages = [(age.age, age.tier, age.video) for age in outcome.ages if age.age is not None]
    labelled = bool(gender), bool(birth), bool(nationality), bool(ages)
    rows: list[tuple[Any, ...]] = [
        ("speakers", subset, *labelled, 1),
        ("tiers", gender and gender.tier, birth and birth.tier, 1),
    ]
    if check.listed:
        rows.append(("by_subset", subset, *check, 1))
        countries = nationality.value.split("|") if nationality else [""]
        rows += [("by_nationality", country, *check, 1) for country in countries]
    rows += [("votes", vote.field, vote.source, vote.verdict, vote.review, 1) for vote in votes]
    rows += [
        ("sources", ours.field, ours.source, theirs.source, ours.value == theirs.value, 1)
        for ours, theirs in combinations(sorted(votes), 2)
        if ours.field == theirs.field
    ]
    if ages:
        cells = Counter((_band(age), tier, bool(video)) for age, tier, video in ages)
        rows += [("ages", *cell, count) for cell, count in cells.items()]
        rows += [("distinct_ages", _band(age), 1) for age in {each[0] for each in ages}]
    if gaps:
        rows += [("gaps", gap, count) for gap, count in Counter(gaps).items()]
    return orjson.dumps(rows).decode()


def _band(age: float) -> int:
    return max(0, ceil(age / AGE_BAND) - 1)


def move(corpus: Corpus, old: Mapping[int, str], new: Mapping[int, str]) -> None:
    """`old` and `new` are the shares of the same speakers, where they have one."""
    change: Counts = Counter()
    for shares, others, sign in ((old, new, -1), (new, old, 1)):
        for text, times in Counter(s for pk, s in shares.items() if others.get(pk) != s).items():
            for *cell, count in orjson.loads(text):
                change[tuple(cell)] += sign * times * count
    wanted = {(name, orjson.dumps(cell).decode()): n for (name, *cell), n in change.items() if n}
    if not wanted:
        return
    stored = Tally.objects.filter(corpus=corpus, cell__among={cell for _, cell in wanted})
    totals = [
        (count + wanted.pop((name, cell)), pk)
        for pk, name, cell, count in stored.values_list("pk", "name", "cell", "count")
        if (name, cell) in wanted
    ]
    update(Tally, "count", totals)
    insert(Tally, "corpus name cell count", [(corpus.pk, *key, n) for key, n in wanted.items()])
    erase(Tally.objects.filter(pk__among=[pk for count, pk in totals if not count]))


def read(corpora: Sequence[Corpus], name: str) -> Counts:
    """One total, by cell."""
    counts: Counts = Counter()
    rows = Tally.objects.filter(corpus__in=corpora, name=name)
    for cell, count in rows.values_list("cell", "count"):
        counts[tuple(orjson.loads(cell))] += count
    return counts
