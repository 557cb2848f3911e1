"""Rate limits that hold across all workers, because they are kept in the database."""

import time
from datetime import UTC, datetime

from django.db import transaction
from django.db.models import Value
from django.db.models.functions import Greatest

from curation.fetching.access import Connection
from curation.jobs.running import Postponed
from curation.models import Lane
from curation.sources import OutOfQuota, ServiceError, TryAgain

LONGEST_WAIT = 90
"""Seconds. For a longer one the job sleeps in the queue and frees its worker."""
LONGEST_BACKOFF = 30
TICK = 0.5
"""Seconds for which a waiting job may go without looking whether it was cancelled."""


class LongWait(Postponed):
    """The service asked for a pause that is not worth a worker."""

    def __init__(self, title: str, until: datetime) -> None:
        self.reason = f"{title} takes no requests until {until:%d %b %H:%M} UTC."
        super().__init__(until, f"{self.reason} The job sleeps, and then goes on by itself.")


class Pace:
    def __init__(self, connection: Connection, lane: str) -> None:
        self.title = connection.service.title
        self.limit = connection.limit(lane)
        self.interval = 60 / self.limit.per_minute
        name = connection.account(lane)
        Lane.objects.get_or_create(name=name)
        self._row = Lane.objects.filter(name=name)

    def take(self) -> float:
        """Takes the next request's turn and returns 0, or else the seconds until it may come."""
        with transaction.atomic():
            free_at = self._row.select_for_update().values_list("free_at", flat=True).get()
            now = time.time()  # Only now, since the lock may have been long in coming.
            if free_at <= now:
                self._row.update(free_at=now + self.interval)
        return max(0, free_at - now)

    def rest(self, seconds: float) -> None:
        """Sleeps for a part of the time."""
        if seconds > LONGEST_WAIT:
            raise LongWait(self.title, datetime.fromtimestamp(time.time() + seconds, UTC))
        time.sleep(min(seconds, TICK))

    def back_off(self, error: ServiceError, failures: int) -> None:
        """Holds everyone back for as long as the service asked, or longer with each failure."""
        if isinstance(error, OutOfQuota):
            self._hold(error.resets_at.timestamp())
        elif isinstance(error, TryAgain):
            ours = min(LONGEST_BACKOFF, min(1, 10 * self.interval) * 2 ** min(9, failures - 1))
            self._hold(time.time() + max(error.after or 0, ours))

    def _hold(self, until: float) -> None:
        self._row.update(free_at=Greatest("free_at", Value(until)))
