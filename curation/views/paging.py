"""Pages of rows, at a cost that hardly depends on how many there are."""

from bisect import bisect
from itertools import accumulate
from typing import Any

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet, Sum
from django.http import HttpRequest

from curation.models import Appearance, Speaker

PAGE_SIZE = 50


def page_of(request: HttpRequest, rows: QuerySet[Any], count: int | None = None) -> Page[Any]:
    """Skips to the page by primary keys alone, so that a deep page joins no more than the first."""
    pks = rows.values_list("pk", flat=True)
    first = None
    if count is None and "page" not in request.GET:
        first = list(pks[:PAGE_SIZE])
        # A rare filter has gone through all rows by now, and need not again to count them.
        count = len(first) if len(first) < PAGE_SIZE else None
    page = _empty_page(request, rows.count() if count is None else count)
    start = (page.number - 1) * PAGE_SIZE
    return _fill(page, rows, list(pks[start : start + len(page)]) if first is None else first)


def page_by_speaker(request: HttpRequest, speakers: QuerySet[Speaker]) -> Page[Any]:
    """All appearances of some speakers, in the order of their ids. It skips whole speakers."""
    page = _empty_page(request, speakers.aggregate(n=Sum("appearance_count", default=0))["n"])
    start = (page.number - 1) * PAGE_SIZE
    ordered = speakers.filter(appearance_count__gt=0).order_by("code")
    sizes = ordered.values_list("appearance_count", flat=True)[:start]
    starts = list(accumulate(sizes, initial=0))
    skipped = bisect(starts, start) - 1
    shown = list(ordered.values_list("pk", flat=True)[skipped : skipped + PAGE_SIZE])
    rows = Appearance.objects.filter(speaker__among=shown, listed=True)
    pks = rows.order_by("speaker__code", "video_id").values_list("pk", flat=True)
    return _fill(
        page,
        rows.select_related("speaker", "video"),
        list(pks[start - starts[skipped] :][:PAGE_SIZE]),
    )


def _empty_page(request: HttpRequest, count: int) -> Page[Any]:
    return Paginator(range(count), PAGE_SIZE).get_page(request.GET.get("page"))


def _fill(page: Page[Any], rows: QuerySet[Any], pks: list[int]) -> Page[Any]:
    plain = rows.model._default_manager.all()
    plain.query.select_related = rows.query.select_related
    found = plain.in_bulk(pks)
    page.object_list = [found[pk] for pk in pks if pk in found]
    return page
