"""Loads speakers' dossiers, in a number of queries that does not depend on how many there are."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from django.db.models import Q, QuerySet

from curation import models
from curation.entries import Field, SourceKind
from curation.facts import Answer, Claim, Dossier, Heard, Record, Recording, Subject, Twin
from curation.values.names import likeness, name_key, words

MOST_TWINS = 4
"""A name that more speakers share is a placeholder, not a sign of duplicates."""

_RECORD_FIELDS = [
    "id",
    "source",
    "key",
    "name",
    "speaker",
    "subset",
    "aliases",
    "ids",
    "description",
    "url",
    "picture",
    "sitelinks",
    "searched",
    "rank",
    "imported",
]
_CLAIM_FIELDS = [
    "id",
    "source",
    "field",
    "raw",
    "value",
    "precision",
    "basis",
    "imported",
    "record",
    "video",
]


def record_keys(names: Iterable[str], ids: Iterable[str]) -> set[str]:
    """The keys under which a record is filed, and by which it finds others."""
    return {*(name_key(name) for name in names if name), *ids} - {""}


class Dossiers:
    """Reads one corpus's evidence as the imports that are active now give it."""

    def __init__(self, corpus: models.Corpus) -> None:
        self.corpus = corpus
        self.sources = {source.pk: source.spec for source in models.Source.objects.all()}
        self.imports = set(imports_for(corpus).values_list("pk", flat=True))

    def load(self, speakers: dict[int, str]) -> list[Dossier]:
        """`speakers` maps primary keys to the corpus's ids."""
        dossiers = {pk: Dossier(pk, code, self.corpus.years) for pk, code in speakers.items()}
        appearances = models.Appearance.objects.filter(speaker__among=speakers, listed=True)
        videos: defaultdict[int, list[int]] = defaultdict(list)
        for speaker, video in appearances.order_by().values_list("speaker", "video"):
            videos[speaker].append(video)
        everyones = [video for each in videos.values() for video in each]
        self._add_answers(dossiers, videos, everyones)
        records = self._add_records(dossiers)
        self._add_recordings(dossiers, videos, everyones, self._add_claims(records))
        flags = models.VoiceFlag.objects.filter(speaker__among=speakers)
        for speaker, imported, *heard in flags.values_list(
            "speaker", "imported", "value", "confidence"
        ):
            if imported in self.imports:
                dossiers[speaker].heard.append(Heard(*heard))  # type: ignore[arg-type]
        return list(dossiers.values())

    def _add_records(self, dossiers: dict[int, Dossier]) -> dict[int, Record]:
        """Records by id, those that share a name or id with them, and one more step by ids."""
        records: dict[int, Record] = {}
        owners: dict[int, int] = {}

        def read(**filters: Any) -> None:
            for row in models.Record.objects.filter(**filters).values_list(*_RECORD_FIELDS):
                pk, source, key, name, speaker, subset, aliases, ids, *rest = row
                if rest[-1] in self.imports:
                    lists = aliases.splitlines(), ids.splitlines()
                    spec = self.sources[source]
                    records[pk] = Record(pk, spec, key, name, bool(speaker), subset, *lists, *rest)
                    if speaker:
                        owners[pk] = speaker

        def follow(wanted: dict[int, set[str]]) -> dict[int, set[Record]]:
            keys = {key for each in wanted.values() for key in each}
            filed: defaultdict[str, list[int]] = defaultdict(list)
            for key, pk in models.RecordKey.objects.filter(key__among=keys).values_list(
                "key", "record"
            ):
                filed[key].append(pk)
            read(pk__among={pk for each in filed.values() for pk in each} - records.keys())
            return {
                speaker: {records[pk] for key in each for pk in filed[key] if pk in records}
                for speaker, each in wanted.items()
            }

        read(speaker__among=dossiers)
        keys: dict[int, set[str]] = {speaker: set() for speaker in dossiers}
        for pk, speaker in owners.items():
            record = records[pk]
            dossiers[speaker].records.append(record)
            keys[speaker] |= record_keys((record.name, *record.aliases), record.ids)
        near = follow(keys)
        far = follow(
            {
                s: {i for r in each if not r.by_id for i in r.ids} - keys[s]
                for s, each in near.items()
            }
        )
        rivals = {}
        for speaker, dossier in dossiers.items():
            rivals[speaker] = [r for r in near[speaker] if r.by_id and owners[r.id] != speaker]
            candidates = [r for r in near[speaker] | far[speaker] if not r.by_id]
            dossier.records = _current([*dossier.records, *candidates])
        self._add_twins(dossiers, rivals, owners)
        return records

    def _add_twins(
        self, dossiers: dict[int, Dossier], rivals: dict[int, list[Record]], owners: dict[int, int]
    ) -> None:
        pks = {owners[record.id] for records in rivals.values() for record in records}
        others = self.corpus.speakers.filter(pk__among=pks)
        codes = dict(others.values_list("pk", "code"))
        for speaker, records in rivals.items():
            own = [record for record in dossiers[speaker].records if record.by_id]
            twins = {}
            for record in _current(records)[::-1]:
                other = owners[record.id]
                if other in codes and (reason := _why_twins(own, record)):
                    twins[other] = Twin(other, codes[other], record.name, reason)
            if len(twins) <= MOST_TWINS:
                dossiers[speaker].twins = sorted(twins.values(), key=lambda twin: twin.code)

    def _add_claims(self, records: dict[int, Record]) -> dict[tuple[str, int], list[Claim]]:
        """Returns the ages that are stated for an appearance, by record handle and video."""
        ages = defaultdict(list)
        rows = models.Claim.objects.filter(record__among=records).values_list(*_CLAIM_FIELDS)
        for pk, _, field, raw, value, precision, basis, imported, record_id, video in rows:
            record = records[record_id]
            about = record.handle, record.by_id, imported
            claim = Claim(pk, record.source, field, raw, value, precision, basis, *about)
            if video is None:
                record.claims.append(claim)
            elif value:
                ages[record.handle, video].append(claim)
        for record in records.values():
            record.claims.sort(key=_by_content)
        return ages

    def _add_recordings(
        self,
        dossiers: dict[int, Dossier],
        videos: dict[int, list[int]],
        everyones: list[int],
        ages: dict[tuple[str, int], list[Claim]],
    ) -> None:
        dates: defaultdict[int, list[Claim]] = defaultdict(list)
        rows = models.Claim.objects.filter(video__among=everyones).values_list(*_CLAIM_FIELDS)
        for pk, source, field, raw, value, precision, basis, imported, record, video in rows:
            if record is None and imported in self.imports:
                spec = self.sources[source]
                claim = Claim(pk, spec, field, raw, value, precision, basis, "", True, imported)
                dates[video].append(claim)
        titles = defaultdict(list)
        texts = models.VideoText.objects.filter(video__among=everyones)
        for video, imported, title in texts.values_list("video", "imported", "title"):
            if title and imported in self.imports:
                titles[video].append(title)

        aged = {video for _, video in ages}
        for speaker, dossier in dossiers.items():
            handles = sorted({record.handle for record in dossier.records if record.by_id})
            answered = {answer.video for answer in dossier.answers}
            has_age = any(c.field == Field.AGE for r in dossier.records for c in r.claims)
            for video in videos[speaker]:
                if video in titles:
                    dossier.titles += titles[video]
                if has_age or video in dates or video in aged or video in answered:
                    stated = [claim for each in handles for claim in ages.get((each, video), ())]
                    dossier.recordings.append(
                        Recording(video, _latest(dates.get(video, [])), stated)
                    )

    def _add_answers(
        self, dossiers: dict[int, Dossier], videos: dict[int, list[int]], everyones: list[int]
    ) -> None:
        """A video has one date, so an answer on it holds for every speaker in it."""
        conflicts = models.Conflict.objects.filter(
            Q(speaker__among=dossiers) | Q(video__among=everyones)
        )
        rows = models.Decision.standing().filter(conflict__in=conflicts)
        shared = defaultdict(list)
        for pk, speaker, topic, video, action, subject, value, records, seen in rows.values_list(
            *[
                "id",
                "conflict__speaker",
                "conflict__topic",
                "conflict__video",
                "action",
                "subject",
                "value",
                "records",
                "seen",
            ]
        ):
            answer = Answer(
                pk, topic, action, subject, value, frozenset(records), frozenset(seen), video
            )
            if subject == Subject.RECORDING_DATE:
                shared[video].append(answer)
            elif speaker in dossiers:
                dossiers[speaker].answers.append(answer)
        for speaker, dossier in dossiers.items() if shared else ():
            dossier.answers += [
                answer for video in videos[speaker] for answer in shared.get(video, ())
            ]
            dossier.answers.sort()


