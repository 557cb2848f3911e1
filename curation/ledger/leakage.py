"""People and videos that cross two groups of speakers, as plain JSON values.

A group is a side of a split, a subset, a collection of subsets, or a trial list.
"""

from collections import Counter, defaultdict
from itertools import combinations
from typing import Any, NamedTuple

from django.db.models import Sum

from curation.errors import UserError
from curation.ledger.people import close_pairs
from curation.ledger.survey import COLLECTION, HELD_OUT
from curation.models import Appearance, Conflict, Corpus, Crossing, GroupMember, Pair, Survey
from curation.policy.duplicates import groups as chains

MOST_ROWS = 100

Two = tuple[str, str]


class Person(NamedTuple):
    """Ids that are or may be one person, with the groups that two different ones are in."""

    speakers: list[int]
    crosses: set[Two]
    surely_crosses: set[Two]


def groups(corpus: Corpus) -> list[dict[str, Any]]:
    found = Survey.objects.filter(corpus=corpus).values_list("groups", flat=True).first() or {}
    return [
        {"name": name, "kind": kind, "speakers": n} for name, (kind, n) in sorted(found.items())
    ]


def figures(corpus: Corpus) -> dict[str, Any]:
    """`leaks` sets what is held out against the rest, and one collection against another.

    It has the pairs with anything in common, those with most people first.
    """
    known = groups(corpus)
    kinds = {group["name"]: group["kind"] for group in known}
    sizes = {group["name"]: group["speakers"] for group in known}
    rows = Crossing.objects.filter(corpus=corpus)
    stored = {row[:2]: row[2:] for row in rows.values_list("first", "second", "ids", "video_count")}
    people = _people(corpus)
    crossing = Counter(two for person in people for two in person.crosses)
    confirmed = Counter(two for person in people for two in person.surely_crosses)
    leaks: list[dict[str, Any]] = []
    for two in {*stored, *crossing}:
        first, second = sorted(two, key=lambda name: kinds.get(name) != HELD_OUT)
        ids, videos = stored.get(two, (0, 0))
        part_of_it = kinds.get(second) == COLLECTION and ids == sizes.get(first)
        if _opposed(kinds.get(first), kinds.get(second)) and not part_of_it:
            counts = {"people": crossing[two], "confirmed": confirmed[two], "videos": videos}
            leaks.append({"first": first, "second": second, "ids": ids, **counts})
    leaks.sort(key=lambda row: (-row["people"], -row["ids"], row["first"], row["second"]))
    return {"groups": known, "leaks": leaks[:MOST_ROWS], "more": max(0, len(leaks) - MOST_ROWS)}


def _opposed(ours: str | None, theirs: str | None) -> bool:
    return (ours == HELD_OUT and theirs != HELD_OUT) or ours == theirs == COLLECTION


def between(corpus: Corpus, first: str, second: str) -> dict[str, Any]:
    """`people`, likeliest first, and `videos` hold primary keys, for the `describe` functions."""
    if first == second or not {first, second} <= {group["name"] for group in groups(corpus)}:
        raise UserError("Choose two different groups of this corpus.")
    two = min(first, second), max(first, second)
    stored = Crossing.objects.filter(corpus=corpus, first=two[0], second=two[1]).first()
    people: list[dict[str, Any]] = [
        {"speakers": person.speakers, "confirmed": two in person.surely_crosses}
        for person in _people(corpus)
        if two in person.crosses
    ]
    signs = Pair.objects.filter(speaker__among={pk for each in people for pk in each["speakers"]})
    scores = signs.values_list("speaker", "other").annotate(score=Sum("points")).order_by("score")
    best = {speaker: score for speaker, _, score in scores}
    people.sort(
        key=lambda p: (
            not p["confirmed"],
            -max(best.get(pk, 0) for pk in p["speakers"]),
            p["speakers"],
        )
    )
    return {
        "first": first,
        "second": second,
        "ids": stored.ids if stored else 0,
        "people": people,
        "videos": stored.videos if stored else [],
    }


def describe_people(corpus: Corpus, people: list[dict[str, Any]], two: Two) -> list[dict[str, Any]]:
    """Each with their ids, and the conflicts that ask about them."""
    pks = {pk for person in people for pk in person["speakers"]}
    speakers = _speakers(corpus, pks, two)
    asked = defaultdict(list)
    conflicts = Conflict.objects.filter(speaker__among=pks, other__isnull=False).order_by("pk")
    rows = conflicts.values_list("pk", "speaker", "other", "state", "summary")
    for pk, speaker, other, state, summary in rows:
        if state != Conflict.State.GONE:
            asked[speaker].append((other, {"id": pk, "state": state, "summary": summary}))
    return [
        {
            "confirmed": person["confirmed"],
            "speakers": [speakers[pk] for pk in person["speakers"]],
            "conflicts": [
                conflict
                for pk in person["speakers"]
                for other, conflict in asked[pk]
                if other in person["speakers"]
            ],
        }
        for person in people
    ]


def describe_videos(corpus: Corpus, videos: list[int], two: Two) -> list[dict[str, Any]]:
    """Each with those of its speakers who are in either group."""
    appearances = Appearance.objects.filter(video__among=videos, listed=True)
    rows = sorted(appearances.values_list("video", "video__key", "speaker"))
    speakers = _speakers(corpus, {speaker for _, _, speaker in rows}, two)
    casts = defaultdict(list)
    for _, key, pk in rows:
        if pk in speakers and speakers[pk]["groups"]:
            casts[key].append(speakers[pk])
    return [{"video": key, "speakers": cast} for key, cast in casts.items()]


def _speakers(corpus: Corpus, pks: set[int], two: Two) -> dict[int, dict[str, Any]]:
    groups_of = _groups_of(pks)
    rows = corpus.speakers.filter(pk__among=pks).values_list("pk", "code", "name")
    return {
        pk: {"id": code, "name": name, "groups": [each for each in two if each in groups_of[pk]]}
        for pk, code, name in rows
    }


def _groups_of(speakers: set[int]) -> defaultdict[int, set[str]]:
    found = defaultdict(set)
    for pk, name in GroupMember.objects.filter(speaker__among=speakers).values_list(
        "speaker", "group"
    ):
        found[pk].add(name)
    return found


def _people(corpus: Corpus) -> list[Person]:
    pairs = close_pairs(corpus)
    possible, sure = chains(pairs), chains(pair for pair in pairs if pairs[pair])
    groups_of, people = _groups_of(set(possible)), []
    for speakers in {min(each): each for each in possible.values()}.values():
        person = Person(sorted(speakers), set(), set())
        for one, other in combinations(speakers, 2):
            ours, theirs = groups_of[one], groups_of[other]
            crossed = {(a, b) if a < b else (b, a) for a in ours for b in theirs if a != b}
            person.crosses.update(crossed)
            if other in sure.get(one, ()):
                person.surely_crosses.update(crossed)
        people.append(person)
    return people
