"""Loads speakers' dossiers, in a number of queries that does not depend on how many there are."""

from collections import defaultdict
from typing import Any

from django.db.models import Q, QuerySet

from curation import models
from curation.among import Keys, prepared
from curation.entries import Field
from curation.facts import Answer, Claim, Dossier, Heard, Recording, Subject
from curation.ledger.joined import Joined
from curation.ledger.pairs import twins_of
from curation.ledger.records import CLAIM_FIELDS, Records, by_content
from curation.ledger.timeline import Timeline
from curation.matching.lineage import keys_repeat, pinned

_BY_SPEAKER = "video__appearances__speaker"
_ANSWER = (
    *("id", "conflict__topic", "action", "subject", "value"),
    *("records", "seen", "conflict__video", "created_at"),
)
_State = models.Import.State


def imports_for(corpus: models.Corpus) -> QuerySet[models.Import]:
    """The active imports that are evidence for a corpus."""
    return _in_scope(corpus).filter(state=_State.ACTIVE)


def _in_scope(corpus: models.Corpus) -> QuerySet[models.Import]:
    """Real people never match the sample's."""
    scope = Q(corpus=corpus) if corpus.is_sample else Q(corpus=corpus) | Q(corpus=None)
    return models.Import.objects.filter(scope).exclude(state=_State.WRITING)


class Dossiers:
    """Reads one corpus's evidence as the imports that are active now give it."""

    def __init__(self, corpus: models.Corpus) -> None:
        self.corpus = corpus
        self.sources = {source.pk: source.spec for source in models.Source.objects.all()}
        rows = _in_scope(corpus).values_list("created_at", "pk", "state")
        self.imports = {pk for _, pk, state in rows if state == _State.ACTIVE}
        self._former = {pk for _, pk, _ in rows} - self.imports
        self._timeline = Timeline(row[:2] for row in rows)

    def load(self, speakers: dict[int, str]) -> list[Dossier]:
        """`speakers` maps primary keys to the corpus's ids."""
        joined = Joined(self.corpus)
        twins = twins_of(speakers)
        near = joined.around([*speakers, *(t.speaker for each in twins.values() for t in each)])
        others = near - speakers.keys()
        listed = self.corpus.speakers.filter(pk__among=others, listed=True)
        codes = dict(listed.values_list("pk", "code")) if others else {}
        dossiers = self._read(speakers | codes, joined)
        for pk, each in twins.items():
            dossiers[pk].twins = [
                twin._replace(name=dossiers[twin.speaker].name)
                for twin in each
                if twin.speaker in dossiers
            ]
        joined.share(dossiers)
        return [dossiers[pk] for pk in speakers]

    def _read(self, speakers: dict[int, str], joined: Joined) -> dict[int, Dossier]:
        records = Records(speakers, self.sources, self.imports, self._former)
        years = self.corpus.years
        dossiers = {
            pk: Dossier(pk, code, years, records.of(pk), former=records.former(pk))
            for pk, code in speakers.items()
        }
        _add_answers(dossiers, self._timeline)
        self._add_recordings(dossiers, records, joined)
        self._add_titles(dossiers)
        for speaker, *heard in _flags(speakers, self.imports):
            dossiers[speaker].heard.append(Heard(*heard))
        return dossiers

    def one(self, speaker: models.Speaker) -> Dossier:
        return self.load({speaker.pk: speaker.code})[0]

    def _add_recordings(
        self, dossiers: dict[int, Dossier], records: Records, joined: Joined
    ) -> None:
        found: defaultdict[int, dict[int, Recording]] = defaultdict(dict)

        def recording(speaker: int, video: int) -> Recording:
            return found[speaker].get(video) or found[speaker].setdefault(video, Recording(video))

        for pk, *said, source, imported, record, video, speaker in _video_claims(dossiers):
            if record is None and imported in self.imports:
                claim = Claim._make((pk, self.sources[source], *said, "", True, imported))
                recording(speaker, video).dates.append(claim)
        for speaker, ages in records.ages.items():
            for video, claim in ages if speaker in dossiers else ():
                recording(speaker, video).ages.append(claim)
        # An answer, or an age for the whole speaker, may bear on videos that nothing is said of.
        whole = [pk for pk, d in dossiers.items() if d.answers or pk in joined or _has_age(d)]
        for speaker, video in _appearances(whole):
            recording(speaker, video)
        for speaker, recordings in found.items():
            for each in recordings.values():
                each.dates.sort(key=by_content)
                each.ages.sort(key=by_content)
            dossiers[speaker].recordings = list(recordings.values())

    def _add_titles(self, dossiers: dict[int, Dossier]) -> None:
        """Titles only ever tell namesakes apart, so they are read only where there may be some."""
        crowded = [
            speaker
            for speaker, dossier in dossiers.items()
            if sum(not record.by_id for record in dossier.records) > 1
        ]
        for speaker, imported, title, marks in _titles(crowded):
            if imported in self.imports:
                dossiers[speaker].titles.append(title)
                dossiers[speaker].marks.append(marks)