def imports_for(corpus: models.Corpus) -> QuerySet[models.Import]:
    """The active imports that are evidence for a corpus. Real people never match the sample's."""
    scope = Q(corpus=corpus) if corpus.is_sample else Q(corpus=corpus) | Q(corpus=None)
    return models.Import.objects.filter(scope, state=models.Import.State.ACTIVE)


def _current(records: Sequence[Record]) -> list[Record]:
    """In an order that does not depend on the imports', less what a later fetch superseded."""
    newest: dict[tuple[str, str], int] = {}
    for record in records:
        if record.source.kind == SourceKind.SERVICE:
            entry = record.handle, record.searched
            newest[entry] = max(newest.get(entry, 0), record.imported)
    kept = [r for r in records if r.imported >= newest.get((r.handle, r.searched), 0)]
    return sorted(
        kept, key=lambda r: (r.source.kind != SourceKind.CORPUS, r.handle, r.name, r.subset)
    )


def _latest(claims: list[Claim]) -> list[Claim]:
    """A video's claims, less what a later fetch superseded."""
    if len(claims) < 2:
        return claims
    newest: dict[str, int] = {}
    for claim in claims:
        if claim.source.kind == SourceKind.SERVICE:
            newest[claim.source.name] = max(newest.get(claim.source.name, 0), claim.imported)
    return sorted(
        (c for c in claims if c.imported >= newest.get(c.source.name, 0)), key=_by_content
    )


def _by_content(claim: Claim) -> tuple[str, ...]:
    return claim.source.name, claim.field, claim.value, claim.raw


def _why_twins(own: Sequence[Record], other: Record) -> str:
    if any(set(record.ids) & set(other.ids) for record in own):
        return "the same outside id"
    if len(words(other.name)) > 1 and any(likeness(record.name, other.name) for record in own):
        return "the same name"
    return ""
