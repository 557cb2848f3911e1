"""One HTTP request, and what its failures mean."""

import gzip
import json
import re
import time
import zlib
from collections.abc import Callable, Mapping
from datetime import UTC, datetime
from email.message import Message
from email.utils import parsedate_to_datetime
from functools import cache
from http.client import HTTPException, InvalidURL
from typing import Any, NamedTuple
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import HTTPRedirectHandler, OpenerDirector, Request, build_opener

from anyascii import anyascii

from curation.sources.errors import Refused, TryAgain
from curation.sources.service import Access
from curation.sources.text import clean

_TAG = re.compile(r"<[^<>]*>")
_BAD_ENDPOINT = "The endpoint must be an http or https address. Correct it in the settings."
_ADVICE = {
    401: "The endpoint wants a login. Use a public one.",
    403: "This address or User-Agent may be banned, which can last a day. "
    "Check the contact in the settings, and wait before fetching again.",
    404: "Check the endpoint in the settings.",
}


class Response(NamedTuple):
    status: int
    headers: Message
    body: bytes


def user_agent(access: Access) -> str:
    contact = " ".join(re.findall(r"[!-~]+", anyascii(access.contact)))
    return f"VoxLedger/1 ({contact})" if contact else "VoxLedger/1"


def checked_endpoint(url: str) -> str:
    """urllib would also open `file:` and `ftp:` addresses."""
    try:
        parts = urlsplit(url)
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        usable = False
    if not usable or not url.isascii() or "@" in parts.netloc:
        raise Refused(_BAD_ENDPOINT)
    return url


def send(
    access: Access, url: str, headers: Mapping[str, str] | None = None, body: bytes | None = None
) -> Response:
    own = {"User-Agent": user_agent(access), "Accept-Encoding": "gzip"}
    request = Request(checked_endpoint(url), body, {**(headers or {}), **own})
    return receive(lambda: _opener().open(request, timeout=access.timeout), access.timeout)


def receive(connect: Callable[[], Any], timeout: float, *, divisible: bool = False) -> Response:
    """Reads what `connect` opens. A time-out asks for a smaller batch if that is `divisible`."""
    deadline = time.monotonic() + timeout
    try:
        try:
            stream = connect()
        except HTTPError as error:
            stream = error
        with stream:
            return Response(stream.status, stream.headers, _body(stream, deadline))
    except (InvalidURL, UnicodeError):
        failure: Exception = Refused(_BAD_ENDPOINT)
    except TimeoutError:
        failure = TryAgain(f"No whole reply came within {timeout:g} seconds.", too_big=divisible)
    except OSError as error:
        failure = TryAgain(f"The connection failed: {getattr(error, 'reason', error)}")
    except (HTTPException, EOFError, zlib.error):
        failure = TryAgain("The reply was cut off or garbled.")
    # Raised out here so that nothing the server sent is chained to it.
    raise failure


def document(response: Response, *, too_big: bool = False) -> dict[str, Any]:
    """The JSON object in a successful reply. `too_big` is passed on if it is none."""
    status = response.status
    if 300 <= status < 400:
        raise Refused(f"The endpoint has moved (HTTP {status}). Enter its new address.")
    if 400 <= status < 500 and status not in (408, 429) and not too_big:
        advice = _ADVICE.get(status) or f"It said: {excerpt(response.body)}"
        raise Refused(f"The service refused the request (HTTP {status}). {advice}")
    if status != 200:
        what = "is limiting requests" if status == 429 and not too_big else "gave no whole answer"
        raise TryAgain(f"The service {what} (HTTP {status}).", retry_after(response), too_big)
    found = json_object(response.body)
    if found is None:
        raise TryAgain("The reply was cut off, or is not JSON.", too_big=too_big)
    return found


def json_object(body: bytes) -> dict[str, Any] | None:
    try:
        found = json.loads(body)
    except (ValueError, RecursionError):
        return None
    return found if isinstance(found, dict) else None


def listed(value: Any) -> list[Any]:
    """Iterating over an empty string or object would pass for "nothing found"."""
    if not isinstance(value, list):
        raise TypeError("Expected a list.")
    return value


def excerpt(said: bytes | str) -> str:
    text = said.decode(errors="replace") if isinstance(said, bytes) else said
    return " ".join(clean(_TAG.sub("", text)).split())[:300]


def retry_after(response: Response) -> float | None:
    """In seconds, whether the header gives those or a date."""
    value = response.headers.get("Retry-After", "").strip()
    if re.fullmatch(r"[0-9]{1,9}(\.[0-9]+)?", value):
        return float(value)
    try:
        moment = parsedate_to_datetime(value)
    except (ValueError, OverflowError):
        return None
    moment = moment.replace(tzinfo=moment.tzinfo or UTC)
    return max(0.0, (moment - datetime.now(UTC)).total_seconds())


def _body(stream: Any, deadline: float) -> bytes:
    # The socket's time-out starts again with every byte, so it never ends a trickle.
    chunks = []
    while chunk := stream.read1(65_536):
        if time.monotonic() > deadline:
            raise TimeoutError
        chunks.append(chunk)
    body = b"".join(chunks)
    return gzip.decompress(body) if stream.headers.get("Content-Encoding") == "gzip" else body


class _NoRedirects(HTTPRedirectHandler):
    """A redirect would take the key's header to another host."""

    def redirect_request(self, *args: Any, **kwargs: Any) -> None:
        return None


@cache
def _opener() -> OpenerDirector:
    return build_opener(_NoRedirects)
