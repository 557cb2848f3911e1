"""Works through a fetch's requests: paced, retried, and saved one batch at a time."""

import time
from collections import Counter, deque
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from datetime import timedelta
from math import ceil

from django.utils import timezone

from curation.errors import UserError
from curation.fetching import staging
from curation.fetching.access import Connection
from curation.fetching.pacing import Pace, rest
from curation.jobs.running import Run
from curation.models import Fetch
from curation.sources import OutOfQuota, Reply, Step, TryAgain

MOST_IN_A_ROW = 10
"""Failures without a success between them, after which the service is taken to be down."""
MOST_AT_FIRST = 5
"""The same before its first reply, when the address is likelier to be wrong."""
MOST_FOR_A_SUBJECT = 6
"""Failures of one subject on its own, after which the others go on without it."""


class Asker:
    def __init__(self, run: Run, fetch: Fetch, connection: Connection) -> None:
        self.run, self.fetch, self.connection = run, fetch, connection
        self.steps = connection.service.steps
        self.waiting: dict[str, deque[str]] = {step.name: deque() for step in self.steps}
        for step, subject in (
            fetch.asks.filter(done=False).order_by("pk").values_list("step", "subject")
        ):
            self.waiting[step].append(subject)
        self.sizes = {step.name: step.batch for step in self.steps}
        self.earlier = fetch.replies.count()
        self.requests = self.in_a_row = 0
        self.failures: Counter[str] = Counter()
        self.started = time.monotonic()

    def ask_all(self) -> None:
        """Subjects that keep failing stay unasked. They are never taken to be unknown."""
        for number, step in enumerate(self.steps, 1):
            stage = f"Asking {self.connection.service.title}"
            several = f": {step.name} (step {number} of {len(self.steps)})"
            self.run.job.stage = stage + several * (len(self.steps) > 1)
            self._drain(step)

    def _drain(self, step: Step) -> None:
        limit = self.connection.limit(step.lane)
        pace, waiting = Pace(step.lane, limit), self.waiting[step.name]
        # One batch is in flight at a time, so a kill loses no more, and a limit of 60 s of query
        # time a minute holds. Where a request takes one subject, a few side by side are the batch.
        width = limit.parallel if step.batch == 1 else 1
        flying: dict[Future[Reply], list[str]] = {}
        pool = ThreadPoolExecutor(width)
        try:
            while waiting or flying:
                pause = pace.take() if waiting and len(flying) < width else 0.5
                if not pause:
                    batch = [
                        waiting.popleft() for _ in range(min(len(waiting), self.sizes[step.name]))
                    ]
                    sent = pool.submit(
                        self.connection.service.ask, self.connection.access, step.name, batch
                    )
                    flying[sent] = batch
                elif not flying:
                    rest(pause, self._report)
                else:
                    for future in wait(flying, min(pause, 0.5), FIRST_COMPLETED).done:
                        self._settle(step, pace, flying.pop(future), future)
                    self._report()
        finally:
            pool.shutdown(wait=False)

    def _settle(self, step: Step, pace: Pace, batch: list[str], future: Future[Reply]) -> None:
        try:
            reply = future.result()
        except OutOfQuota as error:
            self.run.log(str(error))
            pace.back_off(error, 1)
            self.waiting[step.name].extendleft(batch)
        except TryAgain as error:
            self._failed(step, pace, batch, error)
        else:
            for then, subjects in staging.save(self.fetch, step.name, batch, reply).items():
                self.waiting[then].extend(subjects)
            self.requests += 1
            self.in_a_row = 0
            self.sizes[step.name] = min(step.batch, ceil(self.sizes[step.name] * 1.25))

    def _failed(self, step: Step, pace: Pace, batch: list[str], error: TryAgain) -> None:
        self.in_a_row += 1
        pace.back_off(error, self.in_a_row)
        self.run.log(f"{error} ({len(batch)} to ask again)")
        if len(batch) > 1 and (error.too_big or self.in_a_row > 1):
            self.sizes[step.name] = len(batch) // 2
        elif len(batch) == 1 and error.after is None:
            self.failures[batch[0]] += 1
        # To the back, so that one subject that the service chokes on holds up no other.
        self.waiting[step.name].extend(s for s in batch if self.failures[s] < MOST_FOR_A_SUBJECT)
        if self.in_a_row >= (MOST_IN_A_ROW if self.requests else MOST_AT_FIRST):
            title = self.connection.service.title
            raise UserError(
                f"{title} failed {self.in_a_row} times in a row. {error} "
                "What it answered is kept, and the next fetch goes on from there."
            )

    def _report(self) -> None:
        left = sum(ceil(len(self.waiting[step.name]) / step.batch) for step in self.steps)
        job, elapsed = self.run.job, time.monotonic() - self.started
        if self.requests:
            job.rate = f"{60 * self.requests / elapsed:,.0f} requests a minute"
            job.expected_at = timezone.now() + timedelta(seconds=left * elapsed / self.requests)
        done = self.earlier + self.requests
        self.run.progress(0.85 * done / max(1, done + left))
