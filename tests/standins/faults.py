"""The ways in which each service fails. A fault turns a good answer into a bad one."""

import json
import time
from dataclasses import replace
from email.utils import formatdate

from tests.standins.google import BAD_KEY, KEY, google_error
from tests.standins.server import Answer, json_answer

_HTML = {"Content-Type": "text/html"}
_JAVA_TIME_OUT = b"\njava.util.concurrent.TimeoutException\n\tat java.util.concurrent.FutureTask"


def _always(answer):
    return lambda good: answer


def _page(status, text, **headers):
    headers = {name.replace("_", "-"): value for name, value in headers.items()}
    return Answer(status, f"<html><body>{text}</body></html>".encode(), _HTML | headers)


def _half(good):
    return good.body[: len(good.body) // 2]


def _partial(status, headers):
    """Well formed, but without its rows."""

    def spoil(good):
        document = json.loads(good.body) | {"results": {"bindings": []}}
        return json_answer(document, status, headers)

    return spoil


_ANYWHERE = {
    **{
        delivery: lambda good, delivery=delivery: replace(good, delivery=delivery)
        for delivery in ("drop", "hang", "short", "trickle")
    },
    "cut_off": lambda good: replace(good, body=_half(good)),
    "empty": _always(Answer()),
    "html": _always(_page(200, "Back soon")),
    "wrong_shape": _always(json_answer({"status": "ok"})),
    "throttled": _always(_page(429, "Slow down", Retry_After="1")),
    "throttled_until": lambda good: _page(
        429, "Slow down", Retry_After=formatdate(time.time() + 2, usegmt=True)
    ),
    "server_error": _always(_page(500, "Something broke")),
    "maintenance": _always(_page(502, "Under maintenance")),
    "unavailable": _always(_page(503, "Too busy", Retry_After="1")),
}
_WIKIDATA = {
    "timeout_in_200": lambda good: replace(good, body=_half(good) + _JAVA_TIME_OUT),
    "timeout_500": _always(Answer(500, _JAVA_TIME_OUT)),
    "timeout_504": _always(json_answer({"errorType": "timeout"}, 504)),
    "timeout_429": _always(json_answer({"exception": "Operation timed out"}, 429)),
    "maxlag": _always(json_answer({"error": {"code": "maxlag"}}, headers={"Retry-After": "1"})),
}
_DBPEDIA = {
    "partial_206": _partial(206, {}),
    "partial_state": _partial(200, {"X-SQL-State": "S1TAT"}),
    "partial_anytime": _partial(200, {"X-SPARQL-Anytime": "timeout=120000"}),
    "max_rows": _partial(200, {"X-SPARQL-MaxRows": "10000"}),
    "timeout_estimate": _always(Answer(500, b"Virtuoso 42000 Error The estimated execution time")),
}
_GOOGLE = {
    "rate_limit_403": _always(google_error(403, "userRateLimitExceeded", "Too fast.")),
    "rate_limit_429": _always(google_error(429, "rateLimitExceeded", "Queries per minute.")),
    "backend_error": _always(google_error(503, "backendError", "Try later.")),
}

PASSING = {
    "wikidata": _ANYWHERE | _WIKIDATA,
    "dbpedia": _ANYWHERE | _DBPEDIA,
    "google": _ANYWHERE | _GOOGLE,
    "youtube": _ANYWHERE | _GOOGLE,
}
"""Faults that a prompt retry gets past."""

_SPARQL_LASTING = {
    "banned": _always(_page(403, "Banned")),
    "bad_query": _always(Answer(400, b"Parse error at line 1")),
    "not_found": _always(_page(404, "No such page")),
    "outage": _always(_page(429, "One request a minute", Retry_After="1000")),
}
_GOOGLE_LASTING = {
    "quota": _always(google_error(403, "quotaExceeded", "No quota is left.")),
    "quota_429": _always(google_error(429, "rateLimitExceeded", "Limit 'Queries per day'.")),
    "bad_key": _always(BAD_KEY),
    "bad_key_old": _always(google_error(400, "keyInvalid", "Bad Request")),
    "bad_key_details": _always(google_error(400, "", "Refused.", detail="API_KEY_INVALID")),
    "restricted_key": _always(google_error(403, "forbidden", "This referer is blocked.")),
    "disabled": _always(google_error(403, "accessNotConfigured", "Not enabled.")),
    "suspended": _always(google_error(403, "suspended", f"Consumer 'api_key:{KEY}' is barred.")),
}

LASTING = {
    "wikidata": _SPARQL_LASTING,
    "dbpedia": _SPARQL_LASTING,
    "google": _GOOGLE_LASTING,
    "youtube": _GOOGLE_LASTING,
}
"""Faults that need a person, or a long wait."""
