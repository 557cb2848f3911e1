"""Stores the signs that two ids are one person."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from typing import Any

from django.db.models import Q, QuerySet

from curation.among import Keys, prepared
from curation.db import erase, insert
from curation.facts import Twin
from curation.matching.match import LinkState
from curation.models import Corpus, Link, Pair
from curation.policy.twins import RECORD, Sign, record_signs

Links = set[tuple[int, int]]
"""Records, each with a speaker that it is linked to."""


def twins_of(speakers: Collection[int]) -> dict[int, list[Twin]]:
    """Of each pair, the speaker with the lesser id has the twin, and so asks the question.

    Their names are left to the caller, since the stored ones may lag the evidence.
    """
    signs = defaultdict(list)
    for speaker, code, other, sign, points, text in _signs(speakers):
        signs[speaker, code, other].append((sign, points, text))
    twins = defaultdict(list)
    for (speaker, code, other), found in sorted(signs.items()):
        told = {sign: text for sign, _, text in sorted(found) if text}
        *first, last = told.values()
        reason = f"{', '.join(first)} and {last}" if first else last
        score = sum(points for _, points, _ in found)
        twins[speaker].append(Twin(other, code, "", reason, score, tuple(told)))
    return twins


@prepared
def _signs(speakers: Keys) -> QuerySet[Any, Any]:
    rows = Pair.objects.filter(speaker__among=speakers)
    return rows.values_list("speaker", "other__code", "other", "sign", "points", "text")


def linked(**filters: Any) -> Links:
    links = Link.objects.filter(state=LinkState.LINKED, **filters)
    return set(links.values_list("record", "speaker"))


def follow_links(corpus: Corpus, before: Links, after: Links) -> set[int]:
    """Updates the signs that come from links. Returns the speakers whose twins changed."""
    if not (moved := {record for record, _ in before ^ after}):
        return set()
    held = linked(record__among=moved) | {link for link in before if link[0] in moved}
    holders = Counter(record for record, _ in held)
    if not (near := {speaker for record, speaker in held if holders[record] > 1}):
        return set()
    records = Link.objects.filter(speaker__among=near, state=LinkState.LINKED).values("record")
    links = linked(record__in=records)
    ours = corpus.speakers.filter(pk__among={speaker for _, speaker in links})
    codes = dict(ours.values_list("pk", "code"))
    pks = {code: pk for pk, code in codes.items()}
    signs = record_signs((record, codes[pk]) for record, pk in links if pk in codes)
    stored = Pair.objects.filter(Q(speaker__among=near) | Q(other__among=near), corpus=corpus)
    wanted = (sign for sign in signs if pks[sign.first] in near or pks[sign.second] in near)
    return store(corpus, stored.filter(sign=RECORD), wanted, pks)


def store(
    corpus: Corpus, stored: QuerySet[Pair], signs: Iterable[Sign], pks: Mapping[str, int]
) -> set[int]:
    """Replaces `stored` with `signs`. Returns the speakers whose twins changed."""
    fields = "speaker other sign points text"
    old = {tuple(row): pk for pk, *row in stored.values_list("pk", *fields.split())}
    new: set[tuple[Any, ...]] = {(pks[first], pks[second], *rest) for first, second, *rest in signs}
    erase(Pair.objects.filter(pk__among=[old[row] for row in old.keys() - new]))
    insert(Pair, f"corpus {fields}", [(corpus.pk, *row) for row in sorted(new - old.keys())])
    return {row[0] for row in old.keys() ^ new}
