import logging

from curation.outages import outage


class Brief(logging.Formatter):
    """An outage hits every request, and its traceback says nothing about its cause."""

    def formatException(self, ei: "logging._SysExcInfoType") -> str:  # noqa: N802
        if reason := outage(ei[1]):
            return f"  {reason} ({str(ei[1]).partition(chr(10))[0]})"
        return super().formatException(ei)
