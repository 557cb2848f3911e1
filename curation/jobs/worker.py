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
from curation.jobs.tasks import run_job
from curation.ledger.labels import catch_up
from curation.models import Job

logger = logging.getLogger(__name__)

POLL_SECONDS = 0.2
SWEEP_SECONDS = 2
RING_AGAIN_SECONDS = 20


def work(slots: int, parent: int | None) -> None:
    """Runs until stopped or, if it was started by a server, until that is gone."""
    Transport.polling_interval = POLL_SECONDS
    threading.Thread(target=_sweep, args=[parent], daemon=True).start()
    worker_shutting_down.connect(lambda **_: running.stopping.set(), weak=False)
    # Threads, because jobs mostly wait for services and may start processes of their own.
    run_job.app.worker_main(
        ["--quiet", "worker", "--pool=threads", f"--concurrency={slots}", "--loglevel=ERROR",
         "--without-gossip", "--without-mingle", "--without-heartbeat"]
    )  # fmt: skip


def _sweep(parent: int | None) -> None:
    rung: dict[int, float] = {}
    while not running.stopping.is_set():
        if parent and not queue.is_alive(parent):
            os._exit(1)
        try:
            queue.recover()
            now = time.monotonic()
            rung = {pk: rung.get(pk, now - RING_AGAIN_SECONDS) for pk in queue.due()}
            for pk in [pk for pk, last in rung.items() if now - last >= RING_AGAIN_SECONDS]:
                rung[pk] = now
                queue.ring(pk)
            if not Job.objects.filter(state=Job.State.RUNNING).exists():
                catch_up()
            drop_expired()
        except Exception:
            logger.exception("The sweep failed, and will be tried again")
            connection.close()
        time.sleep(SWEEP_SECONDS)
