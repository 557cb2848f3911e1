"""Label Studio beside VoxLedger, both on SQLite and loopback, holding VoxCeleb's appearances.

Label Studio is optional. Install it in an environment of its own, and name its program.
"""

import argparse
import json
import os
import signal
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from benchmarks import pages
from benchmarks.app import timed, visiting
from benchmarks.product import DATA, LISTS, Product
from benchmarks.visitor import Reply, Timings, Visitor

GOAL = 3
REQUESTS = 40
TOKEN = "benchmark0token"
LABELLING = (
    '<View><Text name="who" value="$speaker"/><Choices name="gender" toName="who">'
    '<Choice value="female"/><Choice value="male"/></Choices></View>'
)
IMPORT, LIST, ANSWER = "import the appearances", "list 50", "save an answer and fetch the next"


def ours(folder: Path) -> dict[str, float]:
    product, timings = Product(folder), Timings()
    product.run("status")  # The peer's empty database is not timed either.
    seconds, _ = timed(product, "ingest", *(DATA / "voxceleb" / name for name in LISTS))
    product.run("ingest", DATA / "voxceleb", DATA / "people")
    with visiting(product) as visitor:
        for page in range(1, REQUESTS + 1):
            timings.add(LIST, visitor.send(f"/corpora/voxceleb/appearances/?page={page}"))
        pages.time_decisions(visitor, "voxceleb", REQUESTS, timings)
    answer = timings.median(pages.WITH_NEXT)
    return {IMPORT: 1000 * seconds, LIST: timings.median(LIST), ANSWER: answer}


@contextmanager
def _peer(program: Path, folder: Path) -> Iterator[Visitor]:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    quiet = dict.fromkeys(("COLLECT_ANALYTICS", "LATEST_VERSION_CHECK"), "false")
    quiet |= dict.fromkeys(("SENTRY_DSN", "FRONTEND_SENTRY_DSN", "PYTHONPATH"), "")
    quiet |= dict.fromkeys(("http_proxy", "https_proxy"), "http://127.0.0.1:9")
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
    timings = Timings()
    with _peer(program, folder) as visitor:

        def call(path: str, body: Any = None) -> Reply:
            headers = {"Authorization": f"Token {TOKEN}", "Content-Type": "application/json"}
            return visitor.send(path, body and json.dumps(body).encode(), headers)

        made = call("/api/projects/", {"title": "VoxCeleb", "label_config": LABELLING})
        project = json.loads(made.text)["id"]
        timings.add(IMPORT, call(f"/api/projects/{project}/import", tasks))
        for page in range(1, REQUESTS + 1):
            timings.add(LIST, call(f"/api/tasks/?project={project}&page={page}&page_size=50"))
        chosen = {"from_name": "gender", "to_name": "who", "type": "choices"}
        answer = {"result": [chosen | {"value": {"choices": ["female"]}}]}
        task = call(f"/api/projects/{project}/next/")
        for _ in range(REQUESTS):
            saved = call(f"/api/tasks/{json.loads(task.text)['id']}/annotations/", answer)
            task = call(f"/api/projects/{project}/next/")
            timings[ANSWER].append(saved.milliseconds + task.milliseconds)
    return {name: timings.median(name) for name in timings}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="such as peer/bin/label-studio")
    program = parser.parse_args().program
    with tempfile.TemporaryDirectory() as name:
        peer, own = theirs(program, Path(name, "peer")), ours(Path(name, "own"))
    print(f"{'median ms':<36}{'Label Studio':>13}{'VoxLedger':>11}{'ratio':>8}")
    for work in peer:
        ratio = peer[work] / own[work]
        verdict = f"goal {GOAL}x: {'met' if ratio >= GOAL else 'MISSED'}"
        print(f"{work:<36}{peer[work]:>13,.1f}{own[work]:>11,.1f}{ratio:>7.1f}x  {verdict}")


if __name__ == "__main__":
    main()