def _has_age(dossier: Dossier) -> bool:
    return any(c.field == Field.AGE for r in dossier.records if r.by_id for c in r.claims)


def _add_answers(dossiers: dict[int, Dossier], timeline: Timeline) -> None:
    rows = sorted([*_own_answers(dossiers), *_date_answers(dossiers)])
    for *plain, records, seen, video, at, speaker in rows:
        dossier, newest = dossiers[speaker], timeline.newest(at)
        answer = Answer._make((*plain, frozenset(records), frozenset(seen), video, None, newest))
        if answer.subject == Subject.IDENTITY and keys_repeat(
            ever := [*dossier.records, *dossier.former]
        ):
            shown = timeline.unwithdrawn(at)
            answer = pinned(answer, (record for record in ever if record.imported in shown))
        dossier.answers.append(answer)


@prepared
def _own_answers(speakers: Keys) -> QuerySet[Any, Any]:
    own = models.Decision.standing().filter(conflict__speaker__among=speakers)
    return own.exclude(subject=Subject.RECORDING_DATE).values_list(*_ANSWER, "conflict__speaker")


@prepared
def _date_answers(speakers: Keys) -> QuerySet[Any, Any]:
    """A video has one date, so an answer on it holds for every speaker in it."""
    shared = models.Decision.standing().filter(
        subject=Subject.RECORDING_DATE, conflict__video__appearances__speaker__among=speakers
    )
    return shared.values_list(*_ANSWER, f"conflict__{_BY_SPEAKER}")


def _on_videos_of(speakers: Keys) -> Q:
    return Q(video__appearances__speaker__among=speakers, video__appearances__listed=True)


@prepared
def _video_claims(speakers: Keys) -> QuerySet[Any, Any]:
    claims = models.Claim.objects.filter(_on_videos_of(speakers))
    return claims.values_list(*CLAIM_FIELDS, "source", "imported", "record", "video", _BY_SPEAKER)


@prepared
def _titles(speakers: Keys) -> QuerySet[Any, Any]:
    texts = models.VideoText.objects.filter(_on_videos_of(speakers))
    return texts.values_list(_BY_SPEAKER, "imported", "title", "marks")


@prepared
def _appearances(speakers: Keys) -> QuerySet[Any, Any]:
    listed = models.Appearance.objects.filter(speaker__among=speakers, listed=True)
    return listed.values_list("speaker", "video")


@prepared
def _flags(speakers: Keys, imports: Keys) -> QuerySet[Any, Any]:
    flags = models.VoiceFlag.objects.filter(speaker__among=speakers, imported__among=imports)
    columns = "speaker", "value", "confidence", "about", "utterance__appearance__video"
    return flags.values_list(*columns)
