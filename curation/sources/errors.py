"""How a request fails. The class says what to do next; none of them means "not found"."""

# ruff: noqa: N818

from datetime import datetime

from curation.errors import UserError


class ServiceError(UserError):
    """Neither its message nor an exception chained to it holds the key."""


class TryAgain(ServiceError):
    """`after` is the wait in seconds that the service asked for. `too_big`: halve the batch."""

    def __init__(self, message: str, after: float | None = None, too_big: bool = False) -> None:
        super().__init__(message)
        self.after = after
        self.too_big = too_big


class OutOfQuota(ServiceError):
    def __init__(self, message: str, resets_at: datetime) -> None:
        super().__init__(message)
        self.resets_at = resets_at


class Refused(ServiceError):
    """Retrying will not help."""
