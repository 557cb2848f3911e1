"""Turns a fetch's saved replies into an import."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from django.utils import timezone

from curation.db import update_statistics
from curation.entries import Field, Person, Statement, Video
from curation.fetching import staging
from curation.fetching.changes import changes
from curation.fetching.expiry import TEXT_KEPT
from curation.jobs.running import Run
from curation.ledger import imports
from curation.ledger.ingest import discard_abandoned
from curation.ledger.labels import catch_up
from curation.ledger.writer import Writer, source_for
from curation.models import Claim, Corpus, Fetch, Import, VideoText
from curation.sources import Service


def latest_fetch(corpus: Corpus, name: str) -> Import | None:
    showing = corpus.imports.filter(kind=imports.FETCH, state=Import.State.ACTIVE)
    return showing.filter(source__name=name).first()


def store(
    run: Run, fetch: Fetch, service: Service, previous: Import | None, gaps: Sequence[str] = ()
) -> dict[str, Any]:
    """`gaps` are the subjects that got no answer."""
    progress = run.part("Storing the answers", 0.85, 0.1)
    sha256 = staging.digest(entry for page in staging.saved_entries(fetch) for entry in page)
    expires = fetch.started_at + TEXT_KEPT if service.subject == "videos" else None
    if previous and previous.sha256 == sha256 and _renew(previous, expires, gaps):
        message = f"{service.title} says the same as before. Nothing changed."
        return {"message": message, "url": previous.get_absolute_url()}

    discard_abandoned(run)
    try:
        imported = Import.objects.create(
            name=service.title,
            kind=imports.FETCH,
            sha256=sha256,
            corpus=fetch.corpus,
            source=source_for(service.source),
            job=run.job,
            text_expires_at=expires,
        )
        writer, pages = Writer(imported, all_youtube=True), fetch.replies.count() / staging.PAGE
        for number, page in enumerate(staging.saved_entries(fetch)):
            progress(number / pages)
            writer.write(_with_earlier_dates(page, previous))
        # The writer counts the mark of an unavailable video as a title.
        gone = VideoText.objects.filter(imported=imported, available=False).count()
        writer.report.counts.update({"titles": -gone, "unavailable": gone})
        imported.report = writer.report.as_json() | {"unanswered": gaps}
        update_statistics()
        if previous:
            imported.report["changes"] = changes(previous, imported)
        run.progress(0.95, now=True)  # The last chance to cancel.
        imports.show(imported)
    except BaseException:
        discard_abandoned(run)
        raise
    catch_up(run.part("Matching and labelling", 0.95, 0.05, cancellable=False))
    return {"message": _summary(service.title, imported.report), "url": imported.get_absolute_url()}


def _renew(previous: Import, expires: datetime | None, gaps: Sequence[str]) -> bool:
    """The same answers again start the text's 30 days anew, unless it is gone or going."""
    row = Import.objects.filter(pk=previous.pk)
    if expires:
        row = row.filter(text_expires_at__gt=timezone.now())
    return bool(row.update(text_expires_at=expires, report=previous.report | {"unanswered": gaps}))


def _with_earlier_dates(
    page: list[Person | Video], previous: Import | None
) -> list[Person | Video]:
    """A video that has gone from YouTube was still uploaded when it was."""
    gone = {each.video: each for each in page if isinstance(each, Video) and not each.available}
    if gone and previous:
        earlier = Claim.objects.filter(video__key__among=gone)
        for imported, key, field, *rest in earlier.values_list(
            "imported", "video__key", "field", "raw", "value", "precision", "basis"
        ):
            if imported == previous.pk:
                gone[key].statements.append(Statement._make((Field(field), *rest)))
    return page


def _summary(title: str, report: dict[str, Any]) -> str:
    def listed(counts: dict[str, int], nothing: str) -> str:
        return ", ".join(f"{count:,} {noun}" for noun, count in counts.items()) or nothing

    summary = f"{title} gave {listed(report['read'], 'nothing')}."
    if "changes" in report:
        changed = listed(report["changes"]["counts"], "the same")
        summary += f" Values since the last fetch: {changed}."
    return summary
