"""Follows a table's people from one import to the next.

A table's own id may be only a row number, so what a row says tells who it is.
"""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from functools import cache, cached_property
from itertools import chain, combinations, islice

from curation.entries import Field
from curation.facts import Action, Answer, Dossier, Record, Subject
from curation.values.names import name_key

_DATES = (Field.BIRTH_DATE, Field.DEATH_DATE)


def is_row(record: Record) -> bool:
    """Whether its key is a table's own. A corpus's ids and shared ones keep their meaning."""
    return not record.by_id and all(each.partition(":")[2] != record.key for each in record.ids)


class _Entry:
    """What one import of a table says under one key."""

    def __init__(self, records: Sequence[Record]) -> None:
        first = records[0]
        self.records, self.source, self.imported = records, first.source.name, first.imported
        self.plain = f"{self.source}|{first.key}"
        self.ids = {each for record in records for each in record.ids}
        said = {("id " + each.partition(":")[0], each) for each in self.ids}
        for record in records:
            said |= {("name", name_key(record.name)), ("url", record.url)}
            said |= {("description", record.description)}
            said |= {(str(claim.field), claim.value) for claim in record.claims}
        self.traits = sorted((about, value) for about, value in said if value)
        self.marks = (tuple(self.traits), *self.ids)
        """A copy has one of these in common with it."""

    @cached_property
    def exact(self) -> str:
        """A handle that nobody else under the same key has."""
        return f"{self.plain}|{hashlib.sha256(repr(self.traits).encode()).hexdigest()[:8]}"

    @cached_property
    def roughly(self) -> dict[str, set[str]]:
        """Whoever agrees with it on a thing shares one of these values."""
        values = defaultdict(set)
        for about, value in self.traits:
            values[about].add(value[:4] if about in _DATES else value)
        return dict(values)

    def differences(self, other: "_Entry") -> set[str]:
        """What both speak of without agreeing. A year agrees with a date in it."""
        if any(mark in other.marks for mark in self.marks):
            return set()
        agreed: defaultdict[str, bool] = defaultdict(bool)
        for about, ours in self.traits:
            for theirs in (value for each, value in other.traits if each == about):
                short, long = sorted((ours, theirs), key=len)
                agreed[about] |= long.startswith(short) if about in _DATES else ours == theirs
        return {about for about, agrees in agreed.items() if not agrees}


class _Table:
    """The entries of one import, filed so that namesakes are not all compared with each other."""

    def __init__(self, entries: Sequence[_Entry]) -> None:
        self.by_handle = {each.plain: each for each in entries}
        self._marked: defaultdict[object, list[_Entry]] = defaultdict(list)
        for each in entries:
            for mark in each.marks:
                self._marked[mark].append(each)

    def copies(self, entry: _Entry) -> list[_Entry]:
        return list(dict.fromkeys(each for mark in entry.marks for each in self._marked[mark]))

    def fitting(self, entry: _Entry) -> set[_Entry]:
        """Its copies, and up to two others who do not contradict it."""
        ways = (
            [self._saying[about].get(value, []) for value in (*values, "")]
            for about, values in entry.roughly.items()
            if about in self._saying
        )
        everyone = [self.by_handle.values()]
        fewest = min(ways, key=lambda way: sum(map(len, way)), default=everyone)
        fits = (each for each in dict.fromkeys(chain(*fewest)) if not each.differences(entry))
        return {*self.copies(entry), *islice(fits, 2)}

    @cached_property
    def _saying(self) -> dict[str, dict[str, list[_Entry]]]:
        """By what they speak of and their rough value, which is empty if they are silent on it."""
        entries = self.by_handle.values()
        saying: dict[str, dict[str, list[_Entry]]] = {}
        for about in {about for each in entries for about in each.roughly}:
            saying[about] = defaultdict(list)
            for each in entries:
                for value in each.roughly.get(about, [""]):
                    saying[about][value].append(each)
        return saying


class _Lineage:
    """A speaker's candidates from the tables that count `now`, and from those that did `before`."""

    def __init__(self, records: Iterable[Record], former: Iterable[Record]) -> None:
        self.now, self.before = _entries(records), _entries(former)
        self._current = {(each.source, each.imported) for each in self.now}
        grouped = defaultdict(list)
        for each in (*self.now, *self.before):
            grouped[each.source, each.imported].append(each)
        self._tables = {place: _Table(entries) for place, entries in grouped.items()}

    def successors(self, old: _Entry, *, ruled_out: bool = False) -> Iterator[_Entry]:
        """In each table of its source: its copies, or the entry that only it can have become."""
        origin = self._tables[old.source, old.imported]
        counts = (old.source, old.imported) in self._current
        for table in (self._tables[place] for place in self._current if place[0] == old.source):
            heir = table.by_handle.get(old.plain)
            if copies := table.copies(old):
                yield from [heir] if heir and heir in copies else copies
            elif heir and _is_reworded(old, heir, ruled_out) and not origin.copies(heir):
                yield heir
            elif len(fitting := table.fitting(old)) == 1:
                new = fitting.pop()
                # While its own table counts, another key in another table is another entry.
                if origin.fitting(new) == {old} and (new is heir or not counts):
                    yield new


