"""Fetches all of VoxCeleb from the local stand-ins, through the `voxledger` command.

The stand-ins are asked at full speed. The time that the requests would take is then computed from
the limits that the product keeps to. No live service is measured.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from benchmarks.product import DATA, LISTS, ROOT, Product
from curation.sources import SERVICES

BUDGETS = {"wikidata": 700, "dbpedia": 200, "google": 7365, "youtube": 3414}
GOAL_MINUTES = 20
SPOILT = 0.01

_SAID = """
    SELECT i.name, r.key, r.searched, r.rank, NULL, c.field, c.raw, c.value FROM curation_record r
    JOIN curation_import i ON i.id = r.imported_id LEFT JOIN curation_claim c ON c.record_id = r.id
    WHERE i.kind = 'fetch' AND i.state = 'active'
    UNION ALL
    SELECT i.name, v.key, NULL, NULL, c.basis, c.field, c.raw, c.value FROM curation_claim c
    JOIN curation_import i ON i.id = c.imported_id JOIN curation_video v ON v.id = c.video_id
    WHERE i.kind = 'fetch' AND i.state = 'active'
    ORDER BY 1, 2, 3, 4, 5, 6, 7, 8
"""
Counts = Callable[[str], dict[str, int]]


def report(counts: dict[str, int]) -> None:
    print(f"{'':<24}{'requests':>9}{'budget':>8}{'minutes':>9}  limits")
    longest = 0.0
    for name, service in SERVICES.items():
        limits = service.limits
        requests = sum(counts[lane] for lane in limits)
        minutes = sum(counts[lane] / limit.per_minute for lane, limit in limits.items())
        rates = ", ".join(f"{counts[lane]:,} at {limits[lane].per_minute}/min" for lane in limits)
        print(f"{service.title:<24}{requests:>9,}{BUDGETS[name]:>8,}{minutes:>9.1f}  {rates}")
        longest = max(longest, minutes)
    print(f"Side by side: {longest:.1f} minutes if replies keep up (goal: {GOAL_MINUTES}).")


def stormy(product: Product, counts: Counts, requests: int) -> None:
    """Kills the command after a tenth of the requests, and its first heir after half."""
    counts(str(SPOILT))
    for args, share in ((["fetch"], 0.1), (["worker"], 0.5)):
        with product.start(*args, stderr=subprocess.DEVNULL) as process:
            while sum(counts("").values()) < share * requests and process.poll() is None:
                time.sleep(0.5)
            process.kill()
    with product.start("worker") as worker:
        while product.rows("SELECT 1 FROM curation_job WHERE state IN ('queued', 'running')"):
            time.sleep(0.5)
        worker.terminate()
    sent = counts("")
    spoilt = sent.pop("spoilt")
    again = sum(sent.values()) - spoilt - requests
    print(f"\nWith {spoilt} spoilt replies and two kills, {again} more requests were needed.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="?", type=Path, default=DATA)
    parser.add_argument("--faults", action="store_true", help="again, with faults and kills")
    options = parser.parse_args()
    data, pipe = options.data.resolve(), subprocess.PIPE
    serve = [sys.executable, "-m", "tests.standins", data]
    with (
        tempfile.TemporaryDirectory() as folder,
        subprocess.Popen(serve, cwd=ROOT, stdin=pipe, stdout=pipe, text=True) as stand_ins,
    ):
        replies = stand_ins.stdout
        assert replies is not None
        environment = json.loads(replies.readline())

        def counts(line: str) -> dict[str, int]:
            print(line, file=stand_ins.stdin, flush=True)
            return dict(json.loads(replies.readline()))

        def installed(name: str) -> Product:
            product = Product(Path(folder, name), environment)
            product.run("ingest", *(data / "voxceleb" / each for each in LISTS))
            return product

        clean, started = installed("clean"), time.monotonic()
        for result in clean.run("fetch"):
            print(result["message"])
        print(f"The product and the stand-ins took {time.monotonic() - started:.0f} s.\n")
        report(sent := counts(""))
        if options.faults:
            stormy(other := installed("stormy"), counts, sum(sent.values()))
            if (said := clean.rows(_SAID)) != other.rows(_SAID):
                sys.exit("The claims differ from those of the clean run.")
            print(f"All {len(said):,} records and claims are those of the clean run.")


if __name__ == "__main__":
    main()
