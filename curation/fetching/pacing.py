"""Rate limits that hold across all workers, because they are kept in the database."""

import time
from collections.abc import Callable
from datetime import UTC, datetime

from django.db.models import Value
from django.db.models.functions import Greatest

from curation.jobs.running import Postponed
from curation.models import Lane
from curation.sources import Limit, OutOfQuota, ServiceError, TryAgain

LONGEST_WAIT = 90
"""Seconds. For a longer one the job sleeps in the queue and frees its worker."""
LONGEST_BACKOFF = 30


class Pace:
    def __init__(self, lane: str, limit: Limit) -> None:
        self.limit = limit
        self.interval = 60 / limit.per_minute
        Lane.objects.get_or_create(name=lane)
        self._row = Lane.objects.filter(name=lane)

    def take(self) -> float:
        """Takes the next request's turn and returns 0, or else the seconds until it may come."""
        now = time.time()
        if self._row.filter(free_at__lte=now).update(free_at=now + self.interval):
            return 0
        return max(0.001, self._row.get().free_at - now)

    def hold(self, until: float) -> None:
        self._row.update(free_at=Greatest("free_at", Value(until)))

    def back_off(self, error: ServiceError, failures: int) -> None:
        """Holds everyone back for as long as the service asked, or longer with each failure."""
        if isinstance(error, OutOfQuota):
            self.hold(error.resets_at.timestamp())
        elif isinstance(error, TryAgain):
            ours = min(LONGEST_BACKOFF, min(1, 10 * self.interval) * 2 ** (failures - 1))
            self.hold(time.time() + max(error.after or 0, ours))


def rest(seconds: float, tick: Callable[[], None]) -> None:
    """Sleeps for a part of the time. `tick` is where the job can be cancelled."""
    if seconds > LONGEST_WAIT:
        until = datetime.fromtimestamp(time.time() + seconds, UTC)
        raise Postponed(until, f"Sleeping until {until:%d %b %H:%M} UTC, as the service asked.")
    tick()
    time.sleep(min(seconds, 0.5))
