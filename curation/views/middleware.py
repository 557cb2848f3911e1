"""Checks that no page can forget. The API makes the same ones once it knows the token's owner."""

from typing import Any

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from curation.errors import Forbidden
from curation.team.roles import needs_of, require
from curation.views.common import user_of


class Gate(MiddlewareMixin):
    def process_view(self, request: HttpRequest, view: Any, *_: Any) -> HttpResponse | None:
        # PostgreSQL can neither store nor look for this character.
        if _has_null(request.path, *request.GET.values()):
            if request.path.startswith("/api/"):
                return JsonResponse(
                    {"detail": "An address cannot hold a null character."}, status=400
                )
            raise BadRequest
        if not getattr(view, "login_required", True):
            return None
        try:
            require(user_of(request), needs_of(view).role_for(request.method))
        except Forbidden as error:
            return render(request, "403.html", {"exception": error}, status=error.status)
        if _has_null(*(text for _, texts in request.POST.lists() for text in texts)):
            raise BadRequest
        return None


def _has_null(*texts: object) -> bool:
    return any("\0" in str(text) for text in texts)
