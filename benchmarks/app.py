"""Times each feature through the pages, the API and the commands, on corpora of several sizes.

Requests are timed by a client on loopback, one at a time, against `voxledger serve`.
"""

import argparse
import sys
import tempfile
from pathlib import Path

from benchmarks import corpora, experiments, label_studio, report
from benchmarks.product import DATA
from benchmarks.results import Results
from benchmarks.run import Run
from benchmarks.untimed import untimed

SPEECH = DATA / "speech" / "accent-archive"
PARTS = [*corpora.PARTS, "fetch", "report", "quick", "workers", "label-studio"]


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--sizes", nargs="+", choices=corpora.SIZES, default=list(corpora.SIZES))
    add("--only", nargs="+", choices=PARTS, default=PARTS, metavar="PART", help=", ".join(PARTS))
    add("--postgres", default="", metavar="URL", help="time on this server too")
    add("--no-sqlite", action="store_true")
    add("--label-studio", type=Path, metavar="PATH", help="such as peer/bin/label-studio")
    add("--samples", type=int, default=Run.samples, help="the most requests of each kind")
    add("--shown", type=int, default=Run.shown, help="how many of the slowest requests")
    add("--out", type=Path, metavar="FILE", help="every timing as JSON, written after each step")
    add("--keep", type=Path, metavar="DIR", help="leave the workspaces there, and their databases")
    return parser.parse_args()


def _present(name: str, path: Path) -> bool:
    if not path.is_dir():
        print(f"\n{name} is left out: {path} is absent.")
    return path.is_dir()


def _time_all(run: Run, options: argparse.Namespace) -> None:
    parts = set(options.only)
    servers = [""] * (not options.no_sqlite) + [options.postgres] * bool(options.postgres)
    for size in options.sizes if parts & set(corpora.PARTS) else ():
        for server in servers if size != "voxceleb" or _present(size, DATA) else ():
            # A format is a pure function of the frozen release, whichever database held it.
            repeated = {"exports"} if server != servers[0] and size != "sample" else set()
            corpora.time_corpus(run, size, server, parts - repeated)
    for server in servers:
        if "fetch" in parts:
            corpora.time_fetching(run, server)
        if "report" in parts:
            experiments.report(run, server)
    for name, time_it in (("quick", experiments.cold), ("workers", experiments.workers)):
        if name in parts and _present(name, SPEECH):
            time_it(run, SPEECH)
    if "label-studio" in parts and options.label_studio:
        label_studio.compare(run, options.label_studio)


def main() -> None:
    options = _options()
    results = Results(options.out)
    results.save()
    with tempfile.TemporaryDirectory() as scratch:
        folder = (options.keep or Path(scratch)).resolve()
        folder.mkdir(parents=True, exist_ok=True)
        _time_all(Run(folder, results, options.samples, bool(options.keep), options.shown), options)
        left = untimed(results.used, Path(scratch, "home"))
    report.add_growth(results)
    for database in ("SQLite", "PostgreSQL"):
        report.print_table(results, "1x to 10x", database, options.shown)
    missed = report.missed(results)
    results.save(untimed=left, missed=missed)
    report.print_list("Not timed", left)
    report.print_list("Missed goals", missed)
    report.print_list("Failed steps", results.failures)
    sys.exit(bool(results.failures))


if __name__ == "__main__":
    main()
