"""What single sources say, frozen beside the labels for the formats that repeat it."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache

from curation.dating import date_video_as_paper
from curation.entries import Field, SourceKind, SourceSpec
from curation.facts import Claim, Dossier, Record, Recording, claims_on
from curation.matching.match import LinkState
from curation.policy.agreement import finest_date, year_of
from curation.policy.outcome import Outcome, Tier
from curation.policy.recording import when
from curation.releases.frozen import Cell, Table
from curation.releases.options import Options

WITNESSES = "speaker_id witness record gender birth_date nationality"
VIDEOS = "speaker_id video_id uploaded title_year dated_by title description"

_TIMESTAMP = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?Z")
_NO_TEXT = (None, None)

Texts = Mapping[int, tuple[str | None, str | None]]


@cache
def _witness(source: SourceSpec) -> str:
    """The corpus, or the one of the paper's three that a source speaks for."""
    if source.kind == SourceKind.CORPUS:
        return "corpus"
    if source.origins == ("wikidata",):
        return "google" if source.name.startswith("google") else "wikidata"
    return "dbpedia" if source.origins == ("dbpedia",) else ""


def _counted(dossier: Dossier, outcome: Outcome) -> list[Record]:
    """The speaker's own records, and the outside ones that the policy has linked."""
    stated = [record for record in dossier.records if record.by_id]
    if not outcome.links:  # The paper's policy links nothing.
        return stated
    linked = [link.record for link in outcome.links if link.state == LinkState.LINKED]
    own = [record for record in stated if record.source.kind == SourceKind.CORPUS]
    return own + [record for record in linked if record.source.kind != SourceKind.CORPUS]


class Background:
    def __init__(self, policy: str, options: Options) -> None:
        self.policy = policy
        self.options = options
        self.witnesses = Table(WITNESSES.split(), [])
        self.videos = Table(VIDEOS.split(), [])

    def add(
        self, dossier: Dossier, outcome: Outcome, videos: Mapping[int | None, str], texts: Texts
    ) -> None:
        grouped = defaultdict(list)
        for record in _counted(dossier, outcome):
            if witness := _witness(record.source):
                grouped[witness].append(record)
        for witness, records in sorted(grouped.items()):
            self.witnesses.rows.append((dossier.code, witness, *self._testimony(records)))

        recordings = {each.video: each for each in dossier.recordings if each.dates}
        dated = {age.video for age in outcome.ages if age.recording_year}
        titled = [video for video in videos if video and video in texts] if texts else []
        for video in sorted({*recordings, *titled}, key=videos.__getitem__):
            recording = recordings.get(video) or Recording(video)
            uploaded, title_year = _dates(recording.dates)
            weak = uploaded and video in dated and self._title_only(dossier, recording)
            row = dossier.code, videos[video], uploaded, title_year
            self.videos.rows.append(
                (*row, str(Tier.TITLE_ONLY) if weak else None, *texts.get(video, _NO_TEXT))
            )

    def _testimony(self, records: Sequence[Record]) -> tuple[Cell, ...]:
        """A source that contradicts itself says nothing."""
        genders = {claim.value for claim in claims_on(records, Field.GENDER)}
        births = claims_on(records, Field.BIRTH_DATE)
        years = set(map(year_of, births))
        born = years.pop() if len(years) == 1 else None
        if born and self.options.birth_dates:
            born = str(finest_date(int(born), births))
        countries = {
            claim.value or claim.raw: claim.raw
            for record in records
            for claim in record.claims
            if claim.field == Field.NATIONALITY
        }
        return (
            next((record.key for record in records if record.subset), None),
            genders.pop() if len(genders) == 1 else None,
            born,
            "|".join(sorted(countries.values())) or None,
        )

    def _title_only(self, dossier: Dossier, recording: Recording) -> bool:
        if self.policy == "paper":
            return date_video_as_paper(recording.dates).title_only
        recorded = when(dossier, recording).recorded
        return recorded is not None and recorded.tier == Tier.TITLE_ONLY


def _dates(claims: Sequence[Claim]) -> tuple[str | None, int | None]:
    """When the video was uploaded, and a year that its title names."""
    uploads = [(c.value, c.raw) for c in claims if c.field == Field.UPLOAD_DATE and c.value]
    years = {c.value[:4] for c in claims if c.field == Field.TITLE_DATE and c.value}
    day, raw = min(uploads, default=("", ""))
    year = day[:4] if day[:4] in years else max(years, default="")
    return (raw if _TIMESTAMP.fullmatch(raw) else day or None), int(year) if year else None
