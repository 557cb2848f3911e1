"""Finds the records that may describe some speakers."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from typing import Any

from django.db.models import QuerySet

from curation import models
from curation.among import Keys, prepared
from curation.entries import SourceKind, SourceSpec
from curation.facts import Claim, Record
from curation.matching.lineage import is_row, told_apart
from curation.values.names import name_key

CLAIM_FIELDS = ("id", "field", "raw", "value", "precision", "basis")
_FIELDS = (
    *("id", "source", "key", "name", "speaker", "subset", "aliases", "ids"),
    *("description", "url", "picture", "sitelinks", "searched", "rank", "imported"),
)


def record_keys(names: Iterable[str], ids: Iterable[str]) -> set[str]:
    """The keys under which a record is filed, and by which it finds others."""
    return {*(name_key(name) for name in names if name), *ids} - {""}


def by_content(claim: Claim) -> tuple[str, ...]:
    return claim.source.name, claim.field, claim.value, claim.raw


class Records:
    """Records by id, those that share a name or an id with them, and one more step by ids.

    `imports._mark_stale` takes the same steps backwards. `former` are the imports that once
    counted.
    """

    def __init__(
        self,
        speakers: Collection[int],
        sources: Mapping[int, SourceSpec],
        imports: set[int],
        former: set[int],
    ) -> None:
        self._sources, self._imports, self._former = sources, imports, former
        self._records: dict[int, Record] = {}
        self._owners: dict[int, int] = {}
        self._stated: dict[int, list[Record]] = {speaker: [] for speaker in speakers}
        self._read(_stated(speakers))
        for pk, speaker in self._owners.items():
            self._stated[speaker].append(self._records[pk])
        keys = {
            speaker: record_keys(
                {name for record in own for name in (record.name, *record.aliases)},
                (each for record in own for each in record.ids),
            )
            for speaker, own in self._stated.items()
        }
        self._near = self._follow(keys)
        self._far = self._follow(
            {
                speaker: {each for r in self._candidates(near) for each in r.ids} - keys[speaker]
                for speaker, near in self._near.items()
            }
        )
        self.ages: defaultdict[int, list[tuple[int, Claim]]] = defaultdict(list)
        """By speaker, the ages that are stated for an appearance, each with its video."""
        self._read_claims()

    def of(self, speaker: int) -> list[Record]:
        found = self._candidates(self._near[speaker] | self._far[speaker])
        records = sorted([*self._stated[speaker], *found], key=_corpus_first)
        return told_apart(records, self.former(speaker))

    def former(self, speaker: int) -> list[Record]:
        found = self._near[speaker] | self._far[speaker] if self._former else ()
        return [record for record in found if record.imported in self._former]

    def _candidates(self, found: Iterable[Record]) -> list[Record]:
        return [r for r in found if not r.by_id and r.imported in self._imports]

    def _read(self, rows: Iterable[Any]) -> None:
        for pk, source, key, name, speaker, subset, aliases, ids, *rest in rows:
            if rest[-1] in self._imports or (rest[-1] in self._former and not speaker):
                spec, lists = self._sources[source], (aliases.splitlines(), ids.splitlines())
                record = Record(pk, spec, key, name, bool(speaker), subset, *lists, *rest)
                if record.imported in self._imports or is_row(record):
                    self._records[pk] = record
                if speaker:
                    self._owners[pk] = speaker

    def _follow(self, wanted: dict[int, set[str]]) -> dict[int, set[Record]]:
        filed: defaultdict[str, list[int]] = defaultdict(list)
        for key, pk in _filed(set().union(*wanted.values())):
            filed[key].append(pk)
        records = self._records
        self._read(_numbered({pk for each in filed.values() for pk in each} - records.keys()))
        return {
            speaker: {records[pk] for key in keys for pk in filed[key] if pk in records}
            for speaker, keys in wanted.items()
        }

    def _read_claims(self) -> None:
        for pk, *said, record_id, video in _claims_in(self._records):
            record = self._records[record_id]
            about = record.handle, record.by_id, record.imported
            claim = Claim._make((pk, record.source, *said, *about))
            if video is None:
                record.claims.append(claim)
            elif claim.value:
                self.ages[self._owners[record_id]].append((video, claim))
        for record in self._records.values():
            if len(record.claims) > 1:
                record.claims.sort(key=by_content)


@prepared
def _stated(speakers: Keys) -> QuerySet[Any, Any]:
    return models.Record.objects.filter(speaker__among=speakers).values_list(*_FIELDS)


@prepared
def _numbered(pks: Keys) -> QuerySet[Any, Any]:
    return models.Record.objects.filter(pk__among=pks).values_list(*_FIELDS)


@prepared
def _filed(keys: Keys) -> QuerySet[Any, Any]:
    return models.RecordKey.objects.filter(key__among=keys).values_list("key", "record")


@prepared
def _claims_in(records: Keys) -> QuerySet[Any, Any]:
    claims = models.Claim.objects.filter(record__among=records)
    return claims.values_list(*CLAIM_FIELDS, "record", "video")


def _corpus_first(record: Record) -> tuple[bool, str, str, str, str]:
    """An order that does not depend on that of the imports."""
    outside = record.source.kind != SourceKind.CORPUS
    return outside, record.handle, record.name, record.subset, record.searched
