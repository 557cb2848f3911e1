"""What was measured and what broke, kept in a JSON file as the run goes."""

import json
import math
import statistics
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from pathlib import Path

from benchmarks.product import ProductError


@dataclass
class Series:
    """One kind of measurement. `worst` is the address of its largest value."""

    size: str
    database: str
    name: str
    unit: str
    at_most: float | None = None
    at_least: float | None = None
    values: list[float] = field(default_factory=list)
    worst: str = ""
    megabytes: float = 0

    def add(self, value: float, address: str = "") -> None:
        if value >= max(self.values, default=0):
            self.worst = address
        self.values.append(round(value, 3))

    @property
    def median(self) -> float:
        return statistics.median(self.values)

    @property
    def p95(self) -> float:
        """By nearest rank: the third largest of 40, and the largest of fewer than 20."""
        return sorted(self.values)[math.ceil(0.95 * len(self.values)) - 1]


class Results:
    def __init__(self, out: Path | None = None) -> None:
        self.out = out
        self.series: dict[tuple[str, str, str], Series] = {}
        self.failures: list[str] = []
        self.spent: dict[str, float] = {}
        """The seconds that each step took of the run."""
        self.used: set[tuple[str, str]] = set()
        """Methods with their paths, and `voxledger` with its commands."""

    def of(self, size: str, database: str, name: str, unit: str, **goal: float | None) -> Series:
        new = Series(size, database, name, unit, goal.get("at_most"), goal.get("at_least"))
        return self.series.setdefault((size, database, name), new)

    def at(self, size: str, database: str) -> list[Series]:
        return [s for s in self.series.values() if (s.size, s.database) == (size, database)]

    @contextmanager
    def step(self, name: str) -> Iterator[None]:
        """A failure is noted, and the run goes on."""
        try:
            yield
        except Exception as error:
            reason = str(error) if isinstance(error, ProductError) else traceback.format_exc()
            self.failures.append(f"{name}: {reason}")
            print(f"FAILED {self.failures[-1]}", file=sys.stderr, flush=True)

    def save(self, **more: object) -> None:
        if self.out:
            rows = [asdict(s) | {"median": s.median, "p95": s.p95} for s in self.series.values()]
            more |= {"timings": rows, "failures": self.failures, "steps": self.spent}
            self.out.write_text(json.dumps(more))
