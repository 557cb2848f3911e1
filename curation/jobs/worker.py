"""A Celery worker, with a sweep that makes up for lost rings and dead processes."""

import logging
import os
import threading
import time

from celery.signals import worker_shutting_down
from django.db import connection
from kombu.transport.sqlalchemy import Transport

from curation.fetching.expiry import drop_expired
from curation.jobs import queue, running
from curation.ledger.labels import catch_up
from curation.models import Job
from voxledger.celery import app

logger = logging.getLogger(__name__)

POLL_SECONDS = 0.2
SWEEP_SECONDS = 2
LONGEST_BETWEEN_RINGS = 60


def work(slots: int, parent: int | None) -> None:
    """Runs until stopped or, if it was started by a server, until that is gone."""
    Transport.polling_interval = POLL_SECONDS  # As an option, SQLAlchemy would get and refuse it.
    os.environ["CELERY_SKIP_CHECKS"] = "1"  # They import every page, which takes seconds.
    threading.Thread(target=_sweep, args=[parent], daemon=True).start()
    worker_shutting_down.connect(lambda **_: running.stopping.set(), weak=False)
    # Threads, because jobs mostly wait for services and may start processes of their own.
    app.worker_main(
        ["--quiet", "worker", "--pool=threads", f"--concurrency={slots}", "--loglevel=ERROR",
         "--without-gossip", "--without-mingle", "--without-heartbeat"]
    )  # fmt: skip


def _sweep(parent: int | None) -> None:
    rings: dict[int, tuple[float, float]] = {}
    while not running.stopping.is_set():
        if parent and not queue.is_alive(parent):
            os._exit(1)
        try:
            queue.recover()
            rings = {pk: _ring_again(pk, *rings.get(pk, (0, 1))) for pk in queue.due()}
            if not Job.objects.filter(state=Job.State.RUNNING).exists():
                catch_up()
            drop_expired()
        except Exception:
            logger.exception("The sweep failed, and will be tried again")
            connection.close()
        time.sleep(SWEEP_SECONDS)


def _ring_again(pk: int, at: float, pause: float) -> tuple[float, float]:
    """Ever more seldom, since a job that waits long most likely waits for a free slot."""
    if time.monotonic() < at:
        return at, pause
    queue.ring(pk)
    return time.monotonic() + pause, min(2 * pause, LONGEST_BETWEEN_RINGS)
