"""The OpenAPI schema, and the page on which it can be browsed and tried."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from drf_spectacular.renderers import OpenApiJsonRenderer2
from drf_spectacular.views import SpectacularAPIView

from voxledger.middleware import POLICY


class Schema(SpectacularAPIView):
    renderer_classes = [OpenApiJsonRenderer2]


def docs(request: HttpRequest) -> HttpResponse:
    response = render(request, "api/docs.html")
    # Swagger UI's style sheet holds its icons.
    response["Content-Security-Policy"] = POLICY.replace("img-src", "img-src data:")
    return response
