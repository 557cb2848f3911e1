"""Imports files and folders."""

import hashlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db.models import Q

from curation import importers
from curation.db import update_statistics, writing
from curation.entries import CorpusSpec, Entry, SourceSpec
from curation.errors import UserError
from curation.importers import Options, Reading
from curation.importers.fence import ANYWHERE, Fence
from curation.jobs import queue
from curation.jobs.running import Run
from curation.ledger import imports, placement
from curation.ledger.labels import catch_up
from curation.ledger.writer import Writer, source_for
from curation.models import Corpus, Import, Job, Utterance

STEP = 10_000
"""Entries in one transaction, which a decision may have to wait for."""


def data_folders() -> Fence:
    return Fence(tuple(settings.DATA_FOLDERS), private=settings.HOME)


def may_open(utterance: Utterance) -> bool:
    """A link can be made or changed after its import, so this is asked each time."""
    return not utterance.imported.report.get("fenced") or data_folders().admits(utterance.path)


@dataclass(frozen=True)
class Request:
    """One file or audio folder, and what the user said about it.

    A `fenced` one reads and registers nothing outside the configured data folders.
    """

    path: str
    corpus: str = ""
    source: str = ""
    mapping: Mapping[str, str] = field(default_factory=dict)
    dates: str = ""
    replace: bool = False
    fenced: bool = False

    @property
    def fence(self) -> Fence:
        return data_folders() if self.fenced else ANYWHERE

    def open(self) -> Reading:
        path = Path(self.path)
        self.fence.check(path)
        if path.is_dir():
            return importers.open_audio(path, self.fence)[0]
        return importers.open_file(path, Options(self.mapping, self.dates))

    def digest(self) -> str:
        path = Path(self.path)
        if path.is_dir():
            return importers.open_audio(path, self.fence)[1]
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()

    def place(self, reading: Reading) -> tuple[CorpusSpec | None, SourceSpec]:
        def again() -> Iterator[Entry]:
            yield from self.open().entries

        path = Path(self.path)
        corpus = placement.corpus_of(reading, path, self.corpus, again())
        return corpus, placement.source_of(reading, path, self.source, corpus)


def ingest_job(run: Run) -> dict[str, Any]:
    return ingest(run, [Request(**request) for request in run.params["files"]])


def ingest(run: Run, requests: Sequence[Request]) -> dict[str, Any]:
    """Imports all of the files or, if one fails, none."""
    discard_abandoned(run)
    try:
        # A file of the wrong shape is found before any time is spent on the others.
        readings = [request.open() for request in requests]
        drafts: dict[tuple[str, int | None], Import] = {}
        outcomes = []
        for number, (request, reading) in enumerate(zip(requests, readings, strict=True)):
            name = Path(request.path).name
            progress = run.part(
                f"Reading {name}", 0.8 * number / len(requests), 0.8 / len(requests)
            )
            outcomes.append((request, name, *_stage(run, request, reading, drafts, progress)))
        run.progress(0.8, "Adding to the corpus", now=True)
        update_statistics()
        with writing():
            keeping = [imported.pk for _, _, imported, _ in outcomes]
            for request, _, imported, status in outcomes:
                if status != "unchanged":
                    imports.activate(
                        imported, _replaced(imported, keeping) if request.replace else ()
                    )
    except BaseException:
        discard_abandoned(run)
        raise
    catch_up(run.part("Matching and labelling", 0.85, 0.15, cancellable=False))
    update_statistics()
    return {
        "imports": [
            {"id": imported.pk, "file": name, "status": status}
            for _, name, imported, status in outcomes
        ]
    }


def discard_abandoned(run: Run) -> None:
    """Deletes the half-written imports of this job, and of jobs that no longer run.

    A job that was taken for dead may have been given to another process, whose drafts stay.
    """
    queue.recover()
    hidden = Import.objects.filter(state=Import.State.WRITING)
    with writing():
        imports.discard(hidden.filter(Q(job__in=run.row) | ~Q(job__state=Job.State.RUNNING)))


def _stage(
    run: Run,
    request: Request,
    reading: Reading,
    drafts: dict[tuple[str, int | None], Import],
    progress: Callable[[float], None],
) -> tuple[Import, str]:
    """Writes the file as a hidden import, unless the same content is there already."""
    name = Path(request.path).name
    spec, source = request.place(reading)
    digest = request.digest()
    options = {"mapping": dict(request.mapping), "dates": request.dates}
    with writing():
        corpus = corpus_for(spec) if spec else None
        if draft := drafts.get((digest, corpus.pk if corpus else None)):
            return draft, "unchanged"
        same = Import.objects.filter(sha256=digest, corpus=corpus).order_by("-pk")
        if active := same.filter(state=Import.State.ACTIVE).first():
            told = any(options.values()) and options != active.options
            renamed = request.source and source.name != active.source.name
            if not (told or renamed):
                return active, "unchanged"
            if not request.replace:
                raise UserError(
                    f"{name} is already imported with other settings. "
                    "Withdraw that import first, or replace it (--replace)."
                )
        withdrawn = same.filter(state=Import.State.WITHDRAWN, source__name=source.name)
        if earlier := next((each for each in withdrawn if each.options == options), None):
            return earlier, "restored"
        imported = drafts[digest, corpus.pk if corpus else None] = Import.objects.create(
            name=name,
            kind=reading.kind,
            sha256=digest,
            corpus=corpus,
            source=source_for(source),
            job=run.job,
            options=options,
        )
    writer = Writer(imported, bool(spec and spec.all_youtube))
    while batch := list(islice(reading.entries, STEP)):
        writer.write(batch)
        progress(reading.progress())
    imported.report = writer.report.as_json() | ({"fenced": True} if request.fenced else {})
    return imported, "imported"


def corpus_for(spec: CorpusSpec) -> Corpus:
    corpus = Corpus.objects.get_or_create(name=spec.name)[0]
    if spec.years and corpus.years is None:
        set_years(corpus, spec.years)
    return corpus


def set_years(corpus: Corpus, years: tuple[int, int] | None) -> None:
    """The labels follow with `catch_up`."""
    if years and not 1877 <= years[0] <= years[1] <= 2200:
        raise UserError("Give the corpus's years in order and in full, such as 2005 and 2018.")
    with writing():
        corpus.first_year, corpus.last_year = years or (None, None)
        corpus.save(update_fields=["first_year", "last_year"])
        corpus.speakers.update(stale=True)


def _replaced(imported: Import, keeping: Sequence[int]) -> list[Import]:
    """The active imports that have the same file name or the same content."""
    rivals = Import.objects.filter(corpus=imported.corpus_id, state=Import.State.ACTIVE)
    same = rivals.filter(name=imported.name) | rivals.filter(sha256=imported.sha256)
    return list(same.exclude(pk__in=keeping))


def withdraw_job(run: Run) -> dict[str, Any]:
    imported = Import.objects.get(pk=run.params["import_id"])
    (imports.show if run.params["restore"] else imports.withdraw)(imported)
    catch_up(run.part("Matching and labelling", 0.1, 0.9, cancellable=False))
    return {"url": imported.get_absolute_url()}
