"""A workspace under measurement. Whatever a step does through it is timed and recorded."""

import re
import time
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from benchmarks.product import Product, ProductError, Usage
from benchmarks.results import Results, Series
from benchmarks.visitor import Body, Reply, Visitor, as_json, form

PASSWORD = "a benchmark's password"
SECONDS_A_KIND = 3
"""Requests of one kind are repeated no longer than this."""

_GOAL_SECONDS = {"ingest": 20, "rebuild": 3, "release": 5}
"""On VoxCeleb. A generated corpus's goal is to grow no faster than its size."""
_NO_PAGE = re.compile(r"/download/|/schema/|/predict/|/uploads/|\.(?!wav)\w+$")
"""Files that are made or read, which the goal for pages does not cover."""
_IDS = re.compile(
    r"(?<=/speakers/)[^/]+|(?<=/corpora/)[^/]+|(?<=/)(\d+(?=/|\.wav)|[\w-]{30,}(?=/))"
    r"|(?<=/reset/)[^/]+"
)
_DISTINCT = {"reaches", "lost", "has", "once", "show", "state", "format"}


def kind_of(url: str) -> str:
    """Addresses that differ only in their ids and values are one kind."""
    parts = urlsplit(url)
    path = _IDS.sub("*", parts.path).replace("/corpora/*/", "/…/")
    asked = {f"{k}={v}" if k in _DISTINCT else k for k, v in parse_qsl(parts.query)}
    query = "&".join(sorted(asked - {"corpus", "limit", "cursor"}))
    return f"{path}?{query}" if query else path


@dataclass
class Scene:
    """`size` is also the corpus's name. `samples` is how often each request is repeated."""

    results: Results
    product: Product
    size: str
    samples: int
    server: str = ""
    visitor: Visitor = field(default_factory=lambda: Visitor(0))
    note: str = ""
    has_goal: bool = True

    @property
    def database(self) -> str:
        return "PostgreSQL" if self.server else "SQLite"

    @property
    def folder(self) -> Path:
        return self.product.home.parent

    @property
    def goal(self) -> int:
        """For a request, in milliseconds."""
        return 100 if self.size in ("generated-10x", "report") else 50

    @property
    def root(self) -> str:
        return f"/corpora/{self.size}/"

    def noting(self, note: str, *, has_goal: bool = True) -> "Scene":
        """The same, with timings that are kept apart from others of their kind."""
        return replace(self, note=note, has_goal=has_goal)

    def step(self, name: str) -> AbstractContextManager[None]:
        return self.results.step(f"{self.size} on {self.database}, {name}")

    def series(self, name: str, unit: str, **goal: float | None) -> Series:
        name = f"{name}, {self.note}" if self.note else name
        return self.results.of(self.size, self.database, name, unit, **goal)

    @property
    def half(self) -> int:
        """Samples for side paths. Of 20, the 95th percentile is still not the largest."""
        return max(self.samples // 2, 1)

    def repeats(self, samples: int = 0, kinds: int = 1) -> Iterator[int]:
        deadline = time.monotonic() + SECONDS_A_KIND * kinds
        for number in range(samples or self.samples):
            if number > 1 and time.monotonic() > deadline:
                break
            yield number

    def record(self, command: str, usage: Usage) -> None:
        plain = self.size == "voxceleb" and not self.note
        goal = 1 if command == "status" else _GOAL_SECONDS.get(command) if plain else None
        series = self.series(f"voxledger {command}", "s", at_most=goal)
        series.add(usage.seconds)
        series.megabytes = max(series.megabytes, usage.megabytes)
        self.results.used.add(("voxledger", command))

    def command(self, name: str, *args: str | Path) -> Any:
        usage = self.product.timed(name, *args)
        self.record(name, usage)
        return usage.result

    def send(
        self,
        method: str,
        url: str,
        body: Body | None = None,
        headers: Mapping[str, str] | None = None,
    ) -> Reply:
        reply, path = self.visitor.send(method, url, body, headers), urlsplit(url).path
        at_most = self.goal if self.has_goal and not _NO_PAGE.search(path) else None
        self.series(f"{method} {kind_of(url)}", "ms", at_most=at_most).add(reply.milliseconds, url)
        self.results.used.add((method, path))
        return reply

    def get(self, url: str) -> Reply:
        return self.send("GET", url)

    def api(self, url: str, method: str = "POST", /, **said: object) -> Any:
        return self.send(method, f"/api{url}", as_json(said)).json

    def post(self, url: str, /, **fields: object) -> Reply:
        return self.submit(url, form(**fields))

    def submit(self, url: str, body: Body) -> Reply:
        """The page that a form leads to, with its address as `location`."""
        reply = self.send("POST", url, body)
        while reply.location:
            reply = replace(self, note="", has_goal=True).get(url := reply.location)
        if refusal := re.search(r'class="message error[^>]*>([^<]+)', reply.text):
            raise ProductError(f"{url} says: {refusal[1]}")
        return reply._replace(location=url)

    def read(self, url: str) -> Any:
        """Asks the API for what a step needs to know. It is not timed."""
        return self.visitor.send("GET", f"/api{url}").json

    @contextmanager
    def job(self, name: str) -> Iterator[None]:
        """Times from the start of the block until every job that it started has ended."""
        before = max((job["id"] for job in self.read("/jobs/?limit=1")["results"]), default=0)
        started = time.perf_counter()
        yield
        while True:
            jobs = [job for job in self.read("/jobs/?limit=8")["results"] if job["id"] > before]
            seconds = time.perf_counter() - started
            if all(job["finished_at"] for job in jobs) or seconds > 900:
                break
            time.sleep(min(0.5, 0.05 + seconds / 50))
        if not jobs or any(job["state"] != "done" for job in jobs):
            ends = [(job["state"], job["error"]) for job in jobs]
            raise ProductError(f"{name}: {ends or 'no job was started'}")
        self.series(f"{name}, to the job's end", "s").add(seconds)

    def sign_up(self, url: str, username: str) -> "Scene":
        """The same, as a new account."""
        new = replace(self, visitor=Visitor(self.visitor.port))
        new.get(url)
        hashing = new.noting("", has_goal=False)
        hashing.post(url, username=username, password1=PASSWORD, password2=PASSWORD)
        return new

    def invite(self, username: str) -> "Scene":
        invited = self.post("/team/invitations/", role="annotator")
        return self.sign_up(invited.find(r"/join/[\w-]+/"), username)

    @contextmanager
    def serving(self, *options: str) -> Iterator["Scene"]:
        """The same, as the first curator of a server that nothing has warmed up."""
        started = time.perf_counter()
        with self.product.running("serve", "--port", "0", *options) as usage:
            lines = (usage.output.readline() + usage.output.readline()).decode()
            seconds = time.perf_counter() - started
            setup = urlsplit(re.findall(r"http://\S+", lines)[1])
            yield replace(self, visitor=Visitor(setup.port or 0)).sign_up(setup.path, "timer")
        usage.seconds = seconds
        self.noting("to its address; memory over all requests and jobs").record("serve", usage)
