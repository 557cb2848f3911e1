"""Freezes a corpus's labels under a version."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import asdict
from importlib.metadata import version as installed_version
from typing import Any

from django.db import IntegrityError, transaction
from django.utils import timezone

from curation.db import erase, insert, snapshot, writing
from curation.errors import UserError
from curation.jobs.running import Run
from curation.ledger.dossiers import imports_for
from curation.ledger.placement import checked_name
from curation.models import Corpus, DrawnSide, Record, Release, ReleaseContent, ReleaseFile
from curation.policy import POLICIES
from curation.policy.paper import PAPER_SOURCES
from curation.releases import export, formats, splits
from curation.releases.frozen import DRAWN, FORMAT_VERSION, Frozen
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
    return {"url": release.get_absolute_url(), "onward": True}


def freeze(
    corpus: Corpus,
    version: str,
    policy: str,
    progress: Callable[[float], None] = lambda _: None,
    options: Options = DEFAULTS,
) -> Release:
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
    _add_drawn_split(corpus, frozen, options)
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


def _add_drawn_split(corpus: Corpus, frozen: Frozen, options: Options) -> None:
    """The sides are read and kept under one lock, so that two releases at once agree on them."""
    person = dict(frozen.speakers.pick("speaker_id", "person_id"))
    strata = splits.strata(frozen)
    # Files named like the drawn split carry it over from another workspace.
    given = {code: side for split, code, side in frozen.splits.rows if split == DRAWN}
    with writing():
        kept = DrawnSide.objects.filter(speaker__corpus=corpus)
        earlier = dict(kept.values_list("speaker__code", "side"))
        sides = splits.draw(strata, person, given | earlier, options.seed, options.test_share)
        pks = dict(corpus.speakers.values_list("code", "pk"))
        new = {pks[code]: side for code, side in sides.items() if side != earlier.get(code)}
        erase(kept.filter(speaker__among=new))
        insert(DrawnSide, "speaker side", list(new.items()))
    frozen.drawn.rows = sorted(sides.items())
    frozen.about["counts"]["newly_dealt"] = dealt = len(
        sides.keys() - earlier.keys() - given.keys()
    )
    told = (options.seed, options.test_share) != (DEFAULTS.seed, DEFAULTS.test_share)
    if told and dealt < len(sides):
        frozen.about["notes"].append(
            f"The seed and test share dealt {dealt:,} of {len(sides):,} speakers. "
            "The others keep their side from earlier releases."
        )
