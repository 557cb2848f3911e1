"""Works through a fetch's requests: paced, retried, and saved one batch at a time."""

import threading
import time
from collections import Counter, deque
from contextlib import suppress
from datetime import timedelta
from math import ceil
from queue import Empty, SimpleQueue

from django.db.models import Count
from django.utils import timezone

from curation.errors import UserError
from curation.fetching import staging
from curation.fetching.access import Connection
from curation.fetching.pacing import TICK, Pace
from curation.jobs.running import Run
from curation.models import Fetch
from curation.sources import OutOfQuota, Reply, Step, TryAgain

MOST_IN_A_ROW = 12
"""Different requests that fail with no success between them. Then the service is down."""
MOST_AT_FIRST = 5
"""Failures before its first reply, when the address is likelier to be wrong."""
MOST_FOR_A_SUBJECT = 6
"""Failures of one subject on its own, after which the others go on without it."""
SHARE = 0.85
"""Of the job's progress bar."""

Batch = tuple[str, ...]


class Asker:
    def __init__(self, run: Run, fetch: Fetch, connection: Connection) -> None:
        self.run, self.fetch, self.connection = run, fetch, connection
        self.steps = connection.service.steps
        self.waiting: dict[str, deque[str]] = {step.name: deque() for step in self.steps}
        unasked = fetch.asks.filter(done=False).order_by("pk")
        for step, subject in unasked.values_list("step", "subject"):
            self.waiting[step].append(subject)
        answered = fetch.asks.filter(done=True).values_list("step").annotate(Count("pk"))
        self.done: Counter[str] = Counter(dict(answered))
        self.sizes = {step.name: step.batch for step in self.steps}
        self.requests = 0
        self.streak: list[Batch] = []
        self.failures: Counter[str] = Counter()
        self.started = time.monotonic()
        self.outcomes: SimpleQueue[tuple[Batch, Reply | Exception]] = SimpleQueue()

    def ask_all(self) -> None:
        """Subjects that keep failing stay unasked. They are never taken to be unknown."""
        for number, step in enumerate(self.steps, 1):
            stage = f"Asking {self.connection.service.title}"
            several = f": {step.name} (step {number} of {len(self.steps)})"
            self.run.job.stage = stage + several * (len(self.steps) > 1)
            if count := len(self.waiting[step.name]):
                earlier = self.done[step.name]
                resumed = f", after {earlier:,} answered earlier" * bool(earlier)
                self.run.log(f"Step “{step.name}”: {count:,} to ask about{resumed}.")
                self._drain(step)
        self.run.log(f"Requests answered: {self.requests:,}.")
        self.run.job.rate, self.run.job.expected_at = "", None

    def _drain(self, step: Step) -> None:
        pace, waiting = Pace(self.connection, step.lane), self.waiting[step.name]
        # One batch is in flight at a time, so a kill loses no more, and a limit of 60 s of query
        # time a minute holds. Where a request takes one subject, a few side by side are the batch.
        width, flying = pace.limit.parallel if step.batch == 1 else 1, 0
        while waiting or flying:
            self._report(step)
            # A reply may ask for a pause, so those that have come are read before the next goes.
            may_send = waiting and flying < width and self.outcomes.empty()
            pause = pace.take() if may_send else TICK
            if not pause:
                size = min(len(waiting), self.sizes[step.name])
                batch = tuple(waiting.popleft() for _ in range(size))
                # A daemon, so that a request that hangs does not hold up the end of the process.
                threading.Thread(target=self._send, args=(step, batch), daemon=True).start()
                flying += 1
            elif not flying:
                pace.rest(pause)
            else:
                with suppress(Empty):
                    self._settle(step, pace, *self.outcomes.get(timeout=min(pause, TICK)))
                    flying -= 1

    def _send(self, step: Step, batch: Batch) -> None:
        connection = self.connection
        try:
            self.outcomes.put((batch, connection.service.ask(connection.access, step.name, batch)))
        except Exception as error:
            self.outcomes.put((batch, error))

    def _settle(self, step: Step, pace: Pace, batch: Batch, outcome: Reply | Exception) -> None:
        if isinstance(outcome, OutOfQuota):
            pace.back_off(outcome, 1)
            self.run.log(str(outcome))
            self.waiting[step.name].extendleft(batch)
        elif isinstance(outcome, TryAgain):
            self._failed(step, pace, batch, outcome)
        elif isinstance(outcome, Exception):
            raise outcome
        else:
            for then, subjects in staging.save(self.fetch, step.name, batch, outcome).items():
                self.waiting[then].extend(subjects)
            self.done[step.name] += len(batch)
            self.requests += 1
            self.streak.clear()
            self.sizes[step.name] = min(step.batch, ceil(self.sizes[step.name] * 1.25))

    def _failed(self, step: Step, pace: Pace, batch: Batch, error: TryAgain) -> None:
        self.streak.append(batch)
        in_a_row = len(self.streak)
        pace.back_off(error, in_a_row)
        self.run.log(f"{error} ({len(batch)} to ask again)")
        if len(batch) == 1:
            self.failures.update(batch)
        elif error.too_big or (in_a_row > 1 and error.after is None):
            self.sizes[step.name] = len(batch) // 2
        # To the back, so that one subject that the service chokes on holds up no other.
        self.waiting[step.name].extend(s for s in batch if self.failures[s] < MOST_FOR_A_SUBJECT)
        never_answered = not self.done and in_a_row >= MOST_AT_FIRST and not error.too_big
        if never_answered or len(set(self.streak)) >= MOST_IN_A_ROW:
            kept = " What it answered is kept, and a retry goes on from there." * bool(self.done)
            title = self.connection.service.title
            raise UserError(f"{title} failed {in_a_row} times in a row. {error}{kept}")

    def _report(self, step: Step) -> None:
        job, elapsed = self.run.job, time.monotonic() - self.started
        if self.requests:
            left = sum(ceil(len(self.waiting[each.name]) / each.batch) for each in self.steps)
            job.rate = f"{60 * self.requests / elapsed:,.0f} requests a minute"
            job.expected_at = timezone.now() + timedelta(seconds=left * elapsed / self.requests)
        done = self.done[step.name]
        within = done / max(1, done + len(self.waiting[step.name]))
        self.run.progress(SHARE * (self.steps.index(step) + within) / len(self.steps))
