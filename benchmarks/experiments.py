"""Experiments as users run them: from a cold cache, on two workers, and at a large size."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.kaldi import THREAD_VARIABLES

COMMAND = (sys.executable, "-m", "voxledger")
SHARDED = ("features", "statistics", "i-vectors")
WORKER_START_SECONDS = 4

# Both run in `voxledger shell`.
BY_WORKERS = """
import json, time
from curation.models import Corpus
from modeling.experiments.starting import start_from_web
experiment = start_from_web(Corpus.named(""), recipe="quick", username="benchmark")
while not experiment.job.finished:
    time.sleep(0.5)
    experiment.refresh_from_db()
print(json.dumps(experiment.about))
"""
OPEN_REPORT = """
import statistics, timeit
from django.contrib.auth.models import User
from django.test import Client
from modeling.models import Experiment
client, url = Client(SERVER_NAME="localhost"), Experiment.objects.get().get_absolute_url()
client.force_login(User.objects.create_user("benchmark", is_superuser=True))
assert b"Worst errors" in client.get(url).content
print(statistics.median(timeit.repeat(lambda: client.get(url), number=1, repeat=21)))
"""
IMPORTED = """
embeddings.made = { kind = "imported", path = "vectors.npz" }
tables = [{ title = "Age", task = "age", embeddings = ["made"], predictors = ["ridge"] }]
"""


class Home:
    """An empty data folder, and commands in it."""

    def __init__(self, folder: Path, threads: int | None) -> None:
        self.folder = folder
        self.env = os.environ | {"VOXLEDGER_HOME": str(folder), "DATABASE_URL": "", "REDIS_URL": ""}
        self.env |= dict.fromkeys(THREAD_VARIABLES if threads else (), str(threads))

    def run(self, *arguments: str | Path) -> str:
        done = subprocess.run([*COMMAND, *arguments], env=self.env, capture_output=True, text=True)
        if done.returncode:
            raise SystemExit(done.stderr[-2000:])
        return done.stdout

    def shell(self, script: str) -> Any:
        return json.loads(self.run("shell", "--no-imports", "-v0", "-c", script))


@contextmanager
def new_home(threads: int | None = None) -> Iterator[Home]:
    with tempfile.TemporaryDirectory() as folder:
        yield Home(Path(folder), threads)


def cold(corpus: Path) -> None:
    with new_home() as home:
        home.run("ingest", corpus)
        began = time.perf_counter()
        found = json.loads(home.run("experiment", "quick", "--json"))
        best = {k: v for run in found["runs"] if run["best"] for k, v in run["metrics"].items()}
        print(f"quick from a cold cache: {time.perf_counter() - began:.0f} s (goal 120)")
        print(f"  MAE {best['mae']:.2f} (goal 9.6), F1 {best['f1']:.3f} (goal 0.98)")


def workers(corpus: Path) -> None:
    seconds = []
    for count in (1, 2):
        with new_home(threads=1) as home, ExitStack() as stack:
            home.run("ingest", corpus)
            log = stack.enter_context((home.folder / "workers.log").open("w"))
            for _ in range(count):
                worker = subprocess.Popen(
                    [*COMMAND, "worker"], env=home.env, stdout=log, stderr=log
                )
                stack.callback(stack.enter_context(worker).terminate)
            time.sleep(WORKER_START_SECONDS)
            about = home.shell(BY_WORKERS)
        seconds.append(dict(about["timings"]))
        print(
            f"{count} worker(s) of one thread: {about['seconds']} s in all; "
            f"{about['shards_by_other_workers']} shards were shared"
        )
    for name in SHARDED:
        one, two = (each[name] for each in seconds)
        goal = " (goal 1.8)" * (name == "features")
        print(f"  {name}: {one} s and {two} s, {one / two:.2f}x{goal}")


def report(predictions: int, clips: int = 50) -> None:
    """Imported vectors stand in for audio. A fifth as many speakers train as are tested."""
    tested, random = predictions // clips, np.random.default_rng(0)
    ages = random.integers(18, 80, tested + tested // 5)
    rows = [f"s{n},{age},{'test' if n < tested else 'train'}" for n, age in enumerate(ages)]
    ids = [f"s{n}/talk/{clip}" for n in range(len(ages)) for clip in range(clips)]
    vectors = random.normal(np.repeat(ages, clips)[:, None], 50, (len(ids), 32)).astype(np.float32)
    with new_home() as home:
        files = {
            home.folder / "speakers.csv": "\n".join(["speaker_id,age,split", *rows]),
            home.folder / "utterances.txt": "\n".join(ids),
        }
        for path, text in {**files, home.folder / "recipe.toml": IMPORTED}.items():
            path.write_text(text)
        np.savez(home.folder / "vectors.npz", ids=ids, vectors=vectors)
        home.run("ingest", *files, "--corpus", "large")
        found = json.loads(home.run("experiment", home.folder / "recipe.toml", "--json"))
        count = found["tables"][0]["counts"]["test"]["utterances"]
        print(f"{count:,} test predictions: the experiment took {found['seconds']} s")
        print(f"  its report opens in {1000 * home.shell(OPEN_REPORT):.0f} ms (goal 100)")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="a folder with audio and a table of speakers")
    parser.add_argument("--only", choices=["cold", "workers", "report"])
    parser.add_argument("--predictions", type=int, default=100_000)
    options = parser.parse_args()
    if options.only in (None, "cold"):
        cold(options.corpus)
    if options.only in (None, "workers"):
        workers(options.corpus)
    if options.only in (None, "report"):
        report(options.predictions)


if __name__ == "__main__":
    main()
