"""Every refusal has a `detail` to show, and `fields` where single fields are at fault."""

from typing import Any

from rest_framework import exceptions, views
from rest_framework.response import Response

from curation.errors import UserError


def respond(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, UserError):
        return Response({"detail": str(error)}, error.status)
    response = views.exception_handler(error, context)
    if response and isinstance(error, exceptions.ValidationError) and "detail" not in error.detail:
        response.data = {"detail": _first(error.detail), "fields": error.detail}
    return response


def _first(problems: Any) -> str:
    if isinstance(problems, dict):
        name, problem = next(iter(problems.items()))
        return _first(problem) if name == "non_field_errors" else f"{name}: {_first(problem)}"
    return _first(next(filter(None, problems))) if isinstance(problems, list) else str(problems)
