"""Experiments as users run them: from a cold cache, on two workers, and at a large size."""

import argparse
import json
import re
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

import numpy as np

from benchmarks.kaldi import THREAD_VARIABLES
from benchmarks.product import ProductError
from benchmarks.results import Results
from benchmarks.run import Run, take
from benchmarks.scene import Scene
from benchmarks.steps import api, models
from modeling.recipes.texts import built_in

PAIRS = 3
PREDICTIONS = 100_000
WORKER_START_SECONDS = 3
IMPORTED = """
embeddings.made = { kind = "imported", path = "vectors.npz" }
tables = [{ title = "Age", task = "age", embeddings = ["made"], predictors = ["ridge"] }]
"""


def cold(run: Run, corpus: Path) -> None:
    with run.part("quick"), run.scene("quick") as scene:
        scene.product.run("ingest", corpus)
        cold = scene.noting("quick from a cold cache")
        runs = cold.command("experiment", "quick")["runs"]
        cold.series("voxledger experiment", "s").at_most = 120
        best = {k: v for each in runs if each["best"] for k, v in each["metrics"].items()}
        scene.series("MAE", "y", at_most=9.6).add(best["mae"])
        scene.series("F1", "", at_least=0.98).add(best["f1"])


def _features(scene: Scene, corpus: Path, workers: int) -> float:
    """Those of `quick`. The system after them is cut down, since it is not timed here."""
    text = re.sub(r"(gaussians|dimensions) = \d+", r"\1 = 4", built_in()["quick"].text)
    scene.product.run("ingest", corpus, "--corpus", scene.size)
    with ExitStack() as stack:
        for _ in range(workers):
            stack.enter_context(scene.product.running("worker"))
        curator = stack.enter_context(scene.serving("--no-worker"))
        time.sleep(WORKER_START_SECONDS)
        asked = curator.api("/experiments/", corpus=scene.size, text=text)
        while (job := curator.read(f"/jobs/{asked['job']}/"))["finished_at"] is None:
            time.sleep(1)
    if job["state"] != "done":
        raise ProductError(job["error"])
    [(about,)] = scene.product.rows("SELECT about FROM modeling_experiment")
    scene.results.used.add(("voxledger", "worker"))
    return float(dict(json.loads(about)["timings"])["features"])


def workers(run: Run, corpus: Path) -> None:
    """Each worker has one thread. The pairs alternate in which count goes first."""
    with run.part("workers"):
        for pair in range(PAIRS):
            seconds = {}
            for count in (2, 1) if pair % 2 else (1, 2):
                with run.scene("workers", "", dict.fromkeys(THREAD_VARIABLES, "1")) as scene:
                    seconds[count] = _features(scene, corpus, count)
                    scene.series(f"features on {count} worker(s)", "s").add(seconds[count])
            speed = scene.series("features, two workers against one", "x", at_least=1.8)
            speed.add(seconds[1] / seconds[2])


def _write_large(folder: Path, predictions: int, clips: int = 50) -> list[Path]:
    """Imported vectors stand in for audio. A fifth as many speakers train as are tested."""
    tested, random = predictions // clips, np.random.default_rng(0)
    ages = random.integers(18, 80, tested + tested // 5)
    rows = [f"s{n},{age},{'test' if n < tested else 'train'}" for n, age in enumerate(ages)]
    ids = [f"s{n}/talk/{clip}" for n in range(len(ages)) for clip in range(clips)]
    vectors = random.normal(np.repeat(ages, clips)[:, None], 50, (len(ids), 32)).astype(np.float32)
    files = {
        folder / "speakers.csv": "\n".join(["speaker_id,age,split", *rows]),
        folder / "utterances.txt": "\n".join(ids),
    }
    for path, text in {**files, folder / "recipe.toml": IMPORTED}.items():
        path.write_text(text)
    np.savez(folder / "vectors.npz", ids=ids, vectors=vectors)
    return list(files)


def _reads(scene: Scene) -> None:
    api.read_all(scene, models.WITHIN)


def report(run: Run, server: str = "", predictions: int = PREDICTIONS) -> None:
    with run.part("report", server), run.scene("report", server) as scene:
        scene.command("ingest", *_write_large(scene.folder, predictions), "--corpus", scene.size)
        scene.command("release", "1", "--out", scene.folder / "release")
        large = scene.noting(f"{predictions:,} test predictions")
        large.command("experiment", scene.folder / "recipe.toml", "--release", "1")
        with scene.serving("--no-worker") as curator:
            take(curator, [models.reports, _reads])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="a folder with audio and a table of speakers")
    parser.add_argument("--only", choices=["cold", "workers", "report"])
    parser.add_argument("--predictions", type=int, default=PREDICTIONS)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        run = Run(Path(folder), Results())
        if options.only in (None, "cold"):
            cold(run, options.corpus.resolve())
        if options.only in (None, "workers"):
            workers(run, options.corpus.resolve())
        if options.only in (None, "report"):
            report(run, predictions=options.predictions)
    sys.exit(bool(run.results.failures))


if __name__ == "__main__":
    main()
