"""What several pages do alike."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any, cast

from django.contrib import messages
from django.contrib.auth.models import User
from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect

from curation.errors import UserError
from curation.jobs import queue
from curation.models import Corpus

PAGE_SIZE = 50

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


def page_of(request: HttpRequest, rows: QuerySet[Any], count: int | None = None) -> Page[Any]:
    """Skips to the page by primary keys alone, so that a deep page joins no more than the first."""
    paginator: Paginator[Any] = Paginator(rows.values_list("pk", flat=True), PAGE_SIZE)
    if count is not None:
        paginator.__dict__["count"] = count
    page = paginator.get_page(request.GET.get("page"))
    pks = list(page.object_list)
    plain = rows.model._default_manager.all()
    plain.query.select_related = rows.query.select_related
    found = plain.in_bulk(pks)
    page.object_list = [found[pk] for pk in pks if pk in found]
    return page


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
