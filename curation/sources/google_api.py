"""Calls to Google's APIs with a key, and what their errors mean."""

import re
from collections.abc import Mapping
from datetime import UTC, datetime, time, timedelta
from functools import lru_cache
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from curation.sources import web
from curation.sources.errors import OutOfQuota, Refused, TryAgain
from curation.sources.service import Access

_KEY = re.compile(r"[!-~]+")
_DAILY = re.compile(r"quotaExceeded|dailyLimitExceeded|per ?day", re.I)
_THROTTLED = re.compile(r"rate_?limit_?exceeded", re.I)
_REFUSALS = {
    "keyInvalid|keyExpired|API_KEY_INVALID|API key (not valid|expired)": (
        "Google does not accept the key. Enter a valid one in the settings."
    ),
    "accessNotConfigured|SERVICE_DISABLED": (
        "This API is disabled for the key's project. Enable it in the Google Cloud console."
    ),
    r"forbidden|API_KEY_\w+_BLOCKED|PERMISSION_DENIED": (
        "The key may not call this API from here. "
        "Check its restrictions in the Google Cloud console."
    ),
}


class Method(NamedTuple):
    """As the API's discovery document names it."""

    api: str
    version: str
    resource: str
    name: str


def call(access: Access, method: Method, **parameters: Any) -> dict[str, Any]:
    key = access.key.strip()
    if not _KEY.fullmatch(key):
        raise Refused("The key is missing or malformed. Enter it in the settings.")
    resource = _resource(method, web.checked_endpoint(access.endpoint))
    request = getattr(resource, method.name)(**parameters)
    # In the URL, the key would be part of exceptions and of proxies' logs.
    request.headers["X-Goog-Api-Key"] = key
    found: dict[str, Any] = request.execute(http=_Transport(access, key))
    return found


def next_quota_reset(now: datetime) -> datetime:
    pacific = ZoneInfo("America/Los_Angeles")
    tomorrow = now.astimezone(pacific).date() + timedelta(days=1)
    return datetime.combine(tomorrow, time(), pacific).astimezone(UTC)


class _Transport(NamedTuple):
    """Stands in for httplib2, which resends requests unasked and is not thread-safe."""

    access: Access
    key: str

    def request(
        self, uri: str, method: str, body: str | None, headers: Mapping[str, str]
    ) -> tuple[web.Response, bytes]:
        response = web.send(self.access, uri, headers, body.encode() if body else None)
        if response.status != 200:
            # Some of Google's messages quote the key.
            response = response._replace(body=response.body.replace(self.key.encode(), b"[key]"))
            _raise_known_error(response)
        web.document(response)
        return response, response.body


def _raise_known_error(response: web.Response) -> None:
    error = (web.json_object(response.body) or {}).get("error")
    if not error or response.status >= 500:
        return
    # The cause is in `errors`, `details` or `message`, depending on the API and its age.
    said = str(error)
    if _DAILY.search(said):
        raise OutOfQuota("The key's daily quota is used up.", next_quota_reset(datetime.now(UTC)))
    if response.status == 429 or _THROTTLED.search(said):
        raise TryAgain("Google is limiting requests.", web.retry_after(response))
    for pattern, advice in _REFUSALS.items():
        if re.search(pattern, said):
            raise Refused(advice)
    if isinstance(error, dict) and response.status in (400, 401, 403):
        raise Refused(f"Google refused the request: {web.excerpt(error.get('message', said))}")


@lru_cache(maxsize=16)
def _resource(method: Method, endpoint: str) -> Any:
    """Kept because building one takes longer than a call. It holds no key and no connection."""
    from googleapiclient.discovery import build

    service = build(
        method.api,
        method.version,
        # Without `http` the library goes looking for the machine's own Google credentials.
        http=_Transport(Access(endpoint), ""),
        client_options={"api_endpoint": endpoint.rstrip("/") + "/"},
        static_discovery=True,
        cache_discovery=False,
    )
    return getattr(service, method.resource)()
