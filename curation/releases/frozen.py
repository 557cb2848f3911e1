"""A release's frozen tables. Every export format is a pure function of these."""

import json
import zlib
from dataclasses import dataclass, fields
from functools import cached_property
from operator import itemgetter
from typing import Any

import orjson

from curation.errors import UserError

FORMAT_VERSION = 1
DRAWN = "drawn"

Cell = str | int | float | None


@dataclass
class Table:
    columns: list[str]
    rows: list[Any]

    def dicts(self) -> list[dict[str, Any]]:
        return [dict(zip(self.columns, row, strict=True)) for row in self.rows]

    def column(self, name: str) -> list[Any]:
        return list(map(itemgetter(self.columns.index(name)), self.rows))

    def pick(self, *names: str) -> list[tuple[Any, ...]]:
        """The rows, with two or more of their columns."""
        return list(map(itemgetter(*map(self.columns.index, names)), self.rows))


@dataclass
class Frozen:
    """`columns.py` describes the tables. `about` becomes the manifest.

    `imports` are the primary keys of the imports that were active. Their rows never change, so
    they stand for the release's utterances and claims. `splits` holds the imported splits.
    """

    about: dict[str, Any]
    imports: list[int]
    speakers: Table
    ages: Table
    evidence: Table
    splits: Table
    conflicts: Table
    videos: Table
    witnesses: Table
    split_videos: Table
    drawn: Table

    @cached_property
    def published(self) -> dict[str, Table]:
        """The tables that are exported as they are. The rest feed other people's formats."""
        names = ["speakers", "ages", "evidence", "splits", "conflicts"]
        names += ["videos"] * self.about["options"]["titles"]
        imported = [tuple(row) for row in self.splits.rows if row[0] != DRAWN]
        sides = sorted([*imported, *((DRAWN, *row) for row in self.drawn.rows)])
        splits = Table(self.splits.columns, sides)
        return {name: getattr(self, name) for name in names} | {"splits": splits}

    def people(self) -> dict[str, dict[str, Any]]:
        """The rows of `speakers`, by id."""
        return {row["speaker_id"]: row for row in self.speakers.dicts()}

    def sides(self) -> dict[str, dict[str, str]]:
        """By split and speaker."""
        found: dict[str, dict[str, str]] = {}
        for split, speaker, side in self.published["splits"].rows:
            found.setdefault(split, {})[speaker] = side
        return found

    def known_ages(self) -> dict[tuple[str, str | None], dict[str, Any]]:
        """The rows of `ages` that have an age, by speaker and video."""
        age = self.ages.columns.index("age")
        known = Table(self.ages.columns, [row for row in self.ages.rows if row[age] is not None])
        return {(row["speaker_id"], row["video_id"]): row for row in known.dicts()}

    def strangers(self) -> set[tuple[str, str]]:
        """The speaker and video of each appearance in which somebody else speaks."""
        rows = self.ages.pick("speaker_id", "video_id", "wrong_person")
        return {(speaker, video) for speaker, video, wrong in rows if wrong}

    def to_bytes(self) -> bytes:
        parts = {f.name: getattr(self, f.name) for f in fields(self)}
        return zlib.compress(orjson.dumps({"format": FORMAT_VERSION, **parts}), 1)

    @classmethod
    def from_bytes(cls, stored: bytes) -> "Frozen":
        # At this size orjson is no quicker, and takes a third more memory.
        parts = json.loads(zlib.decompress(stored).decode())
        if parts.pop("format") > FORMAT_VERSION:
            raise UserError("This release was frozen by a newer VoxLedger. Upgrade to export it.")
        return cls(
            **parts | {f.name: Table(**parts[f.name]) for f in fields(cls) if f.type is Table}
        )
