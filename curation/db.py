"""The few places where SQLite and PostgreSQL are asked differently."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from itertools import chain
from typing import Any

from django.db import connection, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Model, QuerySet
from django.db.models.sql import DeleteQuery
from django.db.models.sql.constants import NO_RESULTS
from filelock import FileLock, Timeout

_WRITE_LOCK = 0x766F78
_WRITES = ("BEGIN IMMEDIATE", "DELETE", "INSERT", "UPDATE")
_LONGEST_TURN = 10
_MOST_PARAMETERS = 999


@contextmanager
def writing() -> Iterator[None]:
    """A transaction that is the only writer of evidence and labels while it lasts.

    SQLite works this way already. With the same rule on PostgreSQL, one line of reasoning about
    races holds for both.
    """
    with transaction.atomic():
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_WRITE_LOCK])
        yield


def tune_planner(connection: BaseDatabaseWrapper, **_: Any) -> None:
    """PostgreSQL's defaults are for spinning disks and long queries. Ours are short, in memory."""
    if connection.vendor == "postgresql":
        connection.connection.execute(
            "SET random_page_cost = 1.1; SET jit = off; SET work_mem = '32MB'"
        )


def take_turns(connection: BaseDatabaseWrapper, **_: Any) -> None:
    """Makes SQLite's writers queue, as PostgreSQL's do.

    On its own a waiting writer only looks now and then whether the lock is free, and an import,
    which takes it again at once, would keep a decision out until its end. So whoever waits holds a
    turnstile, which the import has to pass before its next step.
    """
    if connection.vendor == "sqlite" and _through_turnstile not in connection.execute_wrappers:
        connection.execute_wrappers.insert(0, _through_turnstile)


def _through_turnstile(
    execute: Callable[..., Any], sql: str, params: Any, many: bool, context: dict[str, Any]
) -> Any:
    database = context["connection"]
    if database.connection.in_transaction or not sql.startswith(_WRITES):
        return execute(sql, params, many, context)
    turnstile = FileLock(f"{database.settings_dict['NAME']}.lock")
    with ExitStack() as stack:
        # It is only a courtesy, so one that is stuck must not stop anybody.
        with suppress(Timeout):
            stack.enter_context(turnstile.acquire(_LONGEST_TURN, poll_interval=0.005))
        return execute(sql, params, many, context)


@contextmanager
def snapshot() -> Iterator[None]:
    """Reads that all see one moment, without holding up writers."""
    if connection.in_atomic_block:
        yield
        return
    sqlite = connection.vendor == "sqlite"
    with connection.cursor() as cursor:
        cursor.execute("BEGIN DEFERRED" if sqlite else "BEGIN ISOLATION LEVEL REPEATABLE READ")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def _columns(model: type[Model], fields: str) -> list[str]:
    by_name = {field.name: field.column for field in model._meta.concrete_fields}
    return [f'"{by_name[name]}"' for name in fields.split()]


def insert(model: type[Model], fields: str, rows: Sequence[Sequence[Any]]) -> None:
    """Adds plain rows, many times faster than `bulk_create`. `fields` is space-separated."""
    if not rows:
        return
    columns = _columns(model, fields)
    target = f"{model._meta.db_table} ({', '.join(columns)})"
    with connection.cursor() as cursor, connection.wrap_database_errors:
        if connection.vendor == "sqlite":
            # Many rows to a statement, since each statement opens every index anew.
            blank, step = f"({', '.join(['%s'] * len(columns))})", _MOST_PARAMETERS // len(columns)
            for start in range(0, len(rows), step):
                some = rows[start : start + step]
                blanks = ", ".join([blank] * len(some))
                cursor.execute(f"INSERT INTO {target} VALUES {blanks}", [*chain(*some)])
            return
        with cursor.copy(f"COPY {target} FROM STDIN") as copy:
            for row in rows:
                copy.write_row(row)


def insert_ids(model: type[Model], fields: str, rows: Sequence[Sequence[Any]]) -> list[int]:
    """`insert`, returning the new primary keys. Only inside `writing`, where they are the last."""
    if not rows:
        return []
    insert(model, fields, rows)
    newest = model._default_manager.order_by("-pk").values_list("pk", flat=True)[: len(rows)]
    return list(newest)[::-1]


def update(model: type[Model], fields: str, rows: Sequence[Sequence[Any]]) -> None:
    """Like `insert`, for rows that exist. Each ends with its primary key."""
    if rows:
        changes = ", ".join(f"{column} = %s" for column in _columns(model, fields))
        with connection.cursor() as cursor:
            cursor.executemany(f"UPDATE {model._meta.db_table} SET {changes} WHERE id = %s", rows)


def erase(rows: QuerySet[Any]) -> None:
    """One DELETE, where `delete()` would load every row. The database guards the references."""
    # Not `pk IN (SELECT ...)`, which PostgreSQL runs in quadratic time on a table it thinks empty.
    deletion = rows.query.clone()
    deletion.__class__ = DeleteQuery
    deletion.get_compiler(rows.db).execute_sql(NO_RESULTS)


def update_statistics() -> None:
    """After a bulk write, the query planner would go on treating the tables as empty.

    A table's size does not tell whether it needs this: new rows may fill the room of deleted ones.
    """
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            # By name, or it would lock the catalogs that the server's other databases share.
            tables = connection.introspection.table_names(cursor)
            cursor.execute(f"ANALYZE {', '.join(t for t in tables if t.startswith('curation_'))}")
