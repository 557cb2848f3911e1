"""The tables with their types, and with text exactly as it is."""

import pyarrow as pa
import pyarrow.parquet as pq

from curation.releases.columns import COLUMNS, INTEGER, NUMBER, TIME
from curation.releases.formats import Files, Material
from curation.releases.frozen import Table

_TYPES = {INTEGER: pa.int64(), NUMBER: pa.float64(), TIME: pa.duration("ns")}


def files(material: Material) -> Files:
    tables = material.frozen.published
    return {f"{name}.parquet": parquet_bytes(table) for name, table in tables.items()}


def parquet_bytes(table: Table) -> bytes:
    schema = pa.schema(
        pa.field(
            name,
            _TYPES.get(COLUMNS[name].kind, pa.string()),
            metadata={"description": COLUMNS[name].meaning},
        )
        for name in table.columns
    )
    sink = pa.BufferOutputStream()
    pq.write_table(pa.table([table.column(name) for name in table.columns], schema=schema), sink)
    return bytes(sink.getvalue())
