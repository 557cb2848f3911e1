"""A threaded HTTP server on loopback that records its requests and spoils chosen answers."""

import gzip
import json
import random
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit


@dataclass
class Request:
    """`arrived` is by `time.time()`. `fault` names what was done to its answer."""

    arrived: float
    method: str
    path: str
    parameters: dict[str, list[str]]
    headers: Message
    fault: str = ""

    def get(self, name, default=""):
        return self.parameters.get(name, [default])[0]


@dataclass
class Answer:
    """`delivery` is `whole`, `drop` (hang up), `hang`, `trickle` or `short` (of its length)."""

    status: int = 200
    body: bytes = b""
    headers: dict[str, str] = field(default_factory=dict)
    delivery: str = "whole"


def json_answer(document, status=200, headers=None):
    kind = {"Content-Type": "application/json; charset=UTF-8"}
    return Answer(status, json.dumps(document).encode(), kind | (headers or {}))


class Server(ThreadingHTTPServer):
    """`app.answer(request)` gives the unspoilt answer, after `delay` seconds."""

    request_queue_size = 128

    def __init__(self, app):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.app = app
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.stopping = threading.Event()
        self._lock = threading.Lock()
        self.reset()

    def start(self):
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def stop(self):
        self.stopping.set()
        self.shutdown()
        self.server_close()

    def reset(self):
        self.requests = []
        self.delay = 0
        self._planned = []
        self.plan_at_random({}, 0, 0)

    def plan(self, name, spoil, on, times):
        first = len(self.requests) + on
        self._planned.append((first, first + times, name, spoil))

    def plan_at_random(self, faults, rate, seed):
        self._faults, self._rate, self._random = sorted(faults.items()), rate, random.Random(seed)

    def respond(self, request):
        with self._lock:
            self.requests.append(request)
            request.fault, spoil = self._fault(len(self.requests))
        self.stopping.wait(self.delay)
        return spoil(self.app.answer(request))

    def _fault(self, number):
        for first, end, name, spoil in self._planned:
            if first <= number < end:
                return name, spoil
        if self._random.random() < self._rate:
            return self._random.choice(self._faults)
        return "", lambda good: good


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        arrived, url = time.time(), urlsplit(self.path)
        form = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        method = self.headers.get("X-HTTP-Method-Override", self.command)
        parameters = parse_qs(f"{url.query}&{form}")
        answer = self.server.respond(Request(arrived, method, url.path, parameters, self.headers))
        # Clients that time out or are killed hang up first.
        with suppress(ConnectionError):
            self._deliver(answer)

    def do_POST(self):
        self.do_GET()

    def log_message(self, *arguments):
        """Silent: `Server.requests` is the log."""

    def _deliver(self, answer):
        if answer.delivery == "hang":
            self.server.stopping.wait(300)
        if answer.delivery in ("hang", "drop"):
            return
        body, headers = answer.body, dict(answer.headers)
        if "gzip" in self.headers.get("Accept-Encoding", ""):
            body, headers["Content-Encoding"] = gzip.compress(body, 1), "gzip"
        self.send_response(answer.status)
        for name, value in (headers | {"Content-Length": len(body)}).items():
            self.send_header(name, value)
        self.end_headers()
        if answer.delivery == "trickle":
            while not self.server.stopping.wait(0.05):
                self.wfile.write(b" ")
        else:
            self.wfile.write(body[: len(body) // 2] if answer.delivery == "short" else body)
