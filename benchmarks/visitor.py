"""Uses a running server as a browser would, and times each request on loopback."""

import html
import json
import re
import time
from collections.abc import Iterator, Mapping
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlencode, urljoin

from benchmarks.product import ProductError

_BOUNDARY = "a-benchmarks-boundary"


class Reply(NamedTuple):
    status: int
    text: str
    location: str
    milliseconds: float

    @property
    def json(self) -> Any:
        return json.loads(self.text or "{}")

    def field(self, name: str) -> str:
        """The first value that a form on the page would send under this name."""
        found = re.search(rf'name="{name}" value="([^"]*)"', self.text)
        return html.unescape(found[1]) if found else ""

    def find(self, pattern: str) -> str:
        """The last match, which must be there."""
        if not (found := re.findall(pattern, self.text)):
            raise ProductError(f"The page has nothing like {pattern}")
        return html.unescape(str(found[-1]))

    def links(self, base: str) -> Iterator[str]:
        for href in re.findall(r'<a [^>]*href="([^"#]+)"', self.text):
            yield urljoin(base, html.unescape(href))


class Body(NamedTuple):
    kind: str
    content: bytes


def form(**fields: object) -> Body:
    return Body("application/x-www-form-urlencoded", urlencode(fields, doseq=True).encode())


def as_json(value: object) -> Body:
    return Body("application/json", json.dumps(value).encode())


def attached(field: str, path: Path) -> Body:
    about = f'Content-Disposition: form-data; name="{field}"; filename="{path.name}"'
    start, end = f"--{_BOUNDARY}\r\n{about}\r\n\r\n", f"\r\n--{_BOUNDARY}--\r\n"
    content = start.encode() + path.read_bytes() + end.encode()
    return Body(f"multipart/form-data; boundary={_BOUNDARY}", content)


class Visitor:
    def __init__(self, port: int) -> None:
        self.port = port
        self.cookies = SimpleCookie()

    def send(
        self,
        method: str,
        path: str,
        body: Body | None = None,
        headers: Mapping[str, str] | None = None,
    ) -> Reply:
        sent = {"Cookie": "; ".join(f"{k}={v.value}" for k, v in self.cookies.items())}
        sent["X-CSRFToken"] = "".join(v.value for k, v in self.cookies.items() if "csrf" in k)
        sent |= {"Content-Type": body.kind} if body else {}
        # A new one each time, since the server drops those that idle during a long command.
        connection = HTTPConnection("127.0.0.1", self.port, timeout=900)
        started = time.perf_counter()
        connection.request(method, path, body and body.content, {**sent, **(headers or {})})
        response = connection.getresponse()
        content = response.read()
        took = 1000 * (time.perf_counter() - started)
        connection.close()
        text = content.decode(errors="replace")
        if response.status >= 400:
            said = re.findall(r'role="alert"[^>]*>([^<]+)', text) or [text[-500:]]
            raise ProductError(f"{method} {path}: {response.status} {said[0]}")
        for cookie in response.headers.get_all("Set-Cookie", []):
            self.cookies.load(cookie)
        return Reply(response.status, text, response.headers.get("Location", ""), took)
