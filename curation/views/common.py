"""What several pages do alike."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any, cast

from django.contrib import messages
from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect

from curation.errors import UserError
from curation.jobs import queue
from curation.models import Corpus

View = Callable[..., HttpResponseBase]


def in_corpus(view: View) -> View:
    """Turns the URL's corpus name into the corpus, which the navigation then shows."""

    @wraps(view)
    def with_corpus(request: HttpRequest, corpus: str, **rest: Any) -> HttpResponseBase:
        return view(request, get_object_or_404(Corpus, name=corpus), **rest)

    return with_corpus


def user_of(request: HttpRequest) -> User:
    """Every page but the login needs an account, so there is one."""
    return cast("User", request.user)


@contextmanager
def reporting(request: HttpRequest) -> Iterator[None]:
    """Turns an expected failure into a message on the next page."""
    try:
        yield
    except UserError as error:
        messages.error(request, str(error))


def filtered(request: HttpRequest, filters: Any) -> QuerySet[Any]:
    """A filter that cannot be understood is named, and shows nothing rather than everything."""
    for name, errors in filters.errors.items():
        messages.error(request, f"Filter “{name}”: {errors[0]}")
    return cast("QuerySet[Any]", filters.qs.none() if filters.errors else filters.qs)


def start(
    request: HttpRequest, kind: str, title: str, lane: str = "", **params: Any
) -> HttpResponse:
    """Queues a job and shows its progress."""
    return redirect(queue.start(kind, title, params, user_of(request).username, lane))
