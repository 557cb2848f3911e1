"""One lifecycle for every job: claim it, beat while it runs, record how it ended."""

import json
import logging
import os
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from typing import Any

from django.db import DatabaseError, IntegrityError, InterfaceError, connection, transaction
from django.db.models import F, QuerySet, TextField, Value
from django.db.models.functions import Concat, Right
from django.utils import timezone
from django.utils.module_loading import import_string

from curation.errors import UserError
from curation.jobs.queue import MOST_CRASHES, SILENCE, owner_of, requeue, resume, ring
from curation.models import Job
from curation.outages import AWAY, BUSY, outage

logger = logging.getLogger(__name__)

HANDLERS = {
    "ingest": "curation.ledger.ingest.ingest_job",
    "upload": "curation.ledger.uploads.upload_job",
    "folder": "curation.ledger.folders.folder_job",
    "download": "curation.ledger.download.download_job",
    "withdraw": "curation.ledger.ingest.withdraw_job",
    "rebuild": "curation.ledger.labels.rebuild_job",
    "sample": "curation.sample.load.load_job",
    "remove_sample": "curation.sample.load.remove_job",
    "fetch": "curation.fetching.fetch.fetch_job",
    "check": "curation.fetching.lookup.check_job",
    "lookup": "curation.fetching.lookup.lookup_job",
    "release": "curation.releases.freeze.release_job",
    "comparison": "curation.releases.comparisons.comparison_job",
}
"""By path, so that a process imports only the work that it does."""

HEARTBEAT_SECONDS = 5
LONGEST_LOG = 50_000
_SAVE_EVERY = 0.3
QUICK_OFFERS = 3
"""Of a declined job. A lone worker would otherwise hand it to itself without a pause."""

stopping = threading.Event()
"""Set when the process is asked to end. Its jobs return to the queue at their next step."""


class Cancelled(Exception):  # noqa: N818
    """The user stopped the job."""


class Postponed(Exception):  # noqa: N818
    """The job returns to the queue, and goes on from its last step at `until`."""

    def __init__(self, until: datetime, reason: str) -> None:
        super().__init__(reason)
        self.until = until


class Declined(Postponed):
    """The job is better done by another worker, if there is one."""

    def __init__(self, reason: str) -> None:
        super().__init__(timezone.now(), reason)


class Run:
    """What a job's handler has of its job. `watch` sees each change, to draw a progress bar."""

    def __init__(self, job: Job, watch: Callable[[Job], None] = lambda _: None) -> None:
        self.job = job
        self.params: dict[str, Any] = job.params
        self._watch = watch
        self._saved = 0.0

    @property
    def row(self) -> QuerySet[Job]:
        """Empty once the job has been given to another process."""
        return Job.objects.filter(pk=self.job.pk, attempt=self.job.attempt, state=Job.State.RUNNING)

    def progress(
        self, done: float, stage: str = "", *, now: bool = False, cancellable: bool = True
    ) -> None:
        """Reports between two steps, which is also where a job stops when it has to."""
        job = self.job
        job.progress, job.stage = done, stage or job.stage
        self._watch(job)
        if stopping.is_set():
            raise Postponed(timezone.now(), "The worker was stopped.")
        if not now and time.monotonic() - self._saved < _SAVE_EVERY:
            return
        self._saved = time.monotonic()
        row = self.row.filter(cancel_requested=False) if cancellable else self.row
        shown = {name: getattr(job, name) for name in ("progress", "stage", "rate", "expected_at")}
        if not row.update(heartbeat_at=timezone.now(), **shown):
            raise Cancelled

    def part(
        self, stage: str, start: float, share: float, *, cancellable: bool = True
    ) -> Callable[[float], None]:
        """Begins a stage, and returns the function that reports from 0 to 1 within it."""
        self.progress(start, stage, now=True, cancellable=cancellable)
        return lambda done: self.progress(start + share * done, cancellable=cancellable)

    def log(self, line: str) -> None:
        stamped = Value(f"{timezone.now():%H:%M:%S} {_storable(line)}\n")
        self.row.update(log=Right(Concat("log", stamped, output_field=TextField()), LONGEST_LOG))


def claim(pk: int) -> Job | None:
    """Takes a job that is due. Of several workers that try, exactly one changes the row."""
    now = timezone.now()
    due = Job.objects.filter(pk=pk, state=Job.State.QUEUED, run_after__lte=now)
    with suppress(IntegrityError), transaction.atomic():  # Its lane may be busy.
        if due.update(
            state=Job.State.RUNNING,
            owner=owner_of(os.getpid()),
            attempt=F("attempt") + 1,
            heartbeat_at=now,
        ):
            return Job.objects.get(pk=pk)
    return None


def execute(run: Run) -> None:
    """Runs a claimed job to its end, which is then in the job table."""
    try:
        _execute(run)
    except (DatabaseError, InterfaceError) as error:
        if not (reason := outage(error)):
            raise
        _ride_out(run, reason)
    with suppress(Job.DoesNotExist):  # A job deletes the helpers that it no longer needs.
        run.job.refresh_from_db()


def _ride_out(run: Run, reason: str) -> None:
    """A job resumes once the database is back. If even this gives up, `recover` finds the job."""
    logger.warning("Job %s stopped: %s", run.job.pk, reason)
    deadline = time.monotonic() + SILENCE.total_seconds()
    while True:
        connection.close()
        try:
            if reason in (AWAY, BUSY):
                return resume(run.job, f"{reason} That stopped it {MOST_CRASHES} times.")
            return _finish(run, Job.State.FAILED, error=reason)
        except (DatabaseError, InterfaceError) as error:
            if outage(error) != AWAY or time.monotonic() > deadline or stopping.wait(1):
                raise


def _execute(run: Run) -> None:
    try:
        with _beating(run):
            result = import_string(HANDLERS[run.job.kind])(run)
        json.dumps(result, allow_nan=False)  # Saving it must not fail, or the job would never end.
    except Postponed as pause:
        run.log(str(pause))
        requeue(run.row, run_after=pause.until, stage=str(pause))
        if isinstance(pause, Declined) and run.job.attempt <= QUICK_OFFERS:
            ring(run.job.pk)
    except Cancelled:
        _finish(run, Job.State.CANCELLED)
    except KeyboardInterrupt:
        _finish(run, Job.State.CANCELLED)
        raise
    except (UserError, OSError) as error:
        _finish(run, Job.State.FAILED, error=outage(error) or _storable(str(error)))
    except Exception as error:
        if outage(error):
            raise
        logger.exception("Job %s crashed", run.job.pk)
        _finish(
            run, Job.State.FAILED, error=_storable(f"Unexpected {type(error).__name__}: {error}")
        )
    else:
        _finish(run, Job.State.DONE, result=result, progress=1)


def _storable(text: str) -> str:
    """A message may quote a file's name or content, and no database holds every such string."""
    return text.replace("\0", "").encode(errors="replace").decode()


def _finish(run: Run, state: Job.State, **fields: Any) -> None:
    run.row.update(state=state, stage="", rate="", finished_at=timezone.now(), **fields)


@contextmanager
def _beating(run: Run) -> Iterator[None]:
    """Shows other machines that the job's process lives, however long one step takes."""
    ended = threading.Event()

    def beat() -> None:
        while not ended.wait(HEARTBEAT_SECONDS):
            with suppress(DatabaseError):
                run.row.update(heartbeat_at=timezone.now())
            connection.close()

    threading.Thread(target=beat, daemon=True).start()
    try:
        yield
    finally:
        ended.set()
