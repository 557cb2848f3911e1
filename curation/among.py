"""Asking for the rows of many keys at once, and doing so often."""

import inspect
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import cache, wraps
from typing import Any

import orjson
from django.db import connection
from django.db.models import Lookup, QuerySet

Keys = Collection[Any]


@dataclass(frozen=True)
class _Slot:
    """Stands for the keys in that argument of a prepared query."""

    place: int


class Among(Lookup[Any]):
    """`field__among=keys`: like `in`, but one parameter, so it is quick at any length."""

    lookup_name = "among"
    prepare_rhs = False

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, tuple[Any, ...]]:
        column, params = self.process_lhs(compiler, connection)
        keys = self.rhs if isinstance(self.rhs, _Slot) else _packed(self.rhs)
        if connection.vendor == "sqlite":
            return f"{column} IN (SELECT value FROM json_each(%s))", (*params, keys)
        # Only an array of the column's own type is hashed; any other is searched for each row.
        kind = self.lhs.output_field.cast_db_type(connection)
        return f"{column} = ANY(%s::{kind}[])", (*params, keys)


def _packed(keys: Keys) -> str | list[Any]:
    return orjson.dumps(list(keys)).decode() if connection.vendor == "sqlite" else list(keys)


def prepared(build: Callable[..., QuerySet[Any, Any]]) -> Callable[..., list[Any]]:
    """Turns a `values_list` into SQL once, which takes longer than running it for one speaker.

    `build` may use its arguments only in `among` filters that every row has to pass.
    """

    @cache
    def compiled() -> tuple[Any, str, tuple[Any, ...]]:
        slots = map(_Slot, range(len(inspect.signature(build).parameters)))
        compiler = build(*slots).query.get_compiler(connection=connection)
        return compiler, *compiler.as_sql()

    @wraps(build)
    def rows(*keys: Keys) -> list[Any]:
        if not all(keys):
            return []
        compiler, sql, params = compiled()
        given = [_packed(keys[p.place]) if isinstance(p, _Slot) else p for p in params]
        with connection.cursor() as cursor:
            cursor.execute(sql, given)
            return list(compiler.results_iter([cursor.fetchall()], tuple_expected=True))

    return rows
