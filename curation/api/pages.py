"""Cursor pages. The thousandth costs what the first does: nothing is counted or skipped."""

from collections.abc import Sequence
from typing import Any

from django.core import signing
from django.db.models import F, Q, QuerySet
from rest_framework import pagination
from rest_framework.request import Request
from rest_framework.utils.urls import replace_query_param

from curation.errors import UserError


class Pages(pagination.CursorPagination):
    """Follows the rows' own order, which must be total and free of nulls; else the primary key.

    The cursor holds every key of the order. The parent's holds one, and skips over its ties.
    """

    page_size = 100
    page_size_query_param = "limit"
    page_size_query_description = "Rows in a page: 100 unless given, and at most 1,000."
    max_page_size = 1000

    def paginate_queryset(self, queryset: Any, request: Request, view: Any = None) -> list[Any]:
        self.url, size = request.build_absolute_uri(), self.get_page_size(request) or 0
        order = _order_of(queryset) if isinstance(queryset, QuerySet) else []
        self.salt = f"{request.path} {order}"
        back, position = self._read(request.query_params.get("cursor"))
        if order:
            found = _rows_after(queryset, _reversed(order) if back else order, position, size + 1)
        else:
            found = _items_after(queryset, back, position, size + 1)
        more, found = len(found) > size, found[:size][:: -1 if back else 1]
        has_previous, has_next = (more, True) if back else (bool(position), more)
        self.previous = self._link(True, found[0][0]) if found and has_previous else None
        self.next = self._link(False, found[-1][0]) if found and has_next else None
        return [row for _, row in found]

    def get_next_link(self) -> str | None:
        return self.next

    def get_previous_link(self) -> str | None:
        return self.previous

    def _link(self, back: bool, position: list[Any]) -> str:
        cursor = signing.Signer(salt=self.salt).sign_object([back, position])
        return replace_query_param(self.url, "cursor", cursor)

    def _read(self, cursor: str | None) -> Any:
        try:
            return signing.Signer(salt=self.salt).unsign_object(cursor) if cursor else (False, [])
        except signing.BadSignature:
            raise UserError("That cursor is not from this list. Follow `next` as given.") from None


def _order_of(rows: QuerySet[Any]) -> list[str]:
    return [str(key) for key in rows.query.order_by] or ["pk"]


def _reversed(order: list[str]) -> list[str]:
    return [key[1:] if key.startswith("-") else f"-{key}" for key in order]


def _rows_after(
    rows: QuerySet[Any], order: list[str], position: list[Any], most: int
) -> list[tuple[list[Any], Any]]:
    beyond = Q()
    for key, value in reversed(list(zip(order, position, strict=False))):
        past = f"{key[1:]}__lt" if key.startswith("-") else f"{key}__gt"
        # With the range on the outside, an index can start at the position.
        beyond = (
            (Q((past, value)) | beyond) & Q((f"{past}e", value)) if beyond else Q((past, value))
        )
    keys = {f"key_{number}": F(key.lstrip("-")) for number, key in enumerate(order)}
    found = rows.filter(beyond).annotate(**keys).order_by(*order)[:most]
    return [([getattr(row, key) for key in keys], row) for row in found]


def _items_after(
    items: Sequence[Any], back: bool, position: list[int], most: int
) -> list[tuple[list[Any], Any]]:
    """For a list that is worked out in memory."""
    places = range(len(items))
    if position:
        places = places[: position[0]][::-1] if back else places[position[0] + 1 :]
    return [([place], items[place]) for place in places[:most]]
