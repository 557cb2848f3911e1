"""Follows a table's people from one import to the next.

A table's own id may be only a row number, so what a row says tells who it is.
"""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from copy import copy
from itertools import combinations

from curation.entries import Field
from curation.facts import Answer, Dossier, Record, Subject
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

    @property
    def exact(self) -> str:
        """A handle that nobody else under the same key has."""
        return f"{self.plain}|{hashlib.sha256(repr(self.traits).encode()).hexdigest()[:8]}"

    def is_copy_of(self, other: "_Entry") -> bool:
        return self.traits == other.traits or not self.ids.isdisjoint(other.ids)

    def differences(self, other: "_Entry") -> set[str]:
        """What both speak of without agreeing. A year agrees with a date in it."""
        if self.is_copy_of(other):
            return set()
        agreed: defaultdict[str, bool] = defaultdict(bool)
        for about, ours in self.traits:
            for theirs in (value for each, value in other.traits if each == about):
                short, long = sorted((ours, theirs), key=len)
                agreed[about] |= long.startswith(short) if about in _DATES else ours == theirs
        return {about for about, agrees in agreed.items() if not agrees}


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


def told_apart(records: list[Record], former: Sequence[Record]) -> list[Record]:
    """Where a key has stood for two people, its records get handles that say which."""
    rows = [record for record in (*records, *former) if not record.by_id]
    if len({record.handle for record in rows}) == len(rows):
        return records
    now, before = _entries(records), _entries(former)
    reused = {
        a.plain
        for a, b in combinations(now, 2)
        if a.plain == b.plain and not one_entry(a.records[0], b.records[0])
    }
    reused |= {
        new.plain
        for new in now
        for old in before
        if new.plain == old.plain and new not in _successors(old, before, now)
    }
    handles = {r: entry.exact for entry in now if entry.plain in reused for r in entry.records}
    return [_renamed(r, handles[r]) if r in handles else r for r in records]


def _renamed(record: Record, handle: str) -> Record:
    renamed = copy(record)
    renamed.handle = handle
    renamed.claims = [claim._replace(record=handle) for claim in record.claims]
    return renamed


def _successors(old: _Entry, before: Sequence[_Entry], now: Sequence[_Entry]) -> list[_Entry]:
    """Its copies, and the entry that only it can have become, if there is just one."""
    own = [each for each in now if each.source == old.source]
    beside = [each for each in before if each.imported == old.imported and each is not old]
    if old in now:
        own = [each for each in own if each.plain == old.plain or each.imported != old.imported]
    found = []
    for imported in {each.imported for each in own}:
        table = [each for each in own if each.imported == imported]
        if copies := [each for each in table if each.is_copy_of(old)]:
            found += [each for each in copies if each.plain == old.plain] or copies
            continue
        fitting = [each for each in table if not each.differences(old)]
        alone = len(fitting) == 1 and all(each.differences(fitting[0]) for each in beside)
        # While its own table counts, another key in another table is another entry.
        if alone and (old not in now or fitting[0].plain == old.plain):
            found += fitting
    return found


def followed(dossier: Dossier) -> list[Answer]:
    """The answers, each naming the people that it was about by the handles that they have now."""
    if not any(answer.subject == Subject.IDENTITY for answer in dossier.answers):
        return dossier.answers
    now = _entries(dossier.records)
    ever = now + _entries(dossier.former)

    def current(handle: str, answer: Answer) -> set[str]:
        bearers = [each for each in ever if handle in (each.plain, each.exact)]
        if not bearers:
            return {handle}
        known = [each for each in bearers if each.imported <= answer.newest_import]
        meant = max(known, key=lambda each: each.imported, default=None)
        found = _successors(meant, ever, now) if meant else []
        # A handle that nobody has keeps the answer's record in view as lost.
        return {each.records[0].handle for each in found} or {f"{handle}|gone"}

    return [
        answer._replace(
            records=frozenset(new for old in answer.records for new in current(old, answer)),
            seen=frozenset(new for old in answer.seen for new in current(old, answer)),
        )
        if answer.subject == Subject.IDENTITY
        else answer
        for answer in dossier.answers
    ]
