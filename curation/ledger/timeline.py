"""Which imports a person had before them when they answered."""

from bisect import bisect
from collections.abc import Iterable
from datetime import datetime
from functools import cached_property
from itertools import accumulate

from django.db.models import Q

from curation.models import Job


class Timeline:
    """`shown` says when each import was first shown."""

    def __init__(self, shown: Iterable[tuple[datetime, int]]) -> None:
        self._shown = sorted(shown)
        self._newest = list(accumulate((pk for _, pk in self._shown), max, initial=0))

    def newest(self, at: datetime) -> int:
        return self._newest[bisect(self._shown, at, key=lambda each: each[0])]

    def unwithdrawn(self, at: datetime) -> set[int]:
        """It includes those that a later import had replaced."""
        hidden = {pk: withdrawn for when, pk, withdrawn in self._flips if when <= at}
        return {pk for when, pk in self._shown if when <= at and not hidden.get(pk)}

    @cached_property
    def _flips(self) -> list[tuple[datetime, int, bool]]:
        """When, which import, and whether it was withdrawn or restored. Only their jobs say."""
        flipping = Q(kind="withdraw") | Q(result__has_key="imports")
        done = Job.objects.filter(flipping, state=Job.State.DONE)
        flips = []
        for at, params, result in done.values_list("created_at", "params", "result"):
            if "import_id" in params:
                flips.append((at, params["import_id"], not params["restore"]))
            imports = result.get("imports", ())
            flips += [(at, each["id"], False) for each in imports if each["status"] == "restored"]
        return sorted(flips)
