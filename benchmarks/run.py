"""One run's options, and the workspaces that it makes."""

import shutil
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from benchmarks.product import Product, new_database
from benchmarks.report import print_table
from benchmarks.results import Results
from benchmarks.scene import Scene

Step = Callable[[Scene], None]


@dataclass
class Run:
    folder: Path
    results: Results
    samples: int = 40
    keep: bool = False
    shown: int = 12

    @contextmanager
    def scene(
        self, size: str, server: str = "", environment: Mapping[str, str] | None = None
    ) -> Iterator[Scene]:
        """An empty workspace."""
        name = f"{size}-{'postgresql' if server else 'sqlite'}-"
        folder = Path(tempfile.mkdtemp(prefix=name, dir=self.folder))
        with new_database(server, keep=self.keep) as url:
            own = {"DATABASE_URL": url, "VOXLEDGER_DATA_FOLDERS": str(folder)}
            product = Product(folder / "home", {**own, **(environment or {})})
            if self.keep:
                print(f"\nKept: VOXLEDGER_HOME={product.home} DATABASE_URL={url}", flush=True)
            try:
                yield Scene(self.results, product, size, self.samples, server)
            finally:
                self.results.save()
                if not self.keep:
                    shutil.rmtree(folder)

    @contextmanager
    def part(self, size: str, server: str = "") -> Iterator[None]:
        """Ends with its table, even where it fails."""
        database, started = "PostgreSQL" if server else "SQLite", time.monotonic()
        with self.results.step(f"{size} on {database}"):
            yield
        print_table(self.results, size, database, self.shown)
        print(f"This took {time.monotonic() - started:.0f} s.", flush=True)


def take(scene: Scene, steps: Iterable[Step]) -> None:
    for step in steps:
        name = f"{step.__module__.rpartition('.')[2]}.{step.__name__}"
        started = time.monotonic()
        with scene.step(name):
            step(scene)
        scene.results.spent[f"{scene.size} on {scene.database}, {name}"] = round(
            time.monotonic() - started, 1
        )
        scene.results.save()