def _is_reworded(old: _Entry, new: _Entry, ruled_out: bool) -> bool:
    """Whether the same key, name and birth outweigh whatever else has changed.

    A number may be a row's, so it is only enough to keep somebody out.
    """
    if old.records[0].key.replace(".", "").isdigit() and not ruled_out:
        return False
    dated = Field.BIRTH_DATE in old.roughly and Field.BIRTH_DATE in new.roughly
    return dated and old.differences(new).isdisjoint(("name", Field.BIRTH_DATE))


def _entries(records: Iterable[Record]) -> list[_Entry]:
    grouped: defaultdict[tuple[str, str, int], list[Record]] = defaultdict(list)
    for record in filter(is_row, records):
        grouped[record.source.name, record.key, record.imported].append(record)
    return [_Entry(each) for each in grouped.values()]


def one_entry(first: Record, second: Record) -> bool:
    """Whether a source files both under one key, and means one person by it."""
    if first.key != second.key or first.source != second.source:
        return False
    if first.imported == second.imported or not is_row(first):
        return True
    return Field.BIRTH_DATE not in _Entry([first]).differences(_Entry([second]))


def keys_repeat(records: Iterable[Record]) -> bool:
    keys = [(record.source.name, record.key) for record in records if not record.by_id]
    return len(set(keys)) < len(keys)


def told_apart(records: list[Record], former: Sequence[Record]) -> list[Record]:
    """Where a key has stood for two people, its records get handles that say which."""
    if not keys_repeat((*records, *former)):
        return records
    lineage = _Lineage(records, former)
    bearers = defaultdict(list)
    for entry in lineage.now:
        bearers[entry.plain].append(entry)
    reused = {
        plain
        for plain, entries in bearers.items()
        if not all(one_entry(a.records[0], b.records[0]) for a, b in combinations(entries, 2))
    }
    reused |= {
        old.plain
        for old in lineage.before
        if any(new not in lineage.successors(old) for new in bearers.get(old.plain, ()))
    }
    handles = {r: each.exact for plain in reused for each in bearers[plain] for r in each.records}
    return [_renamed(r, handles[r]) if r in handles else r for r in records]


def _renamed(record: Record, handle: str) -> Record:
    renamed = copy(record)
    renamed.handle = handle
    renamed.claims = [claim._replace(record=handle) for claim in record.claims]
    return renamed


def pinned(answer: Answer, shown: Iterable[Record]) -> Answer:
    """Says who had each key in the newest of the tables that were `shown` to whoever answered."""
    entries = sorted(_entries(shown), key=lambda each: each.imported)
    exact = {each.plain: each.exact for each in entries}
    return answer._replace(
        records=frozenset(exact.get(handle, handle) for handle in answer.records),
        seen=frozenset(exact.get(handle, handle) for handle in answer.seen),
    )


def followed(dossier: Dossier) -> list[Answer]:
    """The answers, each naming the people that it was about by the handles that they have now."""
    if not any(answer.subject == Subject.IDENTITY for answer in dossier.answers):
        return dossier.answers
    lineage = _Lineage(dossier.records, dossier.former)
    bearers = defaultdict(list)
    for entry in (*lineage.now, *lineage.before):
        bearers[entry.plain].append(entry)
        bearers[entry.exact].append(entry)

    @cache
    def current(handle: str, newest_import: int, ruled_out: bool) -> set[str]:
        if handle not in bearers:
            return {handle}
        known = [each for each in bearers[handle] if each.imported <= newest_import]
        meant = max(known, key=lambda each: each.imported, default=None)
        found = lineage.successors(meant, ruled_out=ruled_out) if meant else ()
        # A handle that nobody has keeps the answer's record in view as lost.
        return {each.records[0].handle for each in found} or {f"{handle}|gone"}

    def renamed(handles: frozenset[str], answer: Answer) -> frozenset[str]:
        given = answer.newest_import, answer.action == Action.WRONG_PERSON
        return frozenset(new for old in handles for new in current(old, *given))

    return [
        answer._replace(records=renamed(answer.records, answer), seen=renamed(answer.seen, answer))
        if answer.subject == Subject.IDENTITY
        else answer
        for answer in dossier.answers
    ]
