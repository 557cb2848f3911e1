"""A frozen release as files: the same bytes every time."""

import hashlib
import io
import json
import tempfile
import zipfile
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from curation.errors import UserError
from curation.models import Release
from curation.releases.csv_format import TABLE_FILES, csv_files
from curation.releases.frozen import Frozen

FORMATS: dict[str, Callable[[Frozen], dict[str, bytes]]] = {"csv": csv_files}
MANIFEST = "manifest.json"


def export(frozen: Frozen, formats: Iterable[str]) -> tuple[dict[str, bytes], dict[str, Any]]:
    """The files, manifest included, and that manifest."""
    files: dict[str, bytes] = {}
    for name in sorted({"csv", *formats}):
        files |= FORMATS[name](frozen)
    sums = {
        name: {"sha256": hashlib.sha256(content).hexdigest(), "bytes": len(content)}
        for name, content in files.items()
    }
    manifest = frozen.about | {"files": sums}
    files[MANIFEST] = json.dumps(manifest, indent=2, ensure_ascii=False).encode() + b"\n"
    return files, manifest


def zipped(folder: str, files: dict[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            entry = zipfile.ZipInfo(f"{folder}/{name}")
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED, 3)
    return buffer.getvalue()


def check_destination(folder: Path) -> None:
    """A corpus's own `speakers.csv` must never be overwritten by a release's."""
    if folder.exists() and not folder.is_dir():
        raise UserError(f"{folder} is a file. Give --out a folder.")
    taken = [name for name in (*TABLE_FILES, MANIFEST) if (folder / name).exists()]
    if taken and not _is_export(folder):
        raise UserError(
            f"{folder} holds a {taken[0]} that is no unchanged export. Choose another folder."
        )


def _is_export(folder: Path) -> bool:
    try:
        sums = json.loads((folder / MANIFEST).read_bytes())["files"]
        return all(
            hashlib.sha256((folder / name).read_bytes()).hexdigest() == sums[name]["sha256"]
            for name in TABLE_FILES
            if (folder / name).exists()
        )
    except (OSError, ValueError, KeyError, TypeError):
        return False


def write_folder(release: Release, formats: Iterable[str], folder: Path) -> dict[str, Any]:
    """Returns the manifest. Files get their names only once all of them are written whole."""
    files, manifest = export(Frozen.from_bytes(bytes(release.content.frozen)), formats)
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder, prefix=".") as draft:
        for name, content in files.items():
            Path(draft, name).write_bytes(content)
        for name in files:
            Path(draft, name).replace(folder / name)
    return manifest
