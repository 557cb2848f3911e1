"""Shares a job's shards with every worker that has time.

The job works through its own shards, so it needs no worker and waits for no slot. Meanwhile it
keeps one invitation in the queue. A worker that takes it helps for as long as shards keep coming,
and the job queues the next invitation.
"""

import threading
import time
from collections.abc import Callable, Sequence
from datetime import timedelta
from pathlib import Path
from typing import Any, Self

from celery import current_task
from django.conf import settings
from django.utils import timezone
from django.utils.module_loading import import_string

from curation.db import insert
from curation.jobs import queue
from curation.jobs.running import Declined, Run
from curation.models import Job
from modeling.apps import ON_AUDIO
from modeling.embeddings.types import Progress
from modeling.models import Shard
from modeling.pipeline.bench import Bench
from modeling.pipeline.orders import carry_out
from modeling.pipeline.store import Store

ALONE_SECONDS = 0.3
"""A stage that ends sooner is not worth calling a worker for."""
WAIT_SECONDS = 0.05
LINGER_SECONDS = 10
"""How long a helper waits for the next stage."""
SETTLED = timedelta(seconds=1)
"""A worker reads its job once more after finishing it."""

# One shard uses all the cores that its process is allowed, so a second would only take memory.
_helping = threading.Lock()


def cache_folder() -> Path:
    return Path(settings.HOME) / "cache"


class Sharing:
    """The `Spread` of one running job."""

    def __init__(self, job: Job) -> None:
        self._job = job
        self._shards = Shard.objects.filter(job=job)
        self._helpers = Job.objects.filter(kind="shards", params__job=job.pk)
        self._rung: tuple[int, int] | None = None
        self._in_worker = bool(current_task)

    def __enter__(self) -> Self:
        # An earlier attempt may have left some.
        self._helpers.exclude(state=Job.State.RUNNING).delete()
        self._shards.delete()
        self._invite()
        return self

    def __exit__(self, *_: object) -> None:
        self._shards.delete()
        self._helpers.filter(state=Job.State.QUEUED).delete()
        served = Job.objects.filter(kind="shards", state=Job.State.DONE)
        served.filter(finished_at__lt=timezone.now() - SETTLED).delete()

    def __call__(self, store: Store, orders: Sequence[str], progress: Progress) -> int:
        began, total = time.monotonic(), len(orders)
        has_help = total > 1 and self._helpers.filter(state=Job.State.RUNNING).exists()
        for done, order in enumerate(orders):
            if done < total - 1 and (has_help or time.monotonic() - began > ALONE_SECONDS):
                return self._share(store, orders[done:], lambda left: progress(total - left, total))
            carry_out(store, order)
            progress(done + 1, total)
        return 0

    def _share(self, store: Store, orders: Sequence[str], report: Callable[[int], object]) -> int:
        insert(Shard, "job order", [(self._job.pk, order) for order in orders])
        helped = len(orders)
        while left := self._shards.count():
            report(left)
            self._invite()
            if _take_one(store, self._job.pk, self._job.pk):
                helped -= 1
                continue
            time.sleep(WAIT_SECONDS)
            queue.recover()
            living = self._helpers.filter(state=Job.State.RUNNING).values("pk")
            if (lost := self._shards.exclude(taker=None).exclude(taker__in=living)).exists():
                lost.update(taker=None)
        return helped

    def _invite(self) -> None:
        job, helpers = self._job, list(self._helpers.only("state", "attempt"))
        # A worker that failed, perhaps for not seeing the cache, would fail again.
        if any(each.state in (Job.State.FAILED, Job.State.CANCELLED) for each in helpers):
            return
        waiting = next((each for each in helpers if each.state == Job.State.QUEUED), None)
        title = f"Shards of {job.title}"
        waiting = waiting or queue.create("shards", title, {"job": job.pk}, job.username)
        # Until a worker shows itself its sweep must ring, so that a lone command needs no broker.
        has_workers = self._in_worker or any(each.attempt for each in helpers)
        if has_workers and self._rung != (waiting.pk, waiting.attempt):
            self._rung = waiting.pk, waiting.attempt
            queue.announce(waiting)


def shared_job(run: Run) -> Any:
    """Invites first, so that a helper loads its libraries while this process loads the job's."""

    def watch(done: float, title: str, detail: str) -> None:
        run.job.rate = detail
        run.progress(done, title)

    with Sharing(run.job) as sharing:
        return import_string(ON_AUDIO[run.job.kind])(run, Bench(cache_folder(), watch, sharing))


def shards_job(run: Run) -> dict[str, Any]:
    store, done, last = Store(cache_folder()), 0, time.monotonic()
    owner = Job.objects.filter(pk=run.params["job"], state=Job.State.RUNNING)
    if owner.filter(owner=run.job.owner).exists() or not _helping.acquire(blocking=False):
        raise Declined("Left for a worker that is not yet at work on shards.")
    try:
        while owner.exists() and time.monotonic() - last < LINGER_SECONDS:
            run.progress(0, f"{done:,} done")
            if _take_one(store, run.params["job"], run.job.pk):
                done, last = done + 1, time.monotonic()
            else:
                time.sleep(WAIT_SECONDS)
    finally:
        _helping.release()
    return {"message": f"Computed {done:,} shards."}


def _take_one(store: Store, job: int, taker: int) -> bool:
    """False if no shard is free."""
    free = Shard.objects.filter(job=job, taker=None)
    while shard := free.order_by("pk").first():
        if free.filter(pk=shard.pk).update(taker=taker):
            carry_out(store, shard.order)
            shard.delete()
            return True
    return False
