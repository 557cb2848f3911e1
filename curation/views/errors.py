"""What a request that failed is answered with. None of it needs the database."""

import sys
from typing import Any

from django.conf import settings
from django.core.exceptions import TooManyFilesSent
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.views.defaults import bad_request, server_error

from curation.outages import outage


def failed(request: HttpRequest) -> HttpResponse:
    reason = outage(sys.exception())
    return _unavailable(request, reason) if reason else server_error(request)


def refused(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Django takes any failure to save a session for a logout in another tab."""
    cause: BaseException | None = exception
    while cause and not outage(cause):
        cause = cause.__context__
    if cause:
        return _unavailable(request, outage(cause))
    if isinstance(exception, TooManyFilesSent) and request.path.startswith("/api/"):
        detail = f"Send at most {settings.DATA_UPLOAD_MAX_NUMBER_FILES} files at a time."
        return JsonResponse({"detail": detail}, status=400)
    return bad_request(request, exception)


def _unavailable(request: HttpRequest, reason: str) -> HttpResponse:
    answer: dict[str, Any] = {"status": 503, "headers": {"Retry-After": "10"}}
    if request.path.startswith(("/api/", "/healthz")):
        return JsonResponse({"detail": f"{reason} Nothing was saved."}, **answer)
    return HttpResponse(render_to_string("503.html", {"reason": reason}), **answer)
