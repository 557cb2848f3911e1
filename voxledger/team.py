"""Reads the addresses of a team's servers. No refusal quotes one, since it may hold a password."""

import warnings
from importlib.util import find_spec
from typing import Any

import environ
from django.core.exceptions import ImproperlyConfigured

_ENGINES = ("django.db.backends.postgresql", "django.db.backends.sqlite3")


def database(url: str) -> dict[str, Any]:
    try:
        with warnings.catch_warnings(action="ignore"):
            found: dict[str, Any] = environ.Env.db_url_config(url)
    except ValueError:
        found = {}
    if found.get("ENGINE") not in _ENGINES:
        raise _refusal("DATABASE_URL", "postgresql://user:password@host/name")
    if found["ENGINE"].endswith("postgresql"):
        _require("psycopg", "PostgreSQL")
    return found


def broker(url: str) -> str:
    # Celery takes any other text for the host of another kind of broker, and waits for it.
    if not url.startswith(("redis://", "rediss://", "redis+socket://")):
        raise _refusal("REDIS_URL", "redis://host/0")
    _require("redis", "Redis")
    return url


def _refusal(variable: str, example: str) -> ImproperlyConfigured:
    return ImproperlyConfigured(
        f"{variable} takes an address such as {example}. "
        "In a password, write / as %2F and ? as %3F."
    )


def _require(module: str, server: str) -> None:
    if not find_spec(module):
        raise ImproperlyConfigured(f'{server} needs the team extra: pip install ".[team]"')
