"""What the product offers and no step has timed. Nothing here is listed by hand."""

import inspect
import os
import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

import django
from django.core.management import get_commands
from django.urls import URLResolver, get_resolver, resolve

from benchmarks.product import Product


def _methods(view: Callable[..., Any]) -> list[str]:
    """The API's are those that its schema is made from. A page's show only in its source."""
    if actions := getattr(view, "actions", None):
        return [method.upper() for method in actions if method != "head"]
    if view_class := getattr(view, "view_class", None):
        offered = view_class.http_method_names
        return [m.upper() for m in ("get", "post") if m in offered and hasattr(view_class, m)]
    source = inspect.getsource(view)
    return ["GET"] * ("@require_POST" not in source) + ["POST"] * ("POST" in source)


def _offered(patterns: Iterable[Any], above: str = "") -> Iterator[tuple[str, str]]:
    for each in patterns:
        route = above + str(each.pattern).removeprefix("^")
        if isinstance(each, URLResolver):
            yield from _offered(each.url_patterns, route)
        else:
            yield from ((method, route) for method in _methods(each.callback))


def untimed(used: set[tuple[str, str]], home: Path) -> list[str]:
    os.environ.update(Product(home).environment)
    django.setup()
    ours = [name for name, app in get_commands().items() if app in ("curation", "modeling")]
    commands = {("voxledger", name) for name in ours} - used
    visited = {
        (verb, resolve(path).route.lstrip("^")) for verb, path in used if verb != "voxledger"
    }
    routes = set(_offered(get_resolver().url_patterns)) - visited
    plain = {(verb, "/" + re.sub(r"\(\?P(<\w+>).*?\)(?=/)|\$", r"\1", r)) for verb, r in routes}
    return [" ".join(each) for each in sorted(commands | plain)]
