"""Croissant 1.0 metadata. It describes the Parquet files, in which an id such as 0001 is text."""

import hashlib
import json
from typing import Any

from curation.releases.citation import citation, title
from curation.releases.columns import COLUMNS, INTEGER, NUMBER, TABLES
from curation.releases.formats import Files, Material

_TYPES = {INTEGER: "sc:Integer", NUMBER: "sc:Float"}
_TERMS = (
    "citeAs column equivalentProperty extract field fileObject fileProperty fileSet format "
    "includes isLiveDataset jsonPath key md5 parentField path recordSet references regex repeated "
    "replace samplingRate separator source subField transform"
)
_CONTEXT = {
    "@language": "en",
    "@vocab": "https://schema.org/",
    "sc": "https://schema.org/",
    "cr": "http://mlcommons.org/croissant/",
    "rai": "http://mlcommons.org/croissant/RAI/",
    "dct": "http://purl.org/dc/terms/",
    "conformsTo": "dct:conformsTo",
    "data": {"@id": "cr:data", "@type": "@json"},
    "examples": {"@id": "cr:examples", "@type": "@json"},
    "dataType": {"@id": "cr:dataType", "@type": "@vocab"},
    **{term: f"cr:{term}" for term in _TERMS.split()},
}


def files(material: Material) -> Files:
    about, tables = material.frozen.about, material.frozen.published
    dataset = {
        "@context": _CONTEXT,
        "@type": "sc:Dataset",
        "conformsTo": "http://mlcommons.org/croissant/1.0",
        "name": about["corpus"],
        "description": f"{title(about)}, with the evidence behind each label. See README.md.",
        "version": about["version"],
        "datePublished": about["frozen_at"][:10],
        "citeAs": citation(about),
        "license": about["options"]["licence"] or "Not stated; README.md lists the sources' terms.",
        "distribution": [_file(f"{name}.parquet", material) for name in tables],
        "recordSet": [
            {
                "@type": "cr:RecordSet",
                "@id": name,
                "name": name,
                "description": TABLES[name],
                "field": [_field(name, column) for column in table.columns],
            }
            for name, table in tables.items()
        ],
    }
    return {"croissant.json": json.dumps(dataset, indent=2).encode() + b"\n"}


def _file(name: str, material: Material) -> dict[str, Any]:
    return {
        "@type": "cr:FileObject",
        "@id": name,
        "name": name,
        "contentUrl": name,
        "encodingFormat": "application/x-parquet",
        "sha256": hashlib.sha256(material.written[name]).hexdigest(),
    }


def _field(table: str, column: str) -> dict[str, Any]:
    return {
        "@type": "cr:Field",
        "@id": f"{table}/{column}",
        "name": column,
        "description": COLUMNS[column].meaning,
        "dataType": _TYPES.get(COLUMNS[column].kind, "sc:Text"),
        "source": {"fileObject": {"@id": f"{table}.parquet"}, "extract": {"column": column}},
    }
