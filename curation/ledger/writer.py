"""Stores entries under an import that is still hidden."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from curation import entries, models
from curation.dating import text_statements
from curation.db import insert, insert_ids, writing
from curation.entries import Entry, Problem, SourceSpec, Statement
from curation.ledger.records import record_keys
from curation.ledger.report import Report
from curation.ledger.roster import Roster

_RECORD = (
    "imported source key speaker name subset aliases ids description url picture sitelinks "
    "searched rank"
)
_CLAIM = "imported source record video field raw value precision basis"


def source_for(spec: SourceSpec) -> models.Source:
    known = {"kind": spec.kind.value, "origins": list(spec.origins), "licence": spec.licence}
    return models.Source.objects.get_or_create(name=spec.name, defaults=known)[0]


class Writer:
    """Each `write` is one short transaction. Repeated entries and statements are stored once."""

    def __init__(self, imported: models.Import, all_youtube: bool = False) -> None:
        self.imported = imported
        self.roster = Roster(imported, all_youtube)
        self.report = Report()
        self._sources: dict[SourceSpec | None, int] = {None: imported.source_id}
        self._records: dict[tuple[int, str, str], int] = {}
        self._seen: set[tuple[Any, ...]] = set()
        self._claims: list[tuple[Any, ...]] = []

    def write(self, batch: Iterable[Entry]) -> None:
        by_type: defaultdict[type, list[Any]] = defaultdict(list)
        for entry in batch:
            by_type[type(entry)].append(entry)
        for problem in by_type.pop(Problem, ()):
            self.report.note(problem)
        trials = by_type.pop(entries.Trial, [])
        videos: list[entries.Video] = by_type[entries.Video]
        # Reading the texts is the slow part, so it is done before the lock is taken.
        said = [[*v.statements, *text_statements(v.title, v.description)] for v in videos]
        placed = [*by_type[entries.Appearance], *by_type[entries.Utterance], *videos]
        with writing():
            self.roster.add_speakers(
                e.speaker for each in by_type.values() for e in each if e.speaker
            )
            self.roster.add_appearances((e.speaker, e.video) for e in placed if e.speaker)
            self._people(by_type[entries.Person])
            self._ages(by_type[entries.Appearance])
            self._videos(videos, said)
            self._lists(
                by_type[entries.Utterance], by_type[entries.Side], by_type[entries.VoiceFlag]
            )
            self._insert(models.Trial, "same first second", trials, "trials")
            insert(models.Claim, _CLAIM, self._claims)
        self.report.counts["claims"] += len(self._claims)
        self._claims = []
        for name in ("speakers", "videos", "appearances"):
            self.report.counts[name] = len(getattr(self.roster, name))

    def _source(self, spec: SourceSpec | None) -> int:
        if spec not in self._sources and spec is not None:
            self._sources[spec] = source_for(spec).pk
        return self._sources[spec]

    def _first_time(self, *content: Any) -> bool:
        size = len(self._seen)
        self._seen.add(content)
        return len(self._seen) > size

    def _claim(
        self, source: int, record: int | None, video: int | None, said: Iterable[Statement]
    ) -> None:
        for field, raw, value, precision, basis in said:
            if self._first_time(source, record, video, field, raw, value, basis):
                row = (
                    self.imported.pk,
                    source,
                    record,
                    video,
                    field.value,
                    raw,
                    value,
                    precision,
                    str(basis),
                )
                self._claims.append(row)

    def _people(self, people: Sequence[entries.Person]) -> None:
        keys = [(self._source(p.source), p.key, p.speaker or p.searched) for p in people]
        new: dict[tuple[int, str, str], entries.Person] = {}
        for key, person in zip(keys, people, strict=True):
            if key not in self._records:
                new.setdefault(key, person)
        rows = [
            (
                self.imported.pk, source, p.key, self.roster.speakers.get(p.speaker), p.name,
                p.subset, "\n".join(p.aliases), "\n".join(p.ids), p.description, p.url, p.picture,
                p.sitelinks, p.searched, p.rank,
            )
            for (source, *_), p in new.items()
        ]  # fmt: skip
        pks = insert_ids(models.Record, _RECORD, rows)
        self._records.update(zip(new, pks, strict=True))
        index = [
            (pk, key)
            for pk, p in zip(pks, new.values(), strict=True)
            for key in record_keys((p.name, p.searched, *p.aliases), p.ids)
        ]
        insert(models.RecordKey, "record key", index)
        for key, person in zip(keys, people, strict=True):
            self._claim(key[0], self._records[key], None, person.statements)
        self.report.counts["records"] += len(rows)

    def _ages(self, appearances: Sequence[entries.Appearance]) -> None:
        """A stated age hangs on the speaker's record in this source, and on the video."""
        aged = [each for each in appearances if each.age]
        self._people([entries.Person(each.speaker, speaker=each.speaker) for each in aged])
        source = self.imported.source_id
        for speaker, video, age in aged:
            pk = self.roster.videos[self.roster.video_key(speaker, video)]
            self._claim(source, self._records[source, speaker, speaker], pk, filter(None, [age]))

    def _videos(self, videos: Sequence[entries.Video], said: Sequence[list[Statement]]) -> None:
        keys = [self.roster.video_key(video.speaker, video.video) for video in videos]
        self.roster.add_videos(filter(None, keys))
        texts = []
        for key, video, statements in zip(keys, videos, said, strict=True):
            if not key:
                reason = "not a YouTube id, so the table needs a speaker column to place the video"
                self.report.note(Problem(0, "video", video.video, reason, skipped=True))
                continue
            source, pk = self._source(video.source), self.roster.videos[key]
            self._claim(source, None, pk, statements)
            worth_keeping = video.title or video.description or not video.available
            if worth_keeping and self._first_time(source, pk):
                texts.append((source, pk, video.available, video.title, video.description))
        self._insert(models.VideoText, "source video available title description", texts, "titles")

    def _lists(
        self,
        utterances: Sequence[entries.Utterance],
        sides: Sequence[entries.Side],
        flags: Sequence[entries.VoiceFlag],
    ) -> None:
        speakers, appearances = self.roster.speakers, self.roster.appearances
        clips = [
            (appearances[u.speaker, u.video], u.clip, u.seconds, u.path, u.start)
            for u in utterances
        ]
        self._insert(models.Utterance, "appearance clip seconds path start", clips, "utterances")
        members = [(speakers[s.speaker], s.split, s.side) for s in sides if self._first_time(*s)]
        self._insert(models.SplitMember, "speaker split side", members, "split members")
        heard = [(speakers[flag.speaker], flag.value, flag.confidence) for flag in flags]
        self._insert(models.VoiceFlag, "speaker value confidence", heard, "voice flags")

    def _insert(
        self, model: type[models.imports.Imported], fields: str, rows: Sequence[Any], noun: str
    ) -> None:
        insert(model, f"imported {fields}", [(self.imported.pk, *row) for row in rows])
        self.report.counts[noun] += len(rows)
