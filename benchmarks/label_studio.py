"""Label Studio beside VoxLedger, both on SQLite and loopback, holding VoxCeleb's appearances.

Label Studio is optional. Install it in an environment of its own, and name its program.
"""

import argparse
import json
import os
import signal
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any

from benchmarks.product import DATA, LISTS, NOWHERE
from benchmarks.results import Results
from benchmarks.run import Run
from benchmarks.scene import Scene
from benchmarks.steps import review
from benchmarks.visitor import Reply, Visitor, as_json

GOAL = 3
REQUESTS = 40
TOKEN = "benchmark0token"
LABELLING = (
    '<View><Text name="who" value="$speaker"/><Choices name="gender" toName="who">'
    '<Choice value="female"/><Choice value="male"/></Choices></View>'
)
IMPORT, LIST, ANSWER = "import the appearances", "list 50", "save an answer and fetch the next"


def ours(scene: Scene) -> dict[str, float]:
    scene.product.run("status")  # The peer's empty database is not timed either.
    seconds = scene.product.timed("ingest", *(DATA / "voxceleb" / name for name in LISTS)).seconds
    scene.product.run("ingest", DATA / "voxceleb", DATA / "people")
    # Apart from the run's timings, which have these requests already.
    with replace(scene, size="voxceleb", results=Results()).serving() as curator:
        url = f"{curator.root}appearances/?page="
        lists = [curator.get(f"{url}{page + 1}").milliseconds for page in range(REQUESTS)]
        list(islice(review.answers(curator), REQUESTS))
    answer = curator.series(review.WITH_NEXT, "ms").median
    return {IMPORT: 1000 * seconds, LIST: statistics.median(lists), ANSWER: answer}


@contextmanager
def _peer(program: Path, folder: Path) -> Iterator[Visitor]:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    quiet = dict.fromkeys(("COLLECT_ANALYTICS", "LATEST_VERSION_CHECK"), "false")
    quiet |= dict.fromkeys(("SENTRY_DSN", "FRONTEND_SENTRY_DSN", "PYTHONPATH"), "")
    quiet |= dict.fromkeys(("http_proxy", "https_proxy"), NOWHERE)
    command = f"start --no-browser --internal-host 127.0.0.1 --port {port} --log-level ERROR"
    account = f"--username timer@localhost.test --password {TOKEN} --user-token {TOKEN}"
    arguments = [*f"{command} {account} --enable-legacy-api-token".split(), f"--data-dir={folder}"]
    with subprocess.Popen(
        [program, *arguments],
        env=os.environ | quiet | {"LABEL_STUDIO_BASE_DATA_DIR": str(folder)},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    ) as server:
        try:
            while server.poll() is None and not _listens(port):
                time.sleep(1)
            yield Visitor(port)
        finally:
            os.killpg(server.pid, signal.SIGKILL)


def _listens(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def theirs(program: Path, folder: Path) -> dict[str, float]:
    tasks = [
        {"speaker": speaker, "video": video}
        for name in LISTS
        if name.endswith(".json")
        for speaker, videos in json.loads((DATA / "voxceleb" / name).read_bytes()).items()
        for video in videos
    ]
    timings: dict[str, list[float]] = {IMPORT: [], LIST: [], ANSWER: []}
    with _peer(program, folder) as visitor:

        def call(path: str, body: Any = None) -> Reply:
            method, headers = "POST" if body else "GET", {"Authorization": f"Token {TOKEN}"}
            return visitor.send(method, path, body and as_json(body), headers)

        made = call("/api/projects/", {"title": "VoxCeleb", "label_config": LABELLING})
        project = made.json["id"]
        timings[IMPORT].append(call(f"/api/projects/{project}/import", tasks).milliseconds)
        for page in range(1, REQUESTS + 1):
            listed = call(f"/api/tasks/?project={project}&page={page}&page_size=50")
            timings[LIST].append(listed.milliseconds)
        chosen = {"from_name": "gender", "to_name": "who", "type": "choices"}
        answer = {"result": [chosen | {"value": {"choices": ["female"]}}]}
        task = call(f"/api/projects/{project}/next/")
        for _ in range(REQUESTS):
            saved = call(f"/api/tasks/{task.json['id']}/annotations/", answer)
            task = call(f"/api/projects/{project}/next/")
            timings[ANSWER].append(saved.milliseconds + task.milliseconds)
    return {name: statistics.median(values) for name, values in timings.items()}


def compare(run: Run, program: Path) -> None:
    with run.part("label-studio"), run.scene("label-studio") as scene:
        peer, own = theirs(program, scene.folder / "peer"), ours(scene)
        for work in peer:
            scene.series(f"{work}, Label Studio's median", "ms").add(peer[work])
            scene.series(f"{work}, VoxLedger's median", "ms").add(own[work])
            scene.series(f"{work}, ratio", "x", at_least=GOAL).add(peer[work] / own[work])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="such as peer/bin/label-studio")
    program = parser.parse_args().program
    with tempfile.TemporaryDirectory() as folder:
        compare(run := Run(Path(folder), Results()), program)
    sys.exit(bool(run.results.failures))


if __name__ == "__main__":
    main()
