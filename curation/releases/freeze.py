"""Freezes a corpus's labels under a version."""

from collections import Counter, defaultdict
from collections.abc import Callable
from importlib.metadata import version as installed_version
from typing import Any

from django.db import IntegrityError, transaction
from django.utils import timezone

from curation.db import snapshot
from curation.errors import UserError
from curation.facts import Kind
from curation.jobs.running import Run
from curation.ledger.dossiers import Dossiers, imports_for
from curation.ledger.labels import STEP
from curation.ledger.placement import checked_name
from curation.ledger.statistics import total_withheld, withheld_by
from curation.models import (
    Appearance,
    Corpus,
    Decision,
    Import,
    Record,
    Release,
    ReleaseContent,
    SplitMember,
)
from curation.policy import POLICIES
from curation.policy.paper import PAPER_SOURCES
from curation.releases import splits
from curation.releases.export import export, zipped
from curation.releases.frozen import FORMAT_VERSION, Frozen, Table
from curation.releases.tables import Tables


def check_request(corpus: Corpus, version: str, policy: str) -> list[str]:
    """Refuses what cannot be frozen. Returns the notes that the release must carry."""
    checked_name(version, "release")
    if policy not in POLICIES:
        raise UserError(f"The policies are {' and '.join(POLICIES)}.")
    if corpus.releases.filter(version=version).exists():
        raise UserError(f"{corpus.name} already has a release {version}, and it never changes.")
    notes = ["This is the sample: every person in it is fictional."] * corpus.is_sample
    if policy == "paper":
        in_table = Record.objects.filter(
            imported__in=imports_for(corpus), speaker__corpus=corpus, source__name__in=PAPER_SOURCES
        )
        covered, total = in_table.values("speaker").distinct().count(), corpus.inventory["speakers"]
        needs = "The paper policy needs the full 2021 table, final_dataframe_extended.csv"
        if not covered:
            raise UserError(f"{needs}. Import or download it first.")
        if covered < total / 2:
            notes.append(
                f"{needs}; what is imported of it covers {covered:,} of {total:,} speakers."
            )
    return notes


def release_job(run: Run) -> dict[str, Any]:
    corpus = Corpus.objects.get(pk=run.params["corpus"])
    version = run.params["version"]
    # A job that was killed just after freezing finds its own release.
    release = corpus.releases.filter(version=version).first() if run.job.crashes else None
    release = release or freeze(corpus, version, run.params["policy"], run.part("Freezing", 0, 1))
    return {"url": release.get_absolute_url()}


def freeze(
    corpus: Corpus, version: str, policy: str, progress: Callable[[float], None] = lambda _: None
) -> Release:
    notes = check_request(corpus, version, policy)
    now = timezone.now()
    about = {
        "format_version": FORMAT_VERSION,
        "corpus": corpus.name,
        "version": version,
        "policy": policy,
        "frozen_at": now.isoformat(timespec="seconds"),
        "voxledger": installed_version("voxledger"),
        "notes": notes,
    }
    with snapshot():
        frozen = _read(corpus, policy, about)
    progress(0.7)
    files, manifest = export(frozen, ())
    stored, archive = frozen.to_bytes(), zipped(f"{corpus.name}-{version}", files)
    progress(0.95)
    try:
        with transaction.atomic():
            release = corpus.releases.create(
                version=version, policy=policy, created_at=now, manifest=manifest
            )
            ReleaseContent.objects.create(release=release, frozen=stored, archive=archive)
    except IntegrityError:
        raise UserError(f"Someone else has just frozen {corpus.name} {version}.") from None
    return release


def _read(corpus: Corpus, policy: str, about: dict[str, Any]) -> Frozen:
    """Applies the policy afresh, so that a release never holds a label that lags the evidence."""
    imports = list(imports_for(corpus).select_related("source"))
    dates = {each.pk: each.created_at.date().isoformat() for each in imports}
    tables = Tables(dates, Decision.standing().in_bulk())
    dossiers = Dossiers(corpus)
    # Sorted here, because databases differ in how they order text.
    speakers = sorted(corpus.speakers.filter(listed=True).values_list("code", "pk"))
    for start in range(0, len(speakers), STEP):
        codes = {pk: code for code, pk in speakers[start : start + STEP]}
        videos: defaultdict[int, dict[int, str]] = defaultdict(dict)
        appearances = Appearance.objects.filter(speaker__among=codes, listed=True)
        for speaker, video, key in appearances.values_list("speaker", "video", "video__key"):
            videos[speaker][video] = key
        for dossier in dossiers.load(codes):
            tables.add(dossier, POLICIES[policy](dossier), videos[dossier.speaker])

    person = splits.people((code for code, _ in speakers), tables.twins)
    for row in tables.speakers.rows:
        row.append(person[row[0]])
    members = SplitMember.objects.filter(imported__in=imports, speaker__corpus=corpus)
    sides = splits.disjoint(members.values_list("split", "speaker__code", "side"), person)
    return Frozen(
        about | _summary(tables, imports, dossiers),
        sorted(dates),
        tables.speakers,
        tables.ages,
        tables.evidence,
        Table(["split", "speaker_id", "side"], sides),
        tables.conflicts,
    )


def _summary(tables: Tables, imports: list[Import], dossiers: Dossiers) -> dict[str, Any]:
    speakers = tables.speakers.dicts()
    kinds = Counter(Kind(row[2]) for row in tables.conflicts.rows)
    cited = {row[4] for row in tables.evidence.rows}
    sources = sorted(
        (s for s in dossiers.sources.values() if s.name in cited), key=lambda s: s.name
    )
    return {
        "counts": {
            "speakers": len(speakers),
            "appearances": sum(row[1] is not None for row in tables.ages.rows),
            "genders": sum(row["gender"] is not None for row in speakers),
            "birth_years": sum(row["birth_year"] is not None for row in speakers),
            "ages": sum(row[2] is not None for row in tables.ages.rows),
        },
        "withheld": total_withheld(
            withheld_by(k, n, tables.ages_withheld[k]) for k, n in kinds.items()
        ),
        "sources": [
            {"name": s.name, "origins": list(s.origins), "licence": s.licence} for s in sources
        ],
        "imports": [
            {"name": each.name, "source": each.source.name, "sha256": each.sha256}
            for each in sorted(imports, key=lambda each: (each.name, each.sha256))
        ],
    }
