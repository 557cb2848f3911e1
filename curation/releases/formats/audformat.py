"""An audformat database: `speakers` and `ages`, and `files` with both for each utterance."""

from datetime import timedelta
from typing import Any

import yaml

from curation.releases.columns import COLUMNS, INTEGER, NUMBER, TABLES
from curation.releases.formats import Clip, Files, Material
from curation.releases.formats.parquet import parquet_bytes
from curation.releases.formats.utterances import location
from curation.releases.frozen import Table

_DTYPES = {INTEGER: "int", NUMBER: "float"}
_INDEX = {
    "speakers": ["speaker_id"],
    "ages": ["speaker_id", "video_id"],
    "files": ["file", "start", "end"],
}


def files(material: Material) -> Files:
    frozen = material.frozen
    about = frozen.about
    tables = {
        "speakers": frozen.speakers,
        # An index has no place for a missing value.
        "ages": Table(
            frozen.ages.columns, [(s, v or "", *rest) for s, v, *rest in frozen.ages.rows]
        ),
        "files": _utterances(material),
    }
    kind = "segmented" if "start" in tables["files"].columns else "filewise"
    described = {name: _describe(name, table) for name, table in tables.items()}
    used = sorted({column for each in described.values() for column in each["columns"]})
    header = {
        "name": about["corpus"],
        "description": f"Ages and genders for {about['corpus']}, release {about['version']}.",
        "source": f"VoxLedger {about['voxledger']}",
        "usage": "other",
        "languages": [],
        "author": about["options"]["authors"] or None,
        "license": about["options"]["licence"] or None,
        "schemes": {name: _scheme(name) for name in used},
        "tables": {"files": {"type": kind, **described.pop("files")}},
        "misc_tables": {
            name: {
                "levels": dict.fromkeys(_INDEX[name], "str"),
                "description": TABLES[name],
                **each,
            }
            for name, each in described.items()
        },
    }
    return {
        "db.yaml": yaml.safe_dump(header, sort_keys=False).encode(),
        **{f"db.{name}.parquet": parquet_bytes(table) for name, table in tables.items()},
    }


def _utterances(material: Material) -> Table:
    people, ages, clips = material.frozen.people(), material.frozen.known_ages(), material.clips()
    parts = any(clip.start is not None for clip in clips)
    rows = []
    for clip in clips:
        speaker, age = people[clip.speaker], ages.get(clip[:2], {})
        labels = speaker["gender"], age.get("age"), age.get("age_tier")
        span = _span(clip) if parts else ()
        rows.append((location(clip, speaker), *span, clip.speaker, clip.video, *labels))
    index = _INDEX["files"] if parts else ["file"]
    return Table([*index, "speaker", "video_id", "gender", "age", "age_tier"], rows)


def _span(clip: Clip) -> tuple[timedelta, timedelta | None]:
    start = timedelta(seconds=clip.start or 0)
    return start, start + timedelta(seconds=clip.seconds) if clip.seconds else None


def _describe(name: str, table: Table) -> dict[str, Any]:
    return {"columns": {c: {"scheme_id": c} for c in table.columns if c not in _INDEX[name]}}


def _scheme(name: str) -> dict[str, str]:
    column = COLUMNS[name]
    scheme = {"description": column.meaning, "dtype": _DTYPES.get(column.kind, "str")}
    return scheme | {"labels": "speakers"} if name == "speaker" else scheme
