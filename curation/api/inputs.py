"""Refuses, for every endpoint, what a database can neither store nor look for."""

import re
from decimal import Decimal
from typing import Any

from django_filters.rest_framework import DjangoFilterBackend
from rest_framework import negotiation, parsers

from curation.errors import UserError

LARGEST = 2**53
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


def check(value: object) -> None:
    if isinstance(value, dict):
        check([*value, *value.values()])
    elif isinstance(value, list):
        for each in value:
            check(each)
    elif isinstance(value, str) and _UNSTORABLE.search(value):
        raise UserError("Text cannot hold a null character or half of a surrogate pair.")
    elif isinstance(value, int | float | Decimal) and not -LARGEST <= value <= LARGEST:
        raise UserError("A number is too large.")


class Json(parsers.JSONParser):
    def parse(self, *args: Any, **kwargs: Any) -> Any:
        try:
            data = super().parse(*args, **kwargs)
            check(data)
        except RecursionError:
            raise UserError("The JSON is nested too deeply.") from None
        return data


class Filters(DjangoFilterBackend):  # type: ignore[misc]
    def get_filterset(self, *args: Any) -> Any:
        filters = super().get_filterset(*args)
        if filters is not None and filters.is_valid():
            check(filters.form.cleaned_data)
        return filters


class OneFormat(negotiation.DefaultContentNegotiation):
    """Each URL has one kind of answer, so `Accept` has nothing to choose and `format` is free."""

    def select_renderer(self, request: Any, renderers: Any, format_suffix: Any = None) -> Any:
        return renderers[0], renderers[0].media_type
