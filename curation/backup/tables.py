"""Tables as lines of JSON that read the same on either database.

The first line names the fields, and each other line is a list of rows.
"""

import json
from base64 import b64decode, b64encode
from collections.abc import Callable, Iterator
from itertools import islice
from typing import IO, Any

from django.apps.registry import Apps
from django.db import connection, models
from django.db.models.functions import Cast

from curation.db import insert

_ROWS_A_LINE = 2000
_AS_THEY_ARE = (
    models.BooleanField,
    models.CharField,
    models.FloatField,
    models.IntegerField,
    models.JSONField,
    models.TextField,
)

Table = type[models.Model]


def tables_of(apps: Apps) -> dict[str, Table]:
    """Every model's but the sessions', which would let a backup's reader in as anybody."""
    return {
        model._meta.db_table: model
        for model in apps.get_models(include_auto_created=True)
        if model._meta.managed and not model._meta.proxy and model._meta.app_label != "sessions"
    }


def dump(model: Table, file: IO[bytes]) -> Iterator[int]:
    """Yields how many rows it has just written."""
    fields = _stored(model)
    # JSON travels as its text, which is quicker and keeps `null` apart from no value.
    columns: list[Any] = [
        Cast(f.attname, models.TextField()) if isinstance(f, models.JSONField) else f.attname
        for f in fields
    ]
    size = _rows_a_line(model)
    rows = model._base_manager.order_by("pk").values_list(*columns).iterator(size)
    file.write(_line([field.name for field in fields]))
    while batch := list(islice(rows, size)):
        file.write(_line(batch))
        yield len(batch)


def load(model: Table, file: IO[bytes]) -> Iterator[int]:
    """Yields how many rows it has just added."""
    fields = {field.name: field for field in _stored(model)}
    names = json.loads(file.readline())
    if set(names) != set(fields):
        raise ValueError(f"{model._meta.db_table} has other columns than its migrations give it")
    readers = [(n, read) for n, name in enumerate(names) if (read := _reader(fields[name]))]
    for line in file:
        rows = json.loads(line)
        for column, read in readers:
            for row in rows:
                if row[column] is not None:
                    row[column] = read(row[column])
        insert(model, " ".join(names), rows)
        yield len(rows)


def _stored(model: Table) -> "list[models.Field[Any, Any]]":
    """The database computes a generated column itself, and takes no value for it."""
    fields = model._meta.local_concrete_fields
    return [field for field in fields if not isinstance(field, models.GeneratedField)]


def _rows_a_line(model: Table) -> int:
    """One row that holds a file or a report can be megabytes long."""
    kinds = {type(field) for field in model._meta.local_concrete_fields}
    return 1 if models.BinaryField in kinds else 50 if models.JSONField in kinds else _ROWS_A_LINE


def _line(value: object) -> bytes:
    return json.dumps(value, separators=(",", ":"), default=_as_text).encode() + b"\n"


def _as_text(value: object) -> str:
    return b64encode(value).decode() if isinstance(value, bytes | memoryview) else str(value)


def _reader(field: "models.Field[Any, Any]") -> Callable[[Any], Any] | None:
    if isinstance(field, models.ForeignKey):
        return _reader(field.target_field)
    if isinstance(field, models.BinaryField):
        return b64decode
    if isinstance(field, _AS_THEY_ARE):
        return None
    return lambda text: field.get_db_prep_save(field.to_python(text), connection)
