"""Reads a corpus into frozen tables. Call it inside one snapshot of the database."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import Any

from curation.ledger.dossiers import Dossiers, imports_for
from curation.ledger.labels import STEP
from curation.ledger.people import same_person
from curation.models import (
    Appearance,
    AppearanceListing,
    Corpus,
    Decision,
    Import,
    SplitMember,
    Video,
    VideoText,
)
from curation.policy import POLICIES
from curation.releases import splits, summary
from curation.releases.background import Background, Texts
from curation.releases.evidence import Evidence
from curation.releases.exclusions import left_out
from curation.releases.frozen import Frozen, Table
from curation.releases.options import Options
from curation.releases.tables import Tables
from curation.review import audit


def read(corpus: Corpus, about: dict[str, Any], options: Options) -> Frozen:
    """Applies the policy afresh, so that a release never holds a label that lags the evidence.

    The drawn split is left empty, since drawing it writes to the database.
    """
    imports = list(imports_for(corpus).select_related("source"))
    dates = {each.pk: each.created_at.date().isoformat() for each in imports}
    person = same_person(corpus)
    excluded = left_out(corpus, person)
    evidence = Evidence(dates, Decision.standing().in_bulk(), options)
    tables, background = Tables(evidence, person, options), Background(about["policy"], options)
    dossiers = Dossiers(corpus)
    listed = list(corpus.speakers.filter(listed=True).values_list("code", "pk"))
    # Sorted here, because databases differ in how they order text.
    speakers = sorted(each for each in listed if each[0] not in excluded)
    for start in range(0, len(speakers), STEP):
        codes = {pk: code for code, pk in speakers[start : start + STEP]}
        videos = _videos(codes)
        texts = _texts(videos.values(), dates) if options.titles else {}
        for dossier in dossiers.load(codes):
            outcome = POLICIES[about["policy"]](dossier)
            tables.add(dossier, outcome, videos[dossier.speaker])
            background.add(dossier, outcome, videos[dossier.speaker], texts)

    frozen = Frozen(
        about,
        sorted(dates),
        tables.speakers,
        tables.ages,
        evidence.table,
        _splits(corpus, imports, dict(tables.speakers.pick("speaker_id", "person_id"))),
        tables.conflicts,
        background.videos,
        background.witnesses,
        _split_videos(corpus, imports, excluded),
        Table(["speaker_id", "side"], []),
    )
    about |= {
        "counts": summary.counts(frozen) | {"left_out": len(listed) - len(speakers)},
        "withheld": summary.withheld(frozen, tables.ages_withheld),
        # An audit samples the default policy's labels, and says nothing of another's.
        "audit": audit.results(corpus) if about["policy"] == "default" else [],
        "sources": summary.sources(frozen, dossiers.sources.values()),
        "imports": summary.imports(imports),
    }
    return frozen


def _videos(speakers: Collection[int]) -> defaultdict[int, dict[int | None, str]]:
    names: defaultdict[int, dict[int | None, str]] = defaultdict(dict)
    appearances = Appearance.objects.filter(speaker__among=speakers, listed=True)
    for speaker, video, key in appearances.values_list("speaker", "video", "video__key"):
        names[speaker][video] = Video.name_of(key)
    return names


def _texts(videos: Collection[Collection[int | None]], imports: Collection[int]) -> Texts:
    """Of several texts for a video the fullest, whichever was imported first."""
    stored = VideoText.objects.filter(video__among=set().union(*videos), imported__among=imports)
    rows = stored.exclude(title="", description="").values_list("title", "description", "video")
    ordered = sorted(rows, key=lambda row: (bool(row[0]), len(row[0] + row[1]), row[:2]))
    return {video: (title or None, text or None) for title, text, video in ordered}


def _splits(corpus: Corpus, imports: Sequence[Import], person: dict[str, str]) -> Table:
    members = SplitMember.objects.filter(imported__in=imports, speaker__corpus=corpus)
    rows = members.values_list("split", "speaker__code", "side")
    sides = splits.disjoint((row for row in rows if row[1] in person), person)
    return Table(["split", "speaker_id", "side"], sides)


def _split_videos(corpus: Corpus, imports: Sequence[Import], excluded: set[str]) -> Table:
    """The paper's age split names one video of each speaker."""
    members = SplitMember.objects.filter(imported__in=imports, speaker__corpus=corpus, split="age")
    named = AppearanceListing.objects.filter(imported__in=members.values("imported"))
    pairs = named.values_list("appearance__speaker__code", "appearance__video__key")
    rows = {(code, Video.name_of(key)) for code, key in pairs if code not in excluded}
    return Table(["speaker_id", "video_id"], sorted(rows))
