"""Plotly's script, from its Python package, on pages that allow no inline script or style."""

import re
from functools import cache
from importlib.metadata import version
from typing import Any

from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import cache_control

from modeling.reports.downloads import plotly_script
from voxledger.middleware import POLICY


def with_plots(request: HttpRequest, template: str, context: dict[str, Any]) -> HttpResponse:
    response = render(request, template, context | {"plotly": _about_plotly()})
    # Plotly draws a heat map as an image of its own making.
    response["Content-Security-Policy"] = POLICY.replace("img-src", "img-src data:")
    return response


@cache
def _about_plotly() -> dict[str, str]:
    """It adds an inline style for maps, unless the page has an element with that style's id."""
    found = re.search(rb'getElementById\("([0-9a-f]{64})"\)', plotly_script().read_bytes())
    return {"version": version("plotly"), "map_style": found[1].decode() if found else "plotly"}


@cache_control(private=True, max_age=365 * 24 * 3600, immutable=True)
def plotly(request: HttpRequest) -> FileResponse:
    return FileResponse(plotly_script().open("rb"), content_type="text/javascript; charset=utf-8")
