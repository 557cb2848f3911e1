"""Times the commands, pages, decisions and API on corpora of several sizes.

Requests are timed by a client on loopback, one at a time, against `voxledger serve`.
"""

import argparse
import csv
import os
import re
import subprocess
import sys
import tempfile
import time
import uuid
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import psycopg

from benchmarks import pages
from benchmarks.generated import write_corpus
from benchmarks.product import DATA, Product
from benchmarks.visitor import Timings, Visitor

SIZES = {"sample": 0, "voxceleb": 0, "generated-1x": 1, "generated-10x": 10}
GOAL_SECONDS = {"ingest": 20, "rebuild": 3, "release": 5, "status": 1}
"""On VoxCeleb. A generated corpus's goal is to grow no faster than its size."""
PASSWORD = "a benchmark's password"


def timed(product: Product, *args: str | Path) -> tuple[float, float]:
    """A command's seconds, and its peak memory in MB."""
    started = time.perf_counter()
    with tempfile.TemporaryFile() as log:
        _, status, used = os.wait4(product.start(*args, stdout=log, stderr=log).pid, 0)
        if status:
            log.seek(0)
            sys.exit(log.read()[-2000:].decode())
    return time.perf_counter() - started, used.ru_maxrss / 1024


def time_commands(product: Product, size: str, folder: Path) -> None:
    load: list[str | Path] = ["ingest", DATA / "voxceleb", DATA / "people"]
    if SIZES[size]:
        # Apart, since a command's peak memory would count what this process ever held.
        with ProcessPoolExecutor(1) as pool:
            pool.submit(write_corpus, folder / size, SIZES[size]).result()
        load = ["ingest", folder / size, "--corpus", size]
    commands: list[list[str | Path]] = [
        ["sample"] if size == "sample" else load,
        ["rebuild"],
        ["release", "1", "--out", folder / "release"],
        ["status"],
        ["conflicts", "--json"],
        ["backup", folder / "backup"],
    ]
    for command in commands:
        seconds, memory = timed(product, *command)
        name = str(command[0])
        goal = GOAL_SECONDS.get(name, 0) * (name == "status" or size == "voxceleb")
        print(f"{name:<56}{seconds:>8.2f} s{memory:>6.0f} MB{_verdict(seconds, goal, 's')}")
    status = product.run("status")
    print(", ".join(f"{status[n]:,} {n}" for n in ("speakers", "appearances", "open_conflicts")))


def _verdict(value: float, goal: float, unit: str) -> str:
    return f"   goal {goal} {unit}: {'met' if value <= goal else 'MISSED'}" if goal else ""


@contextmanager
def visiting(product: Product) -> Iterator[Visitor]:
    with product.start("serve", "--port", "0", stdout=subprocess.PIPE) as server:
        try:
            assert server.stdout
            lines = (server.stdout.readline() + server.stdout.readline()).decode()
            setup = urlsplit(re.findall(r"http://\S+", lines)[1])
            visitor = Visitor(setup.port or 0)
            visitor.send(setup.path)
            visitor.post(setup.path, username="timer", password1=PASSWORD, password2=PASSWORD)
            time.sleep(3)  # The worker is still starting.
            yield visitor
        finally:
            server.terminate()


def time_requests(product: Product, size: str, folder: Path, shown: int) -> None:
    with (folder / "release" / "ages.csv").open() as ages:
        [(busiest, _)] = Counter(row[0] for row in csv.reader(ages)).most_common(1)
    timings = Timings()
    with visiting(product) as visitor:
        pages.time_decisions(visitor, size, 8 if size == "sample" else 100, timings)
        del timings[pages.WITH_NEXT]
        always = list(timings)
        pages.time_pages(visitor, size, timings)
        pages.time_speaker(visitor, size, busiest, timings)
        pages.time_api(visitor, size, timings)
    goal = 100 if SIZES[size] > 1 else 50
    names = sorted((n for n in timings if len(timings[n]) > 1), key=timings.p95, reverse=True)
    print(f"{'':<56}{'median':>10}{'95th':>9}")
    for name in [n for place, n in enumerate(names) if place < shown or n in always]:
        p95 = timings.p95(name)
        print(f"{name:<56}{timings.median(name):>7.1f} ms{p95:>6.1f} ms{_verdict(p95, goal, 'ms')}")
    met = sum(timings.p95(name) <= goal for name in names)
    print(f"{met} of {len(names)} kinds of request are within {goal} ms.")


@contextmanager
def database_on(server: str) -> Iterator[str]:
    if not server:
        yield ""
        return
    name = f"benchmark_{uuid.uuid4().hex}"
    with psycopg.connect(server, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name}".encode())
        try:
            yield urlsplit(server)._replace(path=f"/{name}").geturl()
        finally:
            admin.execute(f"DROP DATABASE {name} WITH (FORCE)".encode())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", nargs="+", choices=SIZES, default=list(SIZES))
    parser.add_argument("--postgres", default="", metavar="URL", help="time on this server too")
    parser.add_argument("--no-sqlite", action="store_true")
    parser.add_argument("--shown", type=int, default=12, help="how many of the slowest requests")
    options = parser.parse_args()
    servers = [""] * (not options.no_sqlite) + [options.postgres] * bool(options.postgres)
    for size in options.sizes:
        if size == "voxceleb" and not DATA.is_dir():
            print(f"\nvoxceleb is left out: {DATA} is absent.")
            continue
        for server in servers:
            print(f"\n{size} on {'PostgreSQL' if server else 'SQLite'}", flush=True)
            with tempfile.TemporaryDirectory() as name, database_on(server) as url:
                product = Product(Path(name, "home"), {"DATABASE_URL": url})
                time_commands(product, size, Path(name))
                time_requests(product, size, Path(name), options.shown)


if __name__ == "__main__":
    main()
