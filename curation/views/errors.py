"""What a request that failed is answered with. None of it needs the database."""

import sys
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.views.defaults import server_error

from curation.outages import outage


def failed(request: HttpRequest) -> HttpResponse:
    reason = outage(sys.exception())
    if not reason:
        return server_error(request)
    answer: dict[str, Any] = {"status": 503, "headers": {"Retry-After": "10"}}
    if request.path.startswith(("/api/", "/healthz")):
        return JsonResponse({"detail": f"{reason} Nothing was saved."}, **answer)
    return HttpResponse(render_to_string("503.html", {"reason": reason}), **answer)
