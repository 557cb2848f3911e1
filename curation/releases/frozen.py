"""A release's frozen tables. Every export format is a pure function of these."""

import zlib
from dataclasses import dataclass, fields
from typing import Any

import orjson

from curation.errors import UserError

FORMAT_VERSION = 1

Cell = str | int | float | None


@dataclass
class Table:
    columns: list[str]
    rows: list[Any]

    def dicts(self) -> list[dict[str, Any]]:
        return [dict(zip(self.columns, row, strict=True)) for row in self.rows]


@dataclass
class Frozen:
    """docs/releases.md describes the columns. `about` becomes the manifest.

    `imports` are the primary keys of the imports that were active. Their rows never change, so
    they stand for the release's utterances and claims.
    """

    about: dict[str, Any]
    imports: list[int]
    speakers: Table
    ages: Table
    evidence: Table
    splits: Table
    conflicts: Table

    def to_bytes(self) -> bytes:
        return zlib.compress(orjson.dumps({"format": FORMAT_VERSION, **vars(self)}), 1)

    @classmethod
    def from_bytes(cls, stored: bytes) -> "Frozen":
        parts = orjson.loads(zlib.decompress(stored))
        if parts["format"] > FORMAT_VERSION:
            raise UserError("This release was frozen by a newer VoxLedger. Upgrade to export it.")
        del parts["format"]
        return cls(
            **parts | {f.name: Table(**parts[f.name]) for f in fields(cls) if f.type is Table}
        )
