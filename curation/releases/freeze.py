"""Freezes a corpus's labels under a version."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import asdict
from importlib.metadata import version as installed_version
from typing import Any

from django.db import IntegrityError, transaction
from django.utils import timezone

from curation.db import snapshot
from curation.errors import UserError
from curation.jobs.running import Run
from curation.ledger.dossiers import imports_for
from curation.ledger.placement import checked_name
from curation.models import Corpus, Record, Release, ReleaseContent, ReleaseFile
from curation.policy import POLICIES
from curation.policy.paper import PAPER_SOURCES
from curation.releases import export, formats
from curation.releases.comparisons import start_comparing
from curation.releases.drawn import add_drawn_split
from curation.releases.frozen import FORMAT_VERSION
from curation.releases.options import DEFAULTS, PRIVATE, Options
from curation.releases.reading import read


def job_for(
    corpus: Corpus, version: str, policy: str, options: Options, wanted: Iterable[str] = ()
) -> tuple[str, str, dict[str, Any]]:
    """The kind, title and parameters of the job that freezes this, if it can be frozen."""
    check_request(corpus, version, policy)
    formats.chosen(wanted, holdings(corpus))
    params = {"corpus": corpus.pk, "version": version, "policy": policy, "options": asdict(options)}
    return "release", f"Release {corpus.name} {version}", params


def check_request(corpus: Corpus, version: str, policy: str) -> list[str]:
    """Refuses what cannot be frozen. Returns the notes that the release must carry."""
    checked_name(version, "release")
    if policy not in POLICIES:
        raise UserError(f"The policies are {' and '.join(POLICIES)}.")
    if corpus.releases.filter(version=version).exists():
        raise UserError(f"{corpus.name} already has a release {version}, and it never changes.")
    if not corpus.inventory.get("speakers"):
        raise UserError(f"{corpus.name} has no speakers to release.")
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


def check_frozen_as(release: Release, asked: Mapping[str, Any]) -> None:
    """Refuses to pass a release off as having a policy or options that it was not frozen with."""
    frozen_with = {"policy": release.policy, **release.manifest["options"]}
    for name, value in asked.items():
        if value != frozen_with[name]:
            raise UserError(
                f"Release {release.version} was frozen with {name.replace('_', ' ')} "
                f"{frozen_with[name]!r}, and it never changes. Choose a new version."
            )


def holdings(corpus: Corpus) -> list[str]:
    """Which of the things that some formats need the corpus has."""
    has = {
        formats.UTTERANCES: corpus.inventory.get("utterances"),
        formats.VOXCELEB: corpus.speakers.filter(
            listed=True, subset__regex="^VoxCeleb[12] "
        ).exists(),
    }
    return [name for name, present in has.items() if present]


def release_job(run: Run) -> dict[str, Any]:
    corpus = Corpus.objects.get(pk=run.params["corpus"])
    version, policy = run.params["version"], run.params["policy"]
    options = Options(**run.params.get("options", {}))
    # A job that was killed just after freezing finds its own release.
    release = corpus.releases.filter(version=version).first() if run.job.crashes else None
    release = release or freeze(corpus, version, policy, run.part("Freezing", 0, 1), options)
    if run.job.username:  # A command may have no worker beside it.
        start_comparing(release, run.job.username)
    return {"url": release.get_absolute_url(), "onward": True}


def freeze(
    corpus: Corpus,
    version: str,
    policy: str,
    progress: Callable[[float], None] = lambda _: None,
    options: Options = DEFAULTS,
    *,
    provisional: bool = False,
) -> Release:
    """A `provisional` release is an experiment's: the sides that it deals bind no later seed."""
    corpus.refresh_from_db()
    notes = check_request(corpus, version, policy)
    notes += [f"It holds {what}." for name, what in PRIVATE.items() if getattr(options, name)]
    now = timezone.now()
    about = {
        "format_version": FORMAT_VERSION,
        "corpus": corpus.name,
        "version": version,
        "policy": policy,
        "options": asdict(options),
        "frozen_at": now.isoformat(timespec="seconds"),
        "voxledger": installed_version("voxledger"),
        "notes": notes,
    }
    with snapshot():
        frozen = read(corpus, about | {"has": holdings(corpus)}, options)
    progress(0.7)
    add_drawn_split(corpus, frozen, options, provisional)
    files = export.first_files(frozen)
    stored, rows = frozen.to_bytes(), export.packed(formats.ALWAYS, files)
    try:
        with transaction.atomic():
            release = corpus.releases.create(
                version=version, policy=policy, created_at=now, manifest=export.manifest_in(files)
            )
            ReleaseContent.objects.create(release=release, frozen=stored)
            ReleaseFile.objects.bulk_create(ReleaseFile(release=release, **row) for row in rows)
    except IntegrityError:
        raise UserError(f"Someone else has just frozen {corpus.name} {version}.") from None
    return release
