"""Failures that are the machine's fault, and pass: a database that is away, a disk that is full."""

import errno

from django.db import InterfaceError, OperationalError

FULL = "The disk is full."
BUSY = "The database has been busy for too long."
AWAY = "The database cannot be reached."

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_SQLITE = {
    "SQLITE_BUSY": BUSY,
    "SQLITE_CANTOPEN": AWAY,
    "SQLITE_FULL": FULL,
    # What a quota, or no room for the log's index, comes as.
    "SQLITE_IOERR": "The disk is full or failing.",
}
_POSTGRESQL = {"08": AWAY, "40": BUSY, "53100": FULL, "53300": BUSY, "55P03": BUSY, "57P": AWAY}


def outage(error: BaseException | None) -> str:
    """What is wrong, for the user. Empty for any other failure."""
    if isinstance(error, OSError):
        return FULL if error.errno in _NO_ROOM else ""
    if isinstance(error, InterfaceError):
        return AWAY
    if not isinstance(error, OperationalError):
        return ""
    if name := getattr(error.__cause__, "sqlite_errorname", ""):
        return _starting(name, _SQLITE)
    if state := getattr(error.__cause__, "sqlstate", ""):
        return _starting(state, _POSTGRESQL)
    return AWAY  # PostgreSQL's client gives no code where it had no answer.


def _starting(code: str, reasons: dict[str, str]) -> str:
    return next((reason for start, reason in reasons.items() if code.startswith(start)), "")
