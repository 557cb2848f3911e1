"""Uses a running server as a browser would, and times each request on loopback."""

import html
import re
import statistics
import time
from collections import defaultdict
from collections.abc import Iterator
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from typing import NamedTuple
from urllib.parse import urlencode, urljoin


class Reply(NamedTuple):
    status: int
    text: str
    location: str
    milliseconds: float

    def field(self, name: str) -> str:
        """The first value that a form on the page would send under this name."""
        found = re.search(rf'name="{name}" value="([^"]*)"', self.text)
        return html.unescape(found[1]) if found else ""

    def links(self, base: str) -> Iterator[str]:
        for href in re.findall(r'<a [^>]*href="([^"#]+)"', self.text):
            yield urljoin(base, html.unescape(href))


class Visitor:
    def __init__(self, port: int) -> None:
        self.connection = HTTPConnection("127.0.0.1", port, timeout=900)
        self.cookies = SimpleCookie()

    def send(
        self, path: str, body: bytes | None = None, headers: dict[str, str] | None = None
    ) -> Reply:
        sent = {"Cookie": "; ".join(f"{k}={v.value}" for k, v in self.cookies.items())}
        sent["X-CSRFToken"] = "".join(v.value for k, v in self.cookies.items() if "csrf" in k)
        method = "GET" if body is None else "POST"
        started = time.perf_counter()
        self.connection.request(method, path, body, sent | (headers or {}))
        response = self.connection.getresponse()
        content = response.read()
        took = 1000 * (time.perf_counter() - started)
        text = content.decode(errors="replace")
        if response.status >= 400:
            raise RuntimeError(f"{method} {path}: {response.status}\n{text[-500:]}")
        for cookie in response.headers.get_all("Set-Cookie", []):
            self.cookies.load(cookie)
        return Reply(response.status, text, response.headers.get("Location", ""), took)

    def post(self, path: str, headers: dict[str, str] | None = None, **fields: object) -> Reply:
        form = {"Content-Type": "application/x-www-form-urlencoded"}
        return self.send(path, urlencode(fields).encode(), form | (headers or {}))


class Timings(defaultdict[str, list[float]]):
    def __init__(self) -> None:
        super().__init__(list)

    def add(self, name: str, reply: Reply) -> Reply:
        self[name].append(reply.milliseconds)
        return reply

    def median(self, name: str) -> float:
        return statistics.median(self[name])

    def p95(self, name: str) -> float:
        return statistics.quantiles(self[name], n=20, method="inclusive")[-1]
