"""Signs that two ids are one person. docs/duplicates.md has the table of points."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import combinations, product
from typing import NamedTuple

from rapidfuzz import fuzz, process

from curation.values.names import likeness, split_qualifier, words

MOST_TWINS = 4
"""A name, id or record that more speakers share is a placeholder, not a sign of duplicates."""
CROWD = 8
"""A video with more speakers says nothing of any two."""
NEIGHBOURS = 200
"""How many of the names that follow in the alphabet each name is compared with."""

SAME_ID, SAME_NAME, SAME_RECORD, NESTED, SPELLING, SIMILAR, WORD = 60, 50, 40, 35, 30, 15, 10
VIDEOS, OTHER_COLLECTION, GENERATION, OTHER_GENDER = 50, 10, -25, -20

RECORD = "record"
"""The one kind of sign that depends on matching."""

_GENERATIONS = frozenset({"jr", "sr", "junior", "senior", "ii", "iii"})

Codes = tuple[str, str]
"""Two speakers' ids, the lesser first."""


class Sign(NamedTuple):
    """One without `text` only ranks a pair that other signs have found."""

    first: str
    second: str
    kind: str
    points: int
    text: str


@dataclass(slots=True)
class Sketch:
    """What is stated of a speaker by id. A collection is a family of subsets."""

    names: set[str] = field(default_factory=set)
    ids: set[str] = field(default_factory=set)
    genders: set[str] = field(default_factory=set)
    collections: set[str] = field(default_factory=set)
    videos: int = 0


def stated_signs(sketches: Mapping[str, Sketch], casts: Iterable[Collection[str]]) -> list[Sign]:
    """The signs that need no matching. `casts` are the speakers of each shared video."""
    shared = Counter(
        pair for cast in casts if len(cast) <= CROWD for pair in combinations(sorted(cast), 2)
    )
    spelt = {code: {_words(name) for name in each.names} for code, each in sketches.items()}
    same_id = _sharing((each, code) for code, sketch in sketches.items() for each in sketch.ids)
    alike = _alike(spelt)
    found = {}
    for pair in {*shared, *same_id, *alike}:
        first, second = (sketches[code] for code in pair)
        ours, theirs = (spelt[code] for code in pair)
        name = max((_compare(*two) for two in product(ours, theirs)), default=(0, ""))
        overlap = shared[pair] / max(1, min(first.videos, second.videos))
        differ = _apart(first.genders, second.genders)
        if pair in same_id or _suspect(name[0], pair in alike, shared[pair], overlap, differ):
            signs = [("id", SAME_ID, "the same outside id")] * (pair in same_id)
            if name[0]:
                signs.append(("name", name[0] + _generation(ours, theirs), name[1]))
            if count := shared[pair]:
                text = f"{count} video{'s' * (count > 1)} in common"
                signs.append(("videos", min(VIDEOS, round(2 * VIDEOS * overlap)), text))
            if _apart(first.collections, second.collections):
                signs.append(("collection", OTHER_COLLECTION, ""))
            if differ:
                signs.append(("gender", OTHER_GENDER, ""))
            found[pair] = [Sign._make((*pair, *sign)) for sign in signs]
    return _likeliest(found)


def record_signs(links: Iterable[tuple[int, str]]) -> list[Sign]:
    """`links` pair a record with each speaker that it is linked to."""
    return [Sign(*pair, RECORD, SAME_RECORD, "the same outside record") for pair in _sharing(links)]


def _suspect(name: int, alike: bool, videos: int, overlap: float, genders_differ: bool) -> bool:
    """Colleagues share a few videos, and strangers most of a name; two ids of one person both."""
    if (alike and name == SAME_NAME) or (videos >= 3 and overlap >= 0.5):
        return True
    if videos and name >= NESTED:
        return True
    return not genders_differ and (
        alike
        or (videos >= 3 and overlap >= 0.15)
        or (videos >= 2 and name >= WORD)
        or (videos >= 1 and name >= SIMILAR)
    )


def _apart(ours: set[str], theirs: set[str]) -> bool:
    return bool(ours and theirs and ours.isdisjoint(theirs))


def _words(name: str) -> str:
    return " ".join(words(split_qualifier(name)[0]))


def _compare(first: str, second: str) -> tuple[int, str]:
    if likeness(first, second):
        return SAME_NAME, "the same name"
    fewer, more = sorted((set(first.split()), set(second.split())), key=len)
    # `Speaker 11` and `Speaker 12` are told apart on purpose.
    if not all(map(str.isalpha, fewer ^ more)):
        return 0, ""
    if len(fewer) > 1 and fewer < more:
        return NESTED, "one name within the other"
    ratio = max(fuzz.ratio(first, second), fuzz.token_sort_ratio(first, second))
    if ratio >= 85:
        return SPELLING, "nearly the same name"
    if ratio >= 75:
        return SIMILAR, "similar names"
    if any(len(word) > 2 for word in fewer & more):
        return WORD, "part of a name in common"
    return 0, ""


def _generation(ours: set[str], theirs: set[str]) -> int:
    first, second = (_GENERATIONS.intersection(" ".join(each).split()) for each in (ours, theirs))
    return GENERATION * (first != second)


def _sharing(held: Iterable[tuple[object, str]]) -> set[Codes]:
    holders = defaultdict(set)
    for thing, code in held:
        holders[thing].add(code)
    few = (sorted(codes) for codes in holders.values() if 1 < len(codes) <= MOST_TWINS + 1)
    return {pair for codes in few for pair in combinations(codes, 2)}


def _alike(spelt: Mapping[str, set[str]]) -> set[Codes]:
    """The speakers whose full names are close enough to ask about with no other sign."""
    bearers: defaultdict[str, set[str]] = defaultdict(set)
    for code, names in spelt.items():
        for name in names:
            bearers[name].add(code)
    full = sorted(n for n, codes in bearers.items() if " " in n and len(codes) <= MOST_TWINS + 1)
    close = [*((name, name) for name in full if len(bearers[name]) > 1), *_close(full)]
    return {
        (min(ours, theirs), max(ours, theirs))
        for first, second in close
        for ours, theirs in product(bearers[first], bearers[second])
        if ours != theirs
    }


def _close(names: list[str]) -> Iterator[tuple[str, str]]:
    """Another order or spacing, one word more, or a slip in the spelling of one word."""
    known = set(names)
    anagrams, blocks = defaultdict(list), defaultdict(list)
    for name in names:
        parts = name.split()
        anagrams["".join(sorted("".join(parts)))].append(name)
        if "".join(parts).isalpha():
            blocks[parts[0], 0].append(name)
            blocks[parts[-1], -1].append(name)
            shorter = (" ".join(each) for each in combinations(parts[:6], len(parts) - 1))
            yield from ((name, each) for each in shorter if each in known)
    for block in anagrams.values():
        yield from (two for two in combinations(block[:NEIGHBOURS], 2) if likeness(*two))
    for block in blocks.values():
        for at, name in enumerate(block[:-1], 1):
            others = block[at : at + NEIGHBOURS]
            near = process.extract(name, others, scorer=fuzz.ratio, score_cutoff=92)
            yield from ((name, other) for other, _, _ in near)


def _likeliest(found: Mapping[Codes, list[Sign]]) -> list[Sign]:
    """Each speaker keeps their likeliest few, so that a regular cast does not fill the queue."""
    kept: list[Sign] = []
    taken: Counter[str] = Counter()
    for pair in sorted(found, key=lambda pair: (-sum(s.points for s in found[pair]), pair)):
        if max(taken[code] for code in pair) < MOST_TWINS:
            taken.update(pair)
            kept += found[pair]
    return kept
