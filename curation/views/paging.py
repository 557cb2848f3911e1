"""Pages of rows, at a cost that hardly depends on how many there are."""

from typing import Any

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet, Sum
from django.http import HttpRequest

from curation.models import Appearance, Speaker

PAGE_SIZE = 50
LOOK_AHEAD = 1000


def page_of(request: HttpRequest, rows: QuerySet[Any], count: int | None = None) -> Page[Any]:
    """Skips to the page by primary keys alone, so that a deep page joins no more than the first.

    The order of the rows must be total.
    """
    pks = rows.values_list("pk", flat=True)
    first = None
    if count is None and "page" not in request.GET:
        first = list(pks[:PAGE_SIZE])
        # A rare filter has gone through all rows by now, and need not again to count them.
        count = len(first) if len(first) < PAGE_SIZE else None
    page = _empty_page(request, rows.count() if count is None else count)
    if first is not None:
        return _fill(page, rows, first)
    step, skip = _from_nearer_end(page)
    return _fill(page, rows, list(_going(step, pks)[skip : skip + len(page)])[::step])


def page_of_too_many(request: HttpRequest, rows: QuerySet[Any]) -> tuple[Page[Any], bool]:
    """Counts only a little beyond the page. Also returns whether there are more rows than that."""
    reach = _empty_page(request, 2**40).end_index() - PAGE_SIZE + LOOK_AHEAD
    pks = list(rows.values_list("pk", flat=True)[: reach + 1])
    page = _empty_page(request, min(len(pks), reach))
    return _fill(page, rows, [pks[place] for place in page]), len(pks) > reach


def page_by_speaker(request: HttpRequest, speakers: QuerySet[Speaker]) -> Page[Any]:
    """All appearances of some speakers, in the order of their ids. It skips whole speakers."""
    page = _empty_page(request, speakers.aggregate(n=Sum("appearance_count", default=0))["n"])
    step, skip = _from_nearer_end(page)
    ordered = _going(step, speakers.filter(appearance_count__gt=0).order_by("code"))
    shown: list[int] = []
    reach = skip + len(page)
    for pk, size in ordered.values_list("pk", "appearance_count")[:reach].iterator():
        if shown or size > skip:
            shown.append(pk)
        else:
            skip -= size
        if (reach := reach - size) <= 0:
            break
    rows = Appearance.objects.filter(speaker__among=shown, listed=True)
    pks = _going(step, rows.order_by("speaker__code", "video_id").values_list("pk", flat=True))
    found = list(pks[skip : skip + len(page)])[::step]
    return _fill(page, rows.select_related("speaker", "video"), found)


def _from_nearer_end(page: Page[Any]) -> tuple[int, int]:
    """The direction, 1 or -1, in which fewer rows come before the page, and how many do."""
    before = (page.number - 1) * PAGE_SIZE
    after = page.paginator.count - before - len(page)
    return (-1, after) if after < before else (1, before)


def _going(step: int, rows: QuerySet[Any, Any]) -> QuerySet[Any, Any]:
    return rows if step > 0 else rows.reverse()


def _empty_page(request: HttpRequest, count: int) -> Page[Any]:
    return Paginator(range(count), PAGE_SIZE).get_page(request.GET.get("page"))


def _fill(page: Page[Any], rows: QuerySet[Any], pks: list[int]) -> Page[Any]:
    plain = rows.model._default_manager.all()
    plain.query.select_related = rows.query.select_related
    found = plain.in_bulk(pks)
    page.object_list = [found[pk] for pk in pks if pk in found]
    return page
