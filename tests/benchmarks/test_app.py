import json
import os
import subprocess
import sys

from benchmarks.corpora import PARTS
from benchmarks.product import ROOT, ProductError
from benchmarks.report import add_growth, missed
from benchmarks.results import Results


def test_the_steps_work_on_the_sample(tmp_path):
    out = tmp_path / "timings.json"
    # These would double the test's time.
    parts = [part for part in PARTS if part not in ("exports", "backup", "models")]
    options = ["--sizes", "sample", "--samples", "1", "--out", out, "--only", *parts]
    done = subprocess.run(
        [sys.executable, "-m", "benchmarks.app", *options],
        cwd=ROOT,
        env=os.environ | {"OMP_NUM_THREADS": "1"},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    found = json.loads(out.read_text())
    assert "POST /…/conflicts/*/" in {each["name"] for each in found["timings"]}
    assert {"voxledger fetch", "POST /imports/download/"} <= set(found["untimed"])
    timed = {"voxledger compare", "POST /uploads/<token>/", "GET /api/speakers/<pk>/claims/"}
    assert not timed & set(found["untimed"])


def test_a_failed_step_is_kept_and_the_run_goes_on():
    results = Results()
    with results.step("first"):
        raise ProductError("refused")
    assert results.failures == ["first: refused"]


def test_slow_first_views_memory_and_growth_are_missed_goals():
    results = Results()
    results.of("generated-1x", "SQLite", "voxledger ingest", "s").add(2)
    large = results.of("generated-10x", "SQLite", "voxledger ingest", "s")
    large.add(22)
    large.megabytes = 2500
    for name, values in (("cold", [900] + [9] * 39), ("one hiccup", [9] * 39 + [900])):
        results.of("voxceleb", "SQLite", name, "ms", at_most=50).values = values
    add_growth(results)
    assert missed(results) == [
        "generated-10x on SQLite, voxledger ingest: 2,500 MB, goal 2,000",
        "voxceleb on SQLite, cold: 900.0 ms the first time, goal 50",
        "1x to 10x on SQLite, voxledger ingest: 11.0 x, goal 10",
    ]
