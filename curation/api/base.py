"""How an endpoint is declared: once, for its checks, its answer and the schema."""

from collections.abc import Callable
from functools import cached_property, wraps
from typing import Any, cast

from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.cache import add_never_cache_headers
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from curation.models import Corpus
from curation.team.roles import Needs

Shape = type[serializers.Serializer[Any]]
Method = Callable[..., Any]
Decorator = Callable[[Method], Method]


class Resource(viewsets.GenericViewSet[Any]):
    needs = Needs()
    filterset_class: Any = None
    lookup_value_regex = "[0-9]+"

    @property
    def user(self) -> User:
        return cast("User", self.request.user)

    def filter_queryset(self, queryset: QuerySet[Any]) -> QuerySet[Any]:
        """Filters narrow lists. Any one row can be looked up."""
        return queryset if self.detail else super().filter_queryset(queryset)

    def finalize_response(self, *args: Any, **kwargs: Any) -> Response:
        response = super().finalize_response(*args, **kwargs)
        add_never_cache_headers(response)  # Some hold a secret.
        return response


class Listed(mixins.ListModelMixin, Resource):
    pass


class InCorpus(Resource):
    @cached_property
    def corpus(self) -> Corpus:
        return get_object_or_404(Corpus, name=self.kwargs["corpus"])


def operation(
    gives: Any = None,
    status: int = 200,
    *,
    takes: Shape | None = None,
    asks: Shape | None = None,
    paged: bool = False,
) -> Decorator:
    """The method is called with the body that it `takes` and the query that it `asks` for.

    What it returns is sent in the shape that it `gives`; `dict` stands for plain JSON values.
    """

    def declare(method: Method) -> Method:
        @wraps(method)
        def handle(view: Resource, request: Request, **_: str) -> HttpResponse:
            said = _read(asks, request.query_params) if asks else {}
            said |= _read(takes, request.data) if takes else {}
            result = method(view, **said)
            if isinstance(result, HttpResponse):
                return result
            if result is None:
                return Response(status=204)
            if paged:
                page = gives(view.paginate_queryset(result), many=True)
                return view.get_paginated_response(page.data)
            return Response(result if gives is dict else gives(result).data, status)

        responses = {status: gives(many=True) if paged else gives} if gives else {204: None}
        describe = extend_schema(
            request=takes, parameters=[asks] if asks else [], responses=responses
        )
        return describe(handle)

    return declare


def _read(shape: Shape, data: Any) -> dict[str, Any]:
    reader = shape(data=data)
    reader.is_valid(raise_exception=True)
    return dict(reader.validated_data)


def route(verb: Any, path: str = "", *, detail: bool = True, **options: Any) -> Decorator:
    """Gives a method a URL under its resource. It has no filters unless `options` name them."""

    def declare(method: Method) -> Method:
        # `action` would drop what `operation` has told the schema.
        every = {"filterset_class": None} | vars(method)["kwargs"] | options
        return action([verb], detail, path or None, **every)(method)

    return declare


def beside(routed: Method, verb: str) -> Decorator:
    """Gives a method the URL, roles and filters of another."""
    return cast("Decorator", getattr(vars(routed)["mapping"], verb))
