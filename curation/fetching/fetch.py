"""Asks one service about a whole corpus. The answers become one import, which replaces the last."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.db import transaction

from curation.db import update_statistics
from curation.errors import UserError
from curation.fetching import staging
from curation.fetching.access import Connection, connect
from curation.fetching.asking import Asker
from curation.fetching.storing import latest_fetch, store
from curation.jobs import queue
from curation.jobs.running import Run
from curation.ledger.labels import catch_up
from curation.models import Appearance, Corpus, Import, Job
from curation.sources import SERVICES
from curation.values.names import split_qualifier

LONGEST_NAME = 250
"""No label in Wikidata is longer, and a service may refuse the request."""
_BULK = 5000


class Standing(NamedTuple):
    """Where a corpus stands with a service: its last fetch, and one that is under way."""

    connection: Connection
    last: Import | None
    job: Job | None


def standings(corpus: Corpus) -> list[Standing]:
    return [
        Standing(connection, latest_fetch(corpus, connection.name), _under_way(corpus, connection))
        for connection in map(connect, SERVICES)
    ]


def fetch_job_for(corpus: Corpus, name: str, username: str = "") -> Job:
    """A new job, or the one that is already fetching this. `queue.announce` starts it."""
    if corpus.is_sample:
        raise UserError("The sample's people are fictional, so no service is asked about them.")
    connection = connect(name).ready()
    if job := _under_way(corpus, connection):
        return queue.wake(job)  # It may sleep on a key that has been replaced.
    title = f"Fetch {corpus.name} from {connection.service.title}"
    params = {"corpus": corpus.pk, "service": name}
    return queue.create("fetch", title, params, username, connection.job_lane)


def start_fetches(
    corpus: Corpus, names: Sequence[str] = (), username: str = ""
) -> tuple[list[Job], list[str]]:
    """Hands the named services, or all, to the workers. Also returns why any was left out."""
    jobs, reasons = [], []
    for name in names or SERVICES:
        try:
            jobs.append(queue.announce(fetch_job_for(corpus, name, username)))
        except UserError as error:
            reasons.append(str(error))
    return jobs, list(dict.fromkeys(reasons))


def _under_way(corpus: Corpus, connection: Connection) -> Job | None:
    return next((job for job in connection.jobs() if job.params["corpus"] == corpus.pk), None)


def subjects(corpus: Corpus, kind: str) -> set[str]:
    if kind == "names":
        names = corpus.speakers.filter(listed=True).values_list("name", flat=True)
        return {split_qualifier(name)[0] for name in names if 0 < len(name) <= LONGEST_NAME}
    listed = Appearance.objects.filter(speaker__corpus=corpus, listed=True)
    return {key for key in listed.values_list("video__key", flat=True) if "/" not in key}


def fetch_job(run: Run) -> dict[str, Any]:
    corpus = Corpus.objects.get(pk=run.params["corpus"])
    connection = connect(run.params["service"]).ready()
    service = connection.service
    run.progress(run.job.progress, f"Listing the {service.subject}", now=True)
    catch_up()  # Speakers' names are derived too.
    wanted = subjects(corpus, service.subject)
    if not wanted:
        return {"message": f"{corpus.name} has no {service.subject} to ask {service.title} about."}
    with transaction.atomic():
        fetch = staging.begin(corpus, connection)
        added = staging.add_asks(fetch, service.steps[0].name, wanted)
    if len(added) > _BULK:
        update_statistics()
    Asker(run, fetch, connection).ask_all()

    previous = latest_fetch(corpus, connection.name)
    unasked = fetch.asks.filter(done=False)
    gaps = sorted(unasked.values_list("subject", flat=True))
    if not gaps:
        result = store(run, fetch, service, previous)
        fetch.delete()
        return result
    # A candidate who is missing would leave a namesake as the only match, and a gap that the last
    # fetch did not have would pass for "no longer there".
    lacks_candidates = len(service.steps) > 1 and unasked.filter(step=service.steps[-1].name)
    no_worse = previous is None or set(gaps) <= set(previous.report.get("unanswered", ()))
    in_use = no_worse and not lacks_candidates and fetch.replies.exists()
    if in_use:
        store(run, fetch, service, previous, gaps)
    raise UserError(
        f"{service.title} kept failing on {len(gaps):,} of the names or ids, such as "
        f"“{gaps[0]}”. Its other answers are {'in use' if in_use else 'kept, but not yet in use'}. "
        "A retry asks about those alone."
    )
