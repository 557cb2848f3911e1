"""A backup is a zip file: a manifest, a member for each table, and the data folder's files."""

from dataclasses import dataclass
from pathlib import PurePosixPath

FORMAT_VERSION = 1
MANIFEST = "manifest.json"
TABLES = "tables/"
FILES = "files/"

_REBUILT = frozenset({"cache", "downloads", "uploads"})


@dataclass
class Manifest:
    """`migrations` gives the schema of the `tables`, and `home` was the data folder."""

    format_version: int
    voxledger: str
    created_at: str
    home: str
    migrations: list[str]
    tables: dict[str, int]
    files: list[str]

    @property
    def summary(self) -> dict[str, object]:
        return {
            "voxledger": self.voxledger,
            "created_at": self.created_at,
            "rows": sum(self.tables.values()),
            "files": len(self.files),
        }


def is_kept(folder: str) -> bool:
    """Whether a backup holds this folder of the data folder. New kinds are kept unasked."""
    return folder not in _REBUILT and not folder.startswith(".")


def is_kept_file(name: str) -> bool:
    parts = PurePosixPath(name).parts
    plain = not any(part in ("/", "..") or "\\" in part or "\0" in part for part in parts)
    return plain and len(parts) > 1 and is_kept(parts[0]) and ":" not in parts[0]
