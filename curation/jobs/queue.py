"""Putting jobs in the queue, and back into it."""

import logging
import socket
from datetime import timedelta
from typing import Any

import psutil
from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from curation.errors import UserError
from curation.models import Job

logger = logging.getLogger(__name__)

SILENCE = timedelta(seconds=90)
"""Without a heartbeat for this long, a job's process is taken to be dead."""
MOST_CRASHES = 3


def create(
    kind: str, title: str, params: dict[str, Any], username: str = "", lane: str = ""
) -> Job:
    return Job.objects.create(kind=kind, title=title, params=params, username=username, lane=lane)


def start(kind: str, title: str, params: dict[str, Any], username: str = "", lane: str = "") -> Job:
    return announce(create(kind, title, params, username, lane))


def announce(job: Job) -> Job:
    """Tells the workers of a job, once they can see it."""
    transaction.on_commit(lambda: ring(job.pk))
    return job


def ring(pk: int) -> None:
    # Imported here, since commands that run their own job need no Celery.
    from curation.jobs.tasks import run_job

    try:
        run_job.delay(pk)
    except Exception as error:  # Each broker has errors of its own, and none may lose the job.
        kind = type(error).__name__
        logger.warning("The broker is out of reach (%s). Job %s waits in the job table.", kind, pk)


def cancel(job: Job) -> None:
    """A running job stops at its next step."""
    row = Job.objects.filter(pk=job.pk)
    row.filter(state=Job.State.QUEUED).update(state=Job.State.CANCELLED, finished_at=timezone.now())
    row.filter(state=Job.State.RUNNING).update(cancel_requested=True)


def wake(job: Job) -> Job:
    """Lets a sleeping job look whether it can go on. The workers' sweep starts it."""
    Job.objects.filter(pk=job.pk, state=Job.State.QUEUED).update(run_after=timezone.now())
    job.refresh_from_db()
    return job


def retry(job: Job) -> None:
    ended = Job.objects.filter(pk=job.pk, state__in=[Job.State.FAILED, Job.State.CANCELLED])
    if not ended.update(
        state=Job.State.QUEUED,
        cancel_requested=False,
        crashes=0,
        error="",
        stage="",
        finished_at=None,
        run_after=timezone.now(),
    ):
        raise UserError("Only a job that failed or was cancelled can be retried.")
    announce(job)


def recover() -> None:
    """Returns the jobs of dead processes to the queue. Brokers do not redeliver them."""
    for job in Job.objects.filter(state=Job.State.RUNNING):
        if _dead(job):
            resume(job, f"Its process died {MOST_CRASHES} times, perhaps for lack of memory.")


def owner_of(pid: int) -> str:
    return f"{socket.gethostname()}:{pid}"


def take_back(pid: int) -> None:
    """Queues the jobs of a process that was ended on purpose, which is no crash of theirs."""
    requeue(Job.objects.filter(state=Job.State.RUNNING, owner=owner_of(pid)), stage="Resuming")


def resume(job: Job, error: str) -> None:
    """Queues a job that was cut off or, once that has happened too often, fails it."""
    row = Job.objects.filter(pk=job.pk, state=Job.State.RUNNING, attempt=job.attempt)
    if job.crashes + 1 < MOST_CRASHES:
        requeue(row, crashes=F("crashes") + 1, stage="Resuming")
    else:
        row.update(state=Job.State.FAILED, error=error, finished_at=timezone.now())


def requeue(row: QuerySet[Job], **fields: Any) -> None:
    """Puts a running job back, unless it was cancelled meanwhile."""
    row.filter(cancel_requested=False).update(
        state=Job.State.QUEUED, rate="", expected_at=None, **fields
    )
    row.filter(cancel_requested=True).update(state=Job.State.CANCELLED, finished_at=timezone.now())


def _dead(job: Job) -> bool:
    host, _, pid = job.owner.rpartition(":")
    if host == socket.gethostname() and not is_alive(int(pid)):
        return True
    return job.heartbeat_at is None or timezone.now() - job.heartbeat_at > SILENCE


def is_alive(pid: int) -> bool:
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def due() -> list[int]:
    """The queued jobs that could start now, oldest first."""
    busy = Job.objects.filter(state=Job.State.RUNNING).exclude(lane="").values("lane")
    waiting = Job.objects.filter(state=Job.State.QUEUED, run_after__lte=timezone.now())
    return list(waiting.exclude(lane__in=busy).order_by("pk").values_list("pk", flat=True))
