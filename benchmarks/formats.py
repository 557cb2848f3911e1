"""Freezes real VoxCeleb and exports each format, timing the whole command as a user runs it.

Beside them, pandas reads and rewrites the 2021 table: the least that a script for it could do.
"""

import argparse
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

from curation.releases.formats import ALWAYS, FORMATS

GOAL_SECONDS = 5
_PANDAS = "import sys, pandas; pandas.read_csv(sys.argv[1], low_memory=False).to_csv(sys.argv[2])"


def timed(home: Path, *arguments: object) -> tuple[float, float]:
    """The seconds of a Python process, by the clock and on the processor."""

    def used() -> float:
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    environment = os.environ | {"VOXLEDGER_HOME": str(home), "DATABASE_URL": "", "REDIS_URL": ""}
    started, before = time.perf_counter(), used()
    command = [sys.executable, *map(str, arguments)]
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    if done.returncode:
        sys.exit(done.stderr)
    return time.perf_counter() - started, used() - before


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=Path("../shared/data"))
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    times = defaultdict(list)
    with tempfile.TemporaryDirectory() as name:
        top = Path(name)
        home, inputs = top / "home", (options.data / "voxceleb", options.data / "people")
        timed(home, "-m", "voxledger", "ingest", *inputs)
        # A new version each time, since a format is written only at its first export.
        for version in range(options.repeats):
            release = ("-m", "voxledger", "release", version, "--out")
            times[f"freeze and {ALWAYS}"].append(timed(home, *release, top / ALWAYS))
            for each in [name for name in FORMATS if name not in (ALWAYS, "croissant")]:
                out = top / f"{each}-{version}"
                times[each].append(timed(home, *release, out, "--format", each))
            # On a release of its own, so that it pays for the Parquet files that it describes.
            other = ("-m", "voxledger", "release", f"{version}b", "--out", top / f"b{version}")
            times[f"freeze and {ALWAYS}"].append(timed(home, *other))
            times["croissant"].append(timed(home, *other, "--format", "croissant"))
            table = top / f"enrichment-{version}" / "final_dataframe_extended.csv"
            times["pandas"].append(timed(home, "-c", _PANDAS, table, top / "copy.csv"))

    print(f"{'':<16}{'seconds':>9}{'processor':>11}   median of {options.repeats}")
    for name, runs in times.items():
        clock, processor = map(statistics.median, zip(*runs, strict=True))
        missed = f"   over {GOAL_SECONDS} s" * (clock > GOAL_SECONDS and name != "pandas")
        print(f"{name:<16}{clock:>9.2f}{processor:>11.2f}{missed}")


if __name__ == "__main__":
    main()
