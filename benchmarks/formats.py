"""Freezes real VoxCeleb and exports each format, timing the whole command as a user runs it.

Beside them, pandas reads and rewrites the 2021 table: the least that a script for it could do.
"""

import argparse
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

from benchmarks.product import DATA, Product
from curation.releases.formats import ALWAYS, FORMATS

GOAL_SECONDS = 5
_PANDAS = "import sys, pandas; pandas.read_csv(sys.argv[1], low_memory=False).to_csv(sys.argv[2])"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=DATA)
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    times, data = defaultdict(list), options.data.resolve()
    with tempfile.TemporaryDirectory() as name:
        top = Path(name)
        product = Product(top / "home")
        product.run("ingest", data / "voxceleb", data / "people")

        def export(version: str, each: str) -> None:
            out = top / f"{each}-{version}"
            usage = product.timed("release", version, "--out", out, "--format", each)
            times[f"freeze and {each}" if each == ALWAYS else each].append(usage.seconds)

        # A new version each time, since a format is written only at its first export.
        for version in map(str, range(options.repeats)):
            for each in [name for name in FORMATS if name != "croissant"]:
                export(version, each)
            # On a release of its own, so that it pays for the Parquet files that it describes.
            export(f"{version}b", ALWAYS)
            export(f"{version}b", "croissant")
            table = top / f"enrichment-{version}" / "final_dataframe_extended.csv"
            started = time.perf_counter()
            subprocess.run([sys.executable, "-c", _PANDAS, table, top / "copy.csv"], check=True)
            times["pandas"].append(time.perf_counter() - started)

    print(f"{'':<16}{'seconds':>9}   median of {options.repeats}")
    for name, runs in times.items():
        seconds = statistics.median(runs)
        missed = f"   over {GOAL_SECONDS} s" * (seconds > GOAL_SECONDS and name != "pandas")
        print(f"{name:<16}{seconds:>9.2f}{missed}")


if __name__ == "__main__":
    main()
