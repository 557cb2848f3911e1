"""Asks one service about a whole corpus. The answers become one import, which replaces the last."""

import hashlib
from collections.abc import Iterable
from typing import Any

from django.db import transaction

from curation.db import update_statistics
from curation.entries import Field, Person, Statement, Video
from curation.errors import UserError
from curation.fetching import staging
from curation.fetching.access import Connection, connect
from curation.fetching.asking import Asker
from curation.fetching.changes import changes
from curation.fetching.expiry import TEXT_KEPT
from curation.jobs import queue
from curation.jobs.running import Run
from curation.ledger import imports
from curation.ledger.ingest import discard_abandoned
from curation.ledger.labels import catch_up
from curation.ledger.writer import Writer, source_for
from curation.models import Appearance, Claim, Corpus, Fetch, Import, Job
from curation.values.names import split_qualifier


def subjects(corpus: Corpus, kind: str) -> set[str]:
    if kind == "names":
        names = corpus.speakers.filter(listed=True).exclude(name="").values_list("name", flat=True)
        return {split_qualifier(name)[0] for name in names}
    listed = Appearance.objects.filter(speaker__corpus=corpus, listed=True)
    return {key for key in listed.values_list("video__key", flat=True) if "/" not in key}


def fetch_job_for(corpus: Corpus, name: str, username: str = "") -> Job:
    """A new job, or the one that is already fetching this."""
    if corpus.is_sample:
        raise UserError("The sample's people are fictional, so no service is asked about them.")
    connection = connect(name).ready()
    params = {"corpus": corpus.pk, "service": name}
    lane = f"fetch {name}"
    unfinished = Job.objects.filter(lane=lane, state__in=Job.UNFINISHED, cancel_requested=False)
    same = next((job for job in unfinished if job.params == params), None)
    title = f"Fetch {corpus.name} from {connection.service.title}"
    return same or queue.create("fetch", title, params, username, lane)


def fetch_job(run: Run) -> dict[str, Any]:
    corpus = Corpus.objects.get(pk=run.params["corpus"])
    connection = connect(run.params["service"]).ready()
    service = connection.service
    catch_up()  # Speakers' names are derived too.
    wanted = subjects(corpus, service.subject)
    if not wanted:
        return {"message": f"{corpus.name} has no {service.subject} to ask {service.title} about."}
    with transaction.atomic():
        fetch = Fetch.objects.get_or_create(corpus=corpus, service=connection.name)[0]
        staging.add_asks(fetch, service.steps[0].name, wanted)
    asker = Asker(run, fetch, connection)
    asker.ask_all()
    run.log(f"{asker.requests:,} requests were answered.")
    run.job.rate, run.job.expected_at = "", None

    active = corpus.imports.filter(
        kind=imports.FETCH, source__name=connection.name, state=Import.State.ACTIVE
    )
    previous = active.first()
    unasked = list(fetch.asks.filter(done=False).values_list("subject", flat=True))
    # A fetch with gaps is better than none, but must not take the place of a whole one.
    if not unasked or (previous is None and fetch.replies.exists()):
        result = _store(run, fetch, connection, previous)
    if unasked:
        raise UserError(
            f"{service.title} kept failing on {len(unasked):,} names or ids, such as "
            f"{unasked[0]!r}. Retry to ask about those alone."
        )
    fetch.delete()
    return result


def digest(entries: Iterable[Person | Video]) -> str:
    """The same whatever the order and the batches in which the entries came."""
    each = sorted({hashlib.sha256(staging.to_json(entry)).digest() for entry in entries})
    return hashlib.sha256(b"".join(each)).hexdigest()


def _store(
    run: Run, fetch: Fetch, connection: Connection, previous: Import | None
) -> dict[str, Any]:
    service = connection.service
    progress = run.part("Storing the answers", 0.85, 0.1)
    sha256 = digest(entry for page in staging.saved_entries(fetch) for entry in page)
    expires = fetch.started_at + TEXT_KEPT if service.subject == "videos" else None
    if previous and previous.sha256 == sha256 and bool(previous.text_expires_at) == bool(expires):
        Import.objects.filter(pk=previous.pk).update(text_expires_at=expires)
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
        writer = Writer(imported, all_youtube=True)
        for page in staging.saved_entries(fetch):
            writer.write(_with_earlier_dates(page, previous))
            progress(0.5)
        imported.report = writer.report.as_json()
        update_statistics()
        if previous:
            imported.report["changes"] = changes(previous, imported)
        imports.show(imported)
    except BaseException:
        discard_abandoned(run)
        raise
    catch_up(run.part("Matching and labelling", 0.95, 0.05, cancellable=False))
    return {"message": _summary(service.title, imported.report), "url": imported.get_absolute_url()}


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
        summary += (
            f" Values since the last fetch: {listed(report['changes']['counts'], 'the same')}."
        )
    return summary
